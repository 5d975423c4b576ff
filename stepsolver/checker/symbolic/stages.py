"""One line in the solution of an equation, and what the next line keeps of it."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor

from sympy import Expr, Symbol

from stepsolver.checker.numeric.digits import same
from stepsolver.checker.symbolic.claims import Claim, balances
from stepsolver.checker.symbolic.sampling import are_identical
from stepsolver.checker.symbolic.solutions import Solutions, solutions
from stepsolver.expression import Call, Numeral, is_call, unbracketed, walk
from stepsolver.expression import operators as op
from stepsolver.expression.shapes import Item, factors

# The most operations in an equation that is one step from its answer.
SHORT = 3
DEVIATIONS = (Symbol("sigma"), Symbol("s"))
_SMALL_CHANGE = Fraction(1, 20)


@dataclass
class Stage:
    """A line of the solution, and its solutions."""

    claim: Claim
    solutions: Solutions


def stage_of(statement: Expr, unknown: Symbol) -> Stage | None:
    """A statement that is not on the page, if it can be solved."""
    found = solutions(statement, unknown)
    return found and Stage(Claim(statement, statement), found)


def kept_roots(old: Stage, new: Stage) -> dict[Fraction, Fraction] | None:
    """Each old root or bound that the new line keeps, with what it became. None if their kinds differ."""
    olds, news = old.solutions, new.solutions
    unknown = next(iter(new.claim.letters or old.claim.letters))
    is_rough = (op.ABOUT in new.claim.statement.operators or new.claim.excused) and _drops_a_letter(
        old.claim, new.claim
    )
    if unknown in DEVIATIONS and not news.is_finite and len(news.points) < len(olds.points):
        olds = olds.above_zero()
    kept: dict[Fraction, Fraction] = {}
    for point in olds.points if news.points else ():
        nearest = news.nearest(point)
        # With ≈, a small term may have been dropped, as chemists drop the x of 0.10 − x.
        is_near = is_rough and abs(point - nearest) <= _SMALL_CHANGE * abs(point)
        if is_near or same(point, nearest) or balances(new.claim.statement, {unknown: point}, old.claim.statement):
            kept[point] = nearest
    if olds.is_finite and news.is_finite:
        return kept
    return kept if (olds.at, olds.between) == (news.at, news.between) and len(kept) == len(olds.points) else None


def is_equivalent(old: Stage, new: Stage) -> bool:
    kept = kept_roots(old, new)
    return kept is not None and len(kept) == len(old.solutions.points) == len(new.solutions.points)


def keeps_whole_numbers(old: Stage, new: Stage) -> bool:
    """Whether an answer is restated for a count, as n > 216.09 is by n ≥ 217."""
    olds, news = old.solutions, new.solutions
    if not (old.claim.is_answer and new.claim.is_answer) or olds.is_finite or olds.between != news.between:
        return False
    inward = [
        (ceil(point) if is_lower else floor(point)) if point.denominator > 1 else None
        for point, is_lower in zip(olds.points, olds.between[1:], strict=True)
    ]
    return all(news.at) and list(news.points) == inward


def _drops_a_letter(old: Claim, new: Claim) -> bool:
    before, after = (sum(part in claim.letters for part in walk(claim.statement)) for claim in (old, new))
    return not new.subject and after < before


def same_sides(first: Expr, second: Expr) -> bool:
    return any(all(map(are_identical, first.args, sides)) for sides in (second.args, second.args[::-1]))


def takes_root(old: Expr, new: Expr) -> bool:
    """Whether each side is the positive square root of the one before, as from 16 = x²/(3 − x)² to 4 = x/(3 − x)."""
    squares = [Call(op.RAISE, side, Numeral("2")) for side in new.args]
    is_positive = any(isinstance(side, Numeral) and side.amount > 0 for side in new.args)
    parts = (unbracketed(item.node) for side in old.args for item in factors(side) or [Item(side)])
    are_squares = all(isinstance(part, Numeral) or is_call(part, op.RAISE) for part in parts)
    return is_positive and are_squares and len(old.args) == 2 and same_sides(old, new.with_operands(squares))
