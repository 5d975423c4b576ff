"""A p-value as a printed table gives it: 0.02 < p < 0.05, or p < 0.001."""

from fractions import Fraction

from sympy import Expr

from stepsolver.checker.marking.naming import is_called_the_answer
from stepsolver.checker.marking.reference import Reference
from stepsolver.checker.numeric.digits import approximately
from stepsolver.checker.numeric.worth import worth
from stepsolver.checker.status import Status
from stepsolver.checker.symbolic.solutions import solutions
from stepsolver.rendering import say

_ONE_STRETCH = ((True, False), (False, True), (False, True, False))
_WIDEST_COLUMNS, _LAST_COLUMN = 10, Fraction(1, 200)


def is_bounded(reference: Reference, answer: Expr) -> bool:
    """Judge the last close bounds on the answer, if there are any. Earlier ones may be for one tail."""
    page = reference.page
    for claim in reversed(reference.bounds):
        (letter,) = claim.letters
        is_named = letter.name.casefold() == "pvalue" or is_called_the_answer(letter, reference)
        found = solutions(claim.statement, letter) if is_named else None
        if not found or found.between not in _ONE_STRETCH:
            continue
        low, high = [Fraction(0)] * found.between[0] + list(found.points) + [Fraction(1)] * found.between[-1]
        if high > max(_WIDEST_COLUMNS * low, _LAST_COLUMN):
            continue
        if low <= (true := worth(answer)) <= high:
            page.mark(Status.ROUNDED, "This is the answer, as nearly as a table gives it.", claim.span)
            return True
        if len(found.points) == 2:
            page.mark_wrong(say("The value is {}, which is not between these.", approximately(true)), claim.span)
            return True
        page.skip(claim.span, f"{page.quote(claim.span)} is not so of the answer, and is taken to be only a rule.")
    return False
