"""A bound on the work of one call, for the costs that the size of its input does not foretell.

Work is counted, not timed, so that a slow or busy machine gives the same result. A unit is about a microsecond.
"""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from functools import wraps
from typing import ParamSpec, TypeVar

from stepsolver.limits import EFFORT

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# What each line of a page and each value of a column add, so that long input is refused only if it is costly too.
FOR_A_LINE, FOR_A_VALUE = 10_000, 1_000
# What a numeric search for the answer adds, since it tries hundreds of points.
FOR_A_SEARCH = 700_000


class Exhausted(Exception):
    """No `StepsolverError`, since those are taken to mean that an expression has no value."""


@dataclass(slots=True)
class _Allowance:
    left: int


_current: ContextVar[_Allowance | None] = ContextVar("allowance", default=None)


def bounded(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Count the work of each call. A call inside another shares that one's count."""

    @wraps(function)
    def counted(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        if _current.get():
            return function(*args, **kwargs)
        token = _current.set(_Allowance(EFFORT.most))
        try:
            return function(*args, **kwargs)
        except Exhausted:
            raise EFFORT.error() from None
        finally:
            _current.reset(token)

    return counted


def spend(units: int) -> None:
    if allowance := _current.get():
        allowance.left -= units
        if allowance.left < 0:
            raise Exhausted


def grant(units: int) -> None:
    spend(-units)


def can_spare() -> bool:
    """Whether there is enough left for work that could be done without."""
    allowance = _current.get()
    return not allowance or 2 * allowance.left > EFFORT.most
