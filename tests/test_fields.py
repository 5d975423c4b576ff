"""Books and worksheets are read, and refused, in the same way."""

from pathlib import Path

import pytest

from stepsolver import Book, StepsolverError, make_sheets

EXAMPLES = Path(__file__).parents[1] / "examples"
READERS = pytest.mark.parametrize(("read", "code"), [(Book.load, "book"), (make_sheets, "worksheet")])


@READERS
@pytest.mark.parametrize(
    ("line", "start", "hint"),
    [
        ("title\u00a0= 1", 5, "Retype the no-break space there as a plain space, quote or sign."),
        ("title = “Quiz”", 8, "Retype the left double quotation mark there as a plain space, quote or sign."),
        ("```toml", 0, "Delete the lines of ``` that were copied with it."),
    ],
)
def test_what_pasting_did_to_a_file_is_named(read, code, line, start, hint, tmp_path):
    (path := tmp_path / "file.toml").write_text(f"format = 1\n{line}\n", "utf-8", newline="\r\n")
    with pytest.raises(StepsolverError) as raised:
        read(path)
    error = raised.value
    assert (error.code, error.source, error.position, error.hint) == (code, line, (start, start + 1), hint)


@pytest.mark.parametrize("newline", ["\r", "\r\n"])
def test_any_line_ending_will_do(newline, tmp_path):
    for name in ("physics.toml", "regression.toml"):
        (tmp_path / name).write_text((EXAMPLES / name).read_text("utf-8"), "utf-8", newline=newline)
    assert Book.load(tmp_path / "physics.toml")["speed"].example == {"d": 100, "t": "12.50"}
    assert make_sheets(tmp_path / "regression.toml").to_dict() == make_sheets(EXAMPLES / "regression.toml").to_dict()
