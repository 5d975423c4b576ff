"""The words after the last calculation, which may give the answer, as in "so we need 89 people"."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from math import ceil, floor

from sympy import Expr, Symbol

from stepsolver.checker.marking.chains import Chain
from stepsolver.checker.marking.naming import is_called_the_answer
from stepsolver.checker.marking.precision import check_count, may_state
from stepsolver.checker.marking.reference import Reference
from stepsolver.checker.marking.scope import Side
from stepsolver.checker.marking.walk import Walk
from stepsolver.checker.numeric.digits import shows
from stepsolver.checker.numeric.worth import worth
from stepsolver.checker.status import Status
from stepsolver.expression import Numeral, is_call
from stepsolver.expression.functions import CEILING, FLOOR
from stepsolver.expression.shapes import values_of
from stepsolver.numbers import figures_in
from stepsolver.reading import Plain
from stepsolver.reading.working import Member
from stepsolver.rendering import say

_MOST_NUMBERS = 20
_NUMBER = re.compile(r"(?<![\w.])(?<!not )[-−]?(?:\d{1,3}(?:,\d{3}){1,9}|\d{1,30})(?:\.\d{1,30})?%?(?!\d)")
_NAMING = re.compile(
    r"(?:^|[.,:] )\W*(?:(?:so|therefore|thus|hence),? )?(?:the )?(?P<name>[^\W\d][\w -]{0,40}) (?:is|was|equals) "
    r"(?:(?:about|approximately|therefore) )?\W{0,3}$",
    re.IGNORECASE,
)
_FULL_STOP = re.compile(r"[*$ ]*(?:[.!]|$)")
_CONCLUDES = re.compile(r"reject|significan|conclu|confiden|between|solution:", re.IGNORECASE)


def stated_in_closing(walk: Walk, chain: Chain, answer: Expr) -> list[Side]:
    """The answer, where a chain has all but reached it and the closing words finish it."""
    if walk.page.errors:
        return []
    sides = _closing_numbers(walk)
    values = [worth(value) for value in values_of(answer)]
    stated = [side for value in values for side in [each for each in sides if _states(each, value)][:1]]
    if len(set(stated)) == len(values):
        walk.page.mark(Status.ROUNDED, "This is the answer.", stated[-1].member.span)
        return stated
    if is_call(answer, CEILING, FLOOR):
        neighbours = [whole(worth(answer.args[0])) for whole in (floor, ceil)]
        for side in [each for each in sides if getattr(each.node, "amount", None) in neighbours][:1]:
            check_count(walk.page, replace(chain, sides=[*chain.sides, side]), answer)
    return []


def check_closing(walk: Walk, reference: Reference, result: Side, answer: Expr) -> None:
    """Mark closing words that give some other number as the answer than the one that was worked out."""
    page, worked = walk.page, values_of(result.node)[0]
    numbers = {side: side.node for side in _closing_numbers(walk) if isinstance(side.node, Numeral)}
    if any(may_state(number, worth(each)) for number in numbers.values() for each in (worked, answer)):
        return
    for side, number in numbers.items():
        span, is_new = side.member.span, walk.scope.ledger.is_fresh(number)
        is_transposed = is_new and sorted(number.digits) == sorted(getattr(worked, "digits", ""))
        if is_transposed or _is_given_as_the_answer(*page.around(span), reference):
            page.mark_wrong(say("The working gives {}, not {}.", worked, number), span, expected=worked)
            return
        if is_new and not may_state(number, -worth(worked)):
            page.skip(span, f"{page.quote(span)} does not come from the working.")


def remark_on_closing(walk: Walk) -> None:
    """Say that a conclusion is taken on trust."""
    found = _CONCLUDES.search(walk.page.text, max([walk.reader.end, *(link.span[1] for link in walk.page.links)]))
    if found and walk.page.links:
        walk.page.skip(found.span(), "What the words conclude is not checked.")


def _closing_numbers(walk: Walk) -> list[Side]:
    found = islice(_NUMBER.finditer(walk.page.text, walk.reader.end), _MOST_NUMBERS)
    return [side for each in found if (side := walk.scope.read(Member(Plain(each[0], range(*each.span())))))]


def _is_given_as_the_answer(before: str, after: str, reference: Reference) -> bool:
    """A number with more words after it may be in another unit, or be a comparison."""
    found = _NAMING.search(before)
    if not (found and _FULL_STOP.match(after)):
        return False
    name = Symbol(found["name"])
    return name == reference.problem.formula.subject or is_called_the_answer(name, reference)


def _states(side: Side, value: Fraction) -> bool:
    """One figure would too often be near the answer by chance."""
    if not isinstance(number := side.node, Numeral):
        return False
    # A formula that ends in × 100 gives the 15 of 15%.
    status = shows(number, value) or (shows(number, value / 100) if number.unit == "%" else None)
    return status is Status.EXACT or (status is Status.ROUNDED and figures_in(number.digits) > 1)
