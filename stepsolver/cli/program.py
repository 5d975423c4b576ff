"""Find the commands, run the one that was asked for, and turn what happens into an exit status."""

import argparse
import atexit
import gc
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from pkgutil import iter_modules

import stepsolver
from stepsolver.advice import respell
from stepsolver.cli import commands
from stepsolver.cli.advice import as_option
from stepsolver.cli.terminal import complain, silence
from stepsolver.errors import StepsolverError

UNUSABLE = 2
_INTERRUPTED = 130

_EPILOG = """\
examples:
  stepsolver solve slope r=0.790 Sy=6.809 Sx=4.284
  stepsolver solve "z = (X - mu)/sigma" X=58 mu=64 sigma=8 --explain
  stepsolver formulas regression

exit status: 0 done, or no error found; 1 the work is incorrect; 2 the input cannot be used; 3 undecided
"""


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:
        _spare_the_collector()
    options = _parse(sys.argv[1:] if arguments is None else arguments)
    try:
        status = options.run(options)
        sys.stdout.flush()
    except StepsolverError as error:
        respell(error, as_option)
        complain(error, getattr(options, "format", "text"))
        return UNUSABLE
    except BrokenPipeError:
        silence(sys.stdout)
        return 0
    except KeyboardInterrupt:
        return _INTERRUPTED
    return status


def _spare_the_collector() -> None:
    """Searching SymPy's objects for garbage, as it loads and again at exit, is a third of a short run."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    layout = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser("stepsolver", None, stepsolver.__doc__, _EPILOG, formatter_class=layout)
    parser.add_argument("--version", action="version", version=f"stepsolver {stepsolver.__version__}")
    choices = parser.add_subparsers(title="commands", metavar="COMMAND")
    for found in iter_modules(commands.__path__):
        command = import_module(f"{commands.__name__}.{found.name}")
        examples = "".join(f"\n  stepsolver {found.name} {example}" for example in command.EXAMPLES)
        summary = str(command.__doc__)
        choice = choices.add_parser(
            found.name, help=summary, description=summary, epilog=f"examples:{examples}", formatter_class=layout
        )
        command.configure(choice)
        choice.set_defaults(run=command.run)
    if arguments and arguments[0] in choices.choices:
        # Givens may stand among the options, which only a command's own parser allows.
        return choices.choices[arguments[0]].parse_intermixed_args(list(map(_shielded, arguments[1:])))
    parser.parse_args(arguments)
    parser.print_help()
    raise SystemExit(UNUSABLE)


def _shielded(argument: str) -> str:
    """A formula that starts with a minus, made so that it is not taken for an option."""
    return f" {argument}" if re.match(r"-(?!-|[a-z]?$|\d+$)", argument) else argument
