"""Links that do not follow, and yet may never have been meant as claims. They are passed over, and not accused."""

import re
from collections.abc import Set
from fractions import Fraction

from sympy import Expr

from stepsolver.checker.marking.asides import FALL
from stepsolver.checker.marking.scope import Side
from stepsolver.checker.numeric.digits import shows
from stepsolver.checker.numeric.worth import worth
from stepsolver.errors import StepsolverError
from stepsolver.expression import Numeral, unbracketed, uses
from stepsolver.expression import operators as op
from stepsolver.expression.shapes import is_finished, numbers_in, size, values_of

_ONE_PERCENT = Fraction(1, 100)
_IS_PAIR = re.compile(r"\s*(?:P?[(\[])\d+, ?\d+[)\]]\s*")


def is_doubtful(before: Side, after: Side, letters: Set[str], *, opens: bool) -> bool:
    """`letters` are those of the page. `opens` says that this is the first link of its line."""
    if before.member.loose or after.member.loose or after.member.detached:
        return True
    # A name may have been given a new meaning without a word.
    if any(not label.is_sure for side in (before, after) for label in side.labels.values()):
        return True
    return (
        (opens and _is_label_or_share(before, after))
        or _are_turns_apart(before.node, after.node)
        or _is_size_of_a_fall(before, after)
        or _may_raise_one_letter(before, letters)
    )


def _is_label_or_share(before: Side, after: Side) -> bool:
    """`(37,3) = …` names what follows, and `25% = 50` and `3/4 = 12 gallons` say what a share comes to."""
    first = unbracketed(before.node if before.labels else before.written)
    if _IS_PAIR.fullmatch(before.member.plain.text):
        return True
    is_share = getattr(first, "unit", "") == "%" or (
        bool(after.member.units) and is_finished(first) and bool(first.args)
    )
    if not is_share or len(values_of(after.node)) > 1 or any(number.unit for number in numbers_in(after.node)):
        return False
    try:
        share, amount = worth(first), worth(after.node)
    except StepsolverError:
        return False
    # 120% = 96 and 1% = 68/85 are shares too, but 150% = 15 and 25% = 1/5 are conversions gone wrong.
    is_a_quantity = amount > 10 * share and isinstance(after.node, Numeral)
    return share <= 1 <= amount or is_a_quantity or (share == _ONE_PERCENT and size(after.node) > 0)


def _are_turns_apart(before: Expr, after: Expr) -> bool:
    """True of −60° = 300°, which are one direction."""
    return (
        all(getattr(each, "unit", "") == "°" for each in (before, after)) and (before.amount - after.amount) % 360 == 0
    )


def _is_size_of_a_fall(before: Side, after: Side) -> bool:
    """True of (45 − 60)/60 × 100 = 25% decrease."""
    result = unbracketed(after.node)
    if not (isinstance(result, Numeral) and any(map(FALL.match, after.member.units.values()))):
        return False
    try:
        return any(shows(result, -worth(before.node) / scale) for scale in (1, 100))
    except StepsolverError:
        return False


def _may_raise_one_letter(side: Side, letters: Set[str]) -> bool:
    """Where r is a letter too, ar² may be a×r² and not the square of a label."""
    names = (label.name for label in side.labels)
    return uses(side.written, op.RAISE) and any(name.isalpha() and name[1:] in letters for name in names)
