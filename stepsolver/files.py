"""Writing a file whole or not at all, and never over an input; and why one cannot be read."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from stepsolver.errors import StepsolverError

PathName = str | os.PathLike[str]


def check_output(path: PathName, inputs: Iterable[PathName] = ()) -> None:
    """Refuse a path that cannot take the output. Call it before long work; `writing` calls it too."""
    target = Path(path)
    try:
        if not target.resolve().parent.is_dir():
            raise StepsolverError("output", f"There is no folder {target.parent}.", "Make it, or choose another.")
        if not target.exists():
            return
        if not target.is_file():
            raise StepsolverError("output", f"{path} is not an ordinary file.", "Give the name of a file to write.")
        if any(Path(source).exists() and target.samefile(source) for source in inputs):
            raise StepsolverError("output", f"{path} is an input, so it is not written over.", "Choose another name.")
    except OSError as error:
        raise _unwritable(path, error) from None


@contextmanager
def writing(path: PathName, inputs: Iterable[PathName] = ()) -> Iterator[Path]:
    """A draft to write to, with the same suffix. It takes the place of `path` only if the block succeeds."""
    check_output(path, inputs)
    target = Path(path).resolve()
    draft = target.with_name(f".{secrets.token_hex(8)}{target.suffix}")
    try:
        draft.touch(exist_ok=False)
        try:
            if target.exists():
                shutil.copymode(target, draft)
            yield draft
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise _unwritable(path, error) from None


def write_file(path: PathName, content: str | bytes, inputs: Iterable[PathName] = ()) -> None:
    """Write bytes, or text as UTF-8."""
    with writing(path, inputs) as draft:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)


def unreadable(path: PathName, error: OSError | ValueError) -> StepsolverError:
    reason = getattr(error, "strerror", error)
    return StepsolverError("file", f"{path} cannot be read: {reason}.", "Check the name of the file.")


def _unwritable(path: PathName, error: OSError) -> StepsolverError:
    hint = "Close any program that has it open, or choose another place."
    return StepsolverError("output", f"{path} cannot be written: {error.strerror or error}.", hint)
