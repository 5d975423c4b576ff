"""A bound on the work of one call, for the costs that the size of its input does not foretell.

Work is counted, not timed, so that a slow or busy machine gives the same result. A unit is about a microsecond.
"""

from collections.abc import Callable, Hashable
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache, wraps
from typing import ParamSpec, TypeVar

from stepsolver.limits import EFFORT

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# What each line of a page and each value of a column add, so that long input is refused only if it is costly too.
FOR_A_LINE, FOR_A_VALUE = 10_000, 1_000
# What a call's first numeric search adds, since it tries hundreds of points.
FOR_A_SEARCH = 800_000
# What is kept back to finish with.
RESERVE = 200_000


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
            allowance.left = 0
            raise Exhausted


def grant(units: int) -> None:
    spend(-units)


def if_affordable(work: Callable[[], Result]) -> Result | None:
    """The result of work that can be done without, or None if it would leave too little for the rest."""
    if not (allowance := _current.get()):
        return work()
    allowance.left -= RESERVE
    try:
        return work() if allowance.left > 0 else None
    except Exhausted:
        return None
    finally:
        allowance.left += RESERVE


def cached(function: Callable[..., Result]) -> Callable[..., Result]:
    """Keep the latest results. Their work is counted each time, so that no call's result depends on those before."""

    @lru_cache(maxsize=2048)
    def with_cost(*arguments: Hashable) -> tuple[Result, int]:
        allowance = _current.get() or _Allowance(0)
        before = allowance.left
        result = function(*arguments)
        cost, allowance.left = before - allowance.left, before
        return result, cost

    def counted(*arguments: Hashable) -> Result:
        result, cost = with_cost(*arguments)
        spend(cost)
        return result

    return counted
