"""Roots that no steps lead to: found as numbers, and said to be."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import pairwise
from math import isqrt
from typing import NamedTuple

import sympy
from sympy import Expr, Symbol

from stepsolver import limits
from stepsolver.effort import cached
from stepsolver.engine.algebra.parts import beyond_us, holds, is_larger_than, is_sum, joined
from stepsolver.engine.algebra.roots import real_roots
from stepsolver.engine.solution import Step
from stepsolver.errors import StepsolverError
from stepsolver.expression import Numeral, Run, evaluate, is_call, substitute, unbracketed, walk
from stepsolver.expression import operators as op
from stepsolver.expression.distributions import AREAS, CRITICAL_VALUES
from stepsolver.formula import Range
from stepsolver.numbers import Real, Rounding, estimate, exact_form, magnitude
from stepsolver.numbers.real import quick_estimate
from stepsolver.rendering import Sentence, listing, say, write

_MOST_ROOTS = 6
_MOST_EDGES, _EDGE_HALVINGS = 4, 24
_SPARE_FIGURES = 16
_SIZES = {Fraction(lead, 10) * Fraction(10) ** power for lead in (10, 15, 20, 30, 50, 70) for power in range(-6, 9)}
_GRID = sorted({sign * size for size in _SIZES | {Fraction(n, 4) for n in range(41)} for sign in (1, -1)})
_SEARCHED = "The answer is numeric. It was found where the two sides cross, so a root at which they only touch"
_SEARCHED += ", or two that lie close together, could be missed."

Gap = Callable[[Fraction], Fraction | None]


class NumericRoots(NamedTuple):
    values: list[Real]
    figures: int
    note: str

    def exact(self) -> tuple[Fraction | Expr, ...]:
        """A root that is a short fraction is that fraction. Any other is a float of the figures that are known."""
        return tuple(
            value if _is_simple(value) else sympy.Float(exact_form(estimate(value)), self.figures)
            for value in self.values
        )


def numeric_roots(statement: Expr, unknown: Symbol, within: Range, rounding: Rounding) -> NumericRoots:
    """Every real root in the range where that can be known, and otherwise those that a search finds."""
    left, right = statement.args
    if isinstance(known := real_roots(left, right, unknown), tuple):
        return NumericRoots([root for root in known if root in within], _SPARE_FIGURES, "The answer is numeric.")
    name = write(unknown)
    if is_larger_than(statement, limits.SEARCH.most):
        raise limits.SEARCH.error()
    if costly := next((part for part in walk(statement) if _is_costly(part, unknown)), None):
        raise beyond_us(f"{name} stands inside {write(costly)}, which no step undoes.", "Try values of it in turn.")
    difference = Run(left, op.MINUS, right)
    growth = _growth_factors(difference, unknown)

    def gap(point: Fraction) -> Fraction | None:
        is_allowed = point in within and all((_value_at(factor, unknown, point) or 0) > 0 for factor in growth)
        return _value_at(difference, unknown, point) if is_allowed else None

    crossings = list(_crossings(gap))
    if len(crossings) > _MOST_ROOTS:
        raise beyond_us(f"This holds for many values of {name}, perhaps a whole stretch, and they cannot be listed.")
    asked = max(rounding.places or 0, rounding.sig or 0, rounding.final or 0)
    figures = _SPARE_FIGURES + asked
    roots: list[Real] = [root for span in crossings if (root := _narrowed(gap, *span, figures)) is not None]
    if not roots:
        raise beyond_us(f"No steps lead to {name}, and a numeric search found no root. There may be none.")
    assumed = say(" The search takes {} to be positive.", listing(growth)) if growth else ""
    return NumericRoots(roots, figures, Sentence(_SEARCHED, assumed))


def numeric_check(statement: Expr, unknown: Symbol, root: Real) -> Step | None:
    """The root put in, with as many figures as it takes for the two sides to agree. None where they never do."""
    for figures in range(4, _SPARE_FIGURES):
        tried = Numeral(Rounding(sig=figures).answer(root).digits)
        left, right = (unbracketed(substitute(side, {unknown: tried})) for side in statement.args)
        try:
            ours, theirs = evaluate(left), evaluate(right)
        except StepsolverError:
            continue
        places = Rounding(places=min(max(3, 3 - magnitude(theirs)), limits.PLACES.most))
        if (agreed := places.answer(ours)).value == places.answer(theirs).value:
            is_shown = isinstance(left, Numeral) or isinstance(right, Numeral) or ours == theirs
            sides = [left, right] if is_shown else [left, Numeral(agreed.digits), right]
            line = joined(sides, op.EQUALS if ours == theirs else op.ABOUT)
            return Step(line, "check", reason=say("Check {}", Run(unknown, op.EQUALS, tried)))
    return None


# The check in a hint repeats the search of its solution.
@cached(most=1024)
def _value_at(node: Expr, unknown: Symbol, point: Fraction) -> Fraction | None:
    try:
        return quick_estimate(lambda value: evaluate(node, {unknown: value}), point)
    except StepsolverError:
        return None


def _is_costly(node: Expr, unknown: Symbol) -> bool:
    """Whether the unknown is in a critical value or in degrees of freedom, too slow to try at hundreds of points."""
    operands = node.args if is_call(node, *CRITICAL_VALUES) else node.args[1:] if is_call(node, *AREAS) else ()
    return any(holds(operand, unknown) for operand in operands)


def _growth_factors(node: Expr, unknown: Symbol) -> list[Expr]:
    """Each `1 + r` that is raised to a power. A rate below −100% fits a loan's formula, but no loan."""
    bases = (unbracketed(part.args[0]) for part in walk(node) if is_call(part, op.RAISE))
    sums = (base for base in bases if is_sum(base) and base.operators == (op.PLUS,) and holds(base, unknown))
    return list(dict.fromkeys(base for base in sums if base.args[0] == Numeral("1")))


def _crossings(gap: Gap) -> Iterator[tuple[Fraction, Fraction]]:
    """The stretches over which the gap changes sign, and the points at which it is zero."""
    gaps = {point: gap(point) for point in _GRID}
    edges = [pair for pair in pairwise(_GRID) if (gaps[pair[0]] is None) != (gaps[pair[1]] is None)]
    for low, high in edges[:_MOST_EDGES]:
        # A root may lie between the last point that has a value and the edge of the range or the domain.
        inside, outside = (high, low) if gaps[low] is None else (low, high)
        for _ in range(_EDGE_HALVINGS):
            middle = (inside + outside) / 2
            gaps[middle] = gap(middle)
            inside, outside = (inside, middle) if gaps[middle] is None else (middle, outside)
    for (low, at_low), (high, at_high) in pairwise([*sorted(gaps.items()), (_GRID[-1], None)]):
        if at_low == 0:
            yield low, low
        elif at_low and at_high and (at_low < 0) != (at_high < 0):
            yield low, high


def _narrowed(gap: Gap, low: Fraction, high: Fraction, figures: int) -> Fraction | None:
    """The root between two points. None where the change of sign is a pole or a jump.

    This is Abbott's quadratic refinement: of some equal parts, try the one in which the chord crosses. While that
    is right, the count of parts is squared, and when it is not, the search falls back towards halving.
    """
    at_low, at_high = gap(low), gap(high)
    if not (at_low and at_high):
        return low
    small = (abs(at_low) + abs(at_high)) / 10**6
    finest = (high - low) / 2 ** (4 * (figures + 1) + 3 * max(0, magnitude(high)))
    parts = 4
    while (width := high - low) > finest:
        step = max(width / parts, finest)
        start = low + step * (width * at_low / (at_low - at_high) // step)
        for point in (start, start + step):
            if low < point < high:
                if not (value := gap(point)):
                    return None if value is None else point
                if (value < 0) == (at_low < 0):
                    low, at_low = point, value
                else:
                    high, at_high = point, value
        parts = parts**2 if high - low <= step else max(2, isqrt(parts))
    simple = low.limit_denominator(10**4)
    if low <= simple <= high and gap(simple) == 0:
        return simple
    return low if abs(at_low) < small else None


def _is_simple(value: Real) -> bool:
    return isinstance(value, Fraction) and value.denominator <= 10**9
