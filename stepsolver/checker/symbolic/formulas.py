"""Equations in several letters: whether two say the same, and where a linear system has its solution."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

import sympy
from sympy import Expr, Symbol

from stepsolver.checker.numeric.digits import approximately
from stepsolver.checker.symbolic.claims import balances
from stepsolver.checker.symbolic.sampling import points
from stepsolver.checker.symbolic.solutions import is_inequality, solutions
from stepsolver.errors import StepsolverError
from stepsolver.expression import Run, evaluate, substitute, uses, walk
from stepsolver.expression import operators as op
from stepsolver.expression.functions import INVERSES
from stepsolver.expression.operators import SIGNS
from stepsolver.expression.shapes import letters_in, size
from stepsolver.formula import Range
from stepsolver.numbers import estimate, exact_form
from stepsolver.rendering import Sentence, listing, say

Values = dict[Symbol, Fraction]

_ENOUGH = 2
_MOST_LETTERS, _MOST_LETTERS_TRIED, _LONGEST = 26, 4, 200


class Agreement(NamedTuple):
    """`values` satisfy the first equation. Where the two do not agree, they do not satisfy the second."""

    agrees: bool
    values: Values


def agreement(old: Expr, new: Expr, ranges: Mapping[Symbol, Range] | None = None) -> Agreement | None:
    """Whether the new equation holds where the old one does. None if no such values could be found."""
    if old == new:
        return Agreement(True, {})
    letters = letters_in(old)
    if uses(new, *INVERSES.values()) and uses(old, *INVERSES) and letters_in(new) == letters:
        # An inverse gives one of many angles, so it is the new line that must lead back to the old.
        return agreement(new, old, ranges) if not uses(old, *INVERSES.values()) else None
    if len(letters) > _MOST_LETTERS or size(old) + size(new) > _LONGEST:
        return None
    counts = [part for part in walk(old) if part in letters]
    failure = None
    # A root taken with one sign agrees only for some letters, so each gets its turn.
    for letter in sorted(dict.fromkeys(counts), key=counts.count)[:_MOST_LETTERS_TRIED]:
        tests = list(islice(_in_range(_tests(old, new, letter), ranges or {}), _ENOUGH))
        if tests and all(test.agrees for test in tests):
            return tests[0] if _same_direction(old, new, tests[0].values, letter) else Agreement(False, tests[0].values)
        failure = failure or next((test for test in tests if not test.agrees), None)
        if failure and linear_row(old, sorted(letters, key=str)):
            break
    return failure


def difference(old: Expr, new: Expr, values: Values) -> Sentence:
    """Words that show two equations to differ at these values."""
    alone = [side for side in (*new.args, *old.args) if side in values.keys() & letters_in(new)]
    for letter in (alone or list(values))[:1]:
        others = {each: approximately(value) for each, value in values.items() if each != letter}
        found = [solutions(substitute(statement, others), letter) for statement in (old, new)]
        if found[0] and found[1]:
            given = listing([Run(each, op.EQUALS, value) for each, value in others.items()])
            return say(
                " With {}, it should give {}, but gives {}.", given, found[0].words(letter), found[1].words(letter)
            )
    return Sentence()


def _tests(old: Expr, new: Expr, letter: Symbol) -> Iterator[Agreement]:
    boundary = old.of((op.EQUALS,), old.args) if len(old.args) == 2 and is_inequality(old) else old
    for point in points(letters_in(old) - {letter}):
        found = solutions(substitute(boundary, point), letter)
        others = {each: number.amount for each, number in point.items()}
        results = [
            (balances(new, values, old), values)
            for root in (found.points if found else ())
            if (values := others | {letter: root})
        ]
        if any(holds is not None for holds, _ in results):
            holds, values = max(reversed(results), key=lambda result: (bool(result[0]), result[0] is not None))
            yield Agreement(bool(holds), values)


def _in_range(tests: Iterator[Agreement], ranges: Mapping[Symbol, Range]) -> Iterator[Agreement]:
    """The tests, with those that have possible values first."""
    others = []
    for test in tests:
        if all(value in ranges[letter] for letter, value in test.values.items() if letter in ranges):
            yield test
        else:
            others.append(test)
    yield from others


def _same_direction(old: Expr, new: Expr, values: Values, letter: Symbol) -> bool:
    if not is_inequality(old) and not is_inequality(new):
        return True
    beyond = values | {letter: values[letter] + abs(values[letter]) / 10 + Fraction(1, 100)}
    return all(is_true(old, at) == is_true(new, at) for at in (values, beyond))


def is_true(statement: Expr, values: Values) -> bool:
    above = gap(statement, values)
    return above is not None and (above > 0) - (above < 0) in SIGNS.get(statement.operators[0], ())


def gap(statement: Expr, values: Values) -> Fraction | None:
    """How far the left side is above the right, where both have a value."""
    try:
        return estimate(evaluate(Run(statement.args[0], op.MINUS, statement.args[1]), values))
    except StepsolverError:
        return None


def linear_row(statement: Expr, letters: Sequence[Symbol]) -> list[Fraction] | None:
    """The coefficients and the right side of a linear equation, or None for any other statement."""
    zero = dict.fromkeys(letters, Fraction(0))
    sample = {letter: number.amount for letter, number in next(points(letters)).items()}
    gaps = [gap(statement, at) for at in (zero, sample, *(zero | {letter: Fraction(1)} for letter in letters))]
    known = [each for each in gaps if each is not None]
    if len(known) < len(gaps) or is_inequality(statement):
        return None
    constant, at_sample, *units = known
    row = [unit - constant for unit in units]
    is_linear = at_sample == constant + sum(each * sample[letter] for each, letter in zip(row, letters, strict=True))
    return [*row, -constant] if is_linear else None


def linear_solution(statements: Sequence[Expr]) -> Values | None:
    """The one solution of a linear system. None says that it has none, and nothing that it is not settled."""
    letters = sorted(letters_in(*statements), key=str)
    rows = [
        row for statement in statements if len(letters) <= _MOST_LETTERS and (row := linear_row(statement, letters))
    ]
    if len(rows) < len(statements):
        return {}
    reduced, pivots = sympy.Matrix([list(map(exact_form, row)) for row in rows]).rref()
    if len(letters) in pivots:
        return None
    if len(pivots) < len(letters):
        return {}
    return {letter: Fraction(*reduced[place, -1].as_numer_denom()) for place, letter in enumerate(letters)}
