"""Expressions with letters, compared at exact sample points."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from random import Random
from typing import NamedTuple

from sympy import Expr, Symbol

from stepsolver.checker.numeric.digits import Licence, same
from stepsolver.checker.numeric.following import Finding, follow
from stepsolver.checker.numeric.worth import Ledger
from stepsolver.checker.status import Status
from stepsolver.effort import COMPARING_TWO_SIDES, spend
from stepsolver.errors import StepsolverError
from stepsolver.expression import Numeral, Run, evaluate, substitute
from stepsolver.expression import operators as op
from stepsolver.expression.names import GREEK, parts
from stepsolver.expression.shapes import letters_in, values_of
from stepsolver.numbers import estimate

Point = dict[Symbol, Numeral]

_ENOUGH = 3
_SMALL = (2, 3, 5)
# Several sizes of value, so that some points lie inside the domain of √(1 − r²), √(n − 30) or n!.
_KINDS = ("units", "tenths", "whole", "units", "hundreds", "tenths", "units", "whole", "hundreds", "tenths", "units")


class Comparison(NamedTuple):
    """`point` is where the finding was made."""

    finding: Finding
    point: Point


def split_into_letters(node: Expr) -> Expr:
    """The expression with each short name, such as the nRT of PV = nRT, as a product."""
    names = (each for each in letters_in(node) if re.fullmatch("[A-Za-z]{2,4}", each.name) and _can_split(each.name))
    return substitute(
        node, {each: Run.of((op.BESIDE,) * (len(each.name) - 1), list(map(Symbol, each.name))) for each in names}
    )


def _can_split(name: str) -> bool:
    """True of kT, but not of mu or Xbar."""
    return name not in GREEK and not parts(name).accent


def points(letters: Iterable[Symbol], *, negative: bool = False) -> Iterator[Point]:
    """The same points on every call, each with a different value for every letter."""
    ordered = sorted(letters, key=lambda letter: letter.name)
    for draws in _SHUFFLED:
        values = [draws[place % len(draws)] for place in range(len(ordered))]
        yield {letter: value.negated() if negative else value for letter, value in zip(ordered, values, strict=True)}


def _draws(units: range, places: int) -> list[Numeral]:
    values = (Fraction(unit, 10**places) for unit in units if unit % 10 or not places)
    # As a ratio, a value cannot be taken for one that was rounded.
    return [Numeral(f"{value.numerator}/{value.denominator}", amount=value) for value in values]


_DRAWS = {
    "units": _draws(range(123, 990, 7), 2),
    "tenths": _draws(range(13, 97, 2), 2),
    "whole": _draws(range(5, 24), 0),
    "hundreds": _draws(range(411, 4000, 37), 1),
}


_SHUFFLED = [Random(seed).sample(_DRAWS[kind], len(_DRAWS[kind])) for seed, kind in enumerate(_KINDS)]


def compare_at(before: Expr, after: Expr, point: Point, rough: bool) -> Finding | None:
    """The link between two expressions at a point, or None where either has no value there."""
    try:
        old, new = substitute(before, point), substitute(after, point)
        finding = follow(old, new, Ledger(), Licence(rough))
        for value in () if finding.status.follows else (*values_of(old), *values_of(new)):
            # A part can be found wrong although the whole has no value.
            evaluate(value)
        return finding
    except StepsolverError:
        return None


def simplest_point(before: Expr, after: Expr, point: Point) -> Point:
    """Small whole values at which two expressions differ too, so that a student can try them. Else the same point."""
    for first in _SMALL:
        small = {letter: Numeral(str(value)) for value, letter in enumerate(point, first)}
        if (finding := compare_at(before, after, small, rough=False)) and finding.status is Status.WRONG:
            return small
    return point


def plainly_differ(before: Expr, after: Expr, letters: Iterable[Symbol] = ()) -> bool:
    """A quick test, at one point, for a difference that no rounding could explain."""
    olds, news = _at_one_point(before, after, letters)
    return len(olds) == len(news) == 1 and 10 * abs(olds[0] - news[0]) > max(abs(olds[0]), abs(news[0]))


def are_identical(before: Expr, after: Expr) -> bool:
    """Whether two expressions are equal for all values, with no rounding. One point tells most pairs apart."""
    olds, news = _at_one_point(before, after, letters_in(before, after))
    found = compare(before, after) if not olds or any(same(old, new) for old in olds for new in news) else None
    return found is not None and found.finding.status is Status.EXACT


def _at_one_point(before: Expr, after: Expr, letters: Iterable[Symbol]) -> list[list[Fraction]]:
    """The values of each, at the first point where both have some."""
    for point in islice(points(letters), _ENOUGH):
        at = {letter: number.amount for letter, number in point.items()}
        sides = [values_of(before), values_of(after)]
        spend(COMPARING_TWO_SIDES * max(map(len, sides)))
        with suppress(StepsolverError):
            return [[estimate(evaluate(value, at)) for value in values] for values in sides]
    return [[], []]


def compare(before: Expr, after: Expr, rough: bool = False) -> Comparison | None:
    """Whether two expressions are equal for all values. None if no point was found where both have one."""
    letters = letters_in(before, after)
    agreed: list[Comparison] = []
    for point in points(letters):
        if finding := compare_at(before, after, point, rough):
            if not finding.status.follows:
                finding.status = Status.WRONG
                return Comparison(finding, point)
            agreed.append(Comparison(finding, point))
            if len(agreed) == _ENOUGH:
                break
    if not agreed:
        return None
    worst = max(agreed, key=lambda each: each.finding.status.rank)
    for point in islice(points(letters, negative=True), 1):
        if (finding := compare_at(before, after, point, rough)) and not finding.status.follows:
            worst.finding.why = "holds only where the letters are positive"
    return worst
