"""The real solutions of an equation in one letter, quickly and without steps."""

from enum import Enum
from fractions import Fraction
from typing import Final, Literal, TypeAlias

from sympy import Expr, Symbol

from stepsolver.effort import FINDING_ROOTS, cached, spend
from stepsolver.engine.algebra.checking import is_true
from stepsolver.engine.algebra.inverses import Inverse, inverse_of
from stepsolver.engine.algebra.parts import is_larger_than, letters_in_order
from stepsolver.engine.algebra.polynomial import Ratio, as_ratio, value_at
from stepsolver.engine.algebra.rules import derive
from stepsolver.engine.algebra.zeros import zeros
from stepsolver.errors import DomainError, StepsolverError
from stepsolver.expression import Run, ends, evaluate, substitute, walk
from stepsolver.expression import operators as op
from stepsolver.numbers import Real


class Every(Enum):
    VALUE = "every value for which both sides are defined"


EVERY: Final = Every.VALUE
Roots: TypeAlias = tuple[Real, ...] | Literal[Every.VALUE] | None

_MOST_NODES = 200
_MOST_NESTED = 4
_TARGET = Symbol("the other side")


def real_roots(left: Expr, right: Expr, unknown: Symbol) -> Roots:
    """Each real solution of `left = right` once, from the lowest up; `EVERY`; or None where it is beyond us.

    A value at which either side is undefined is no solution. Never raises.
    """
    spend(FINDING_ROOTS)
    try:
        found = _where(Run(left, op.MINUS, right), Fraction(0), unknown, _MOST_NESTED)
        return _by_steps(Run(left, op.EQUALS, right), unknown) if found is None else found
    except StepsolverError:
        return None


# A numeric search asks again, and so does the check in a hint.
@cached(most=16)
def _by_steps(equation: Expr, unknown: Symbol) -> Roots:
    """The slower way, for an unknown that stands in several shapes, as in `√(x + 2) = x`."""
    if letters_in_order(equation) != [unknown] or is_larger_than(equation, _MOST_NODES) or len(ends(equation)) > 1:
        return None
    done = derive([equation], unknown)
    if done is None or done.is_principal:
        return None
    if done.truths:
        return EVERY
    candidates = [end for solved in done.solved for end in ends(solved.args[1])]
    roots = sorted(evaluate(each) for each in candidates if is_true(substitute(equation, {unknown: each})))
    return tuple(root for place, root in enumerate(roots) if not place or roots[place - 1] < root)


def _where(node: Expr, target: Real, unknown: Symbol, depth: int) -> Roots:
    """Where the expression has the target value."""
    if ratio := as_ratio(node, unknown):
        return _solutions(ratio, target)
    for part in walk(node) if depth and not is_larger_than(node, _MOST_NODES) else ():
        inverse = inverse_of(part, unknown)
        if inverse and not inverse.principal and (ratio := as_ratio(node, part)):
            values = _solutions(ratio, target)
            return _undone(inverse, values, unknown, depth - 1) if isinstance(values, tuple) else values
    return None


def _solutions(ratio: Ratio, target: Real) -> Roots:
    if () in ratio.divisors:
        return ()
    above = ratio.less(target)
    if not above:
        return EVERY
    found = zeros(above)
    if found is None:
        return None
    return tuple(sorted(zero for zero in found if all(value_at(divisor, zero) for divisor in ratio.divisors)))


def _undone(inverse: Inverse, values: tuple[Real, ...], unknown: Symbol, depth: int) -> Roots:
    """Where a function has one of these values."""
    found: list[Real] = []
    for value in values:
        if inverse.reach and inverse.reach.misses(value):
            continue
        try:
            inside = evaluate(inverse.of(_TARGET), {_TARGET: value})
        except DomainError:
            continue
        for target in (-inside, inside) if inverse.loses_sign and inside else (inside,):
            roots = _where(inverse.inside, target, unknown, depth)
            if not isinstance(roots, tuple):
                return None
            found += roots
    return tuple(sorted(found))
