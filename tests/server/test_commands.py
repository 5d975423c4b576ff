import subprocess
import sys

import pytest

from stepsolver.cli import main


@pytest.mark.parametrize("command", ["serve", "mcp"])
def test_a_missing_extra_is_named(command):
    program = f"import sys; sys.modules['fastapi'] = None; from stepsolver.cli import main; exit(main([{command!r}]))"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=False)
    assert done.returncode == 2
    assert "stepsolver[server]" in done.stderr


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--workers", "0"], "--workers must be from 1 to 64."),
        (["--port", "70000"], "Cannot listen on port 70000 of 127.0.0.1"),
        (["--allow-origin", "*"], "'*' is not an origin."),
        (["--allow-origin", "https://moodle.example.edu/course"], "with no path"),
        (["--allow-host", "https://maths.example.edu"], "is not a host's name."),
    ],
)
def test_bad_options_are_explained(options, complaint, capsys):
    assert main(["serve", *options]) == 2
    assert complaint in capsys.readouterr().err


def test_a_port_in_use_is_explained(server, capsys):
    assert main(["serve", "--port", str(server.port)]) == 2
    assert "Choose another --port" in capsys.readouterr().err
