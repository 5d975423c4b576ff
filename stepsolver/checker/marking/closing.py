"""The words after the last calculation, which may give the answer, as in "so we need 89 people"."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from math import ceil, floor

from sympy import Expr, Symbol

from stepsolver.checker.marking.chains import Chain
from stepsolver.checker.marking.naming import is_called_the_answer
from stepsolver.checker.marking.precision import check_count, forms_of, may_state
from stepsolver.checker.marking.reference import Reference
from stepsolver.checker.marking.scope import Side
from stepsolver.checker.marking.walk import Walk
from stepsolver.checker.numeric.digits import same, shows
from stepsolver.checker.numeric.worth import worth
from stepsolver.checker.status import Status
from stepsolver.checker.symbolic.solutions import Solutions
from stepsolver.checker.symbolic.solving import Goal
from stepsolver.expression import Numeral, is_call
from stepsolver.expression.functions import CEILING, FLOOR
from stepsolver.expression.shapes import values_of
from stepsolver.numbers import figures_in
from stepsolver.reading import Plain
from stepsolver.reading.working import Member
from stepsolver.rendering import say

_MOST_NUMBERS, _LONGEST_SENTENCE = 20, 200
_NUMBER = re.compile(r"(?<![\w.])(?<!not )[-−]?(?:\d{1,3}(?:,\d{3}){1,9}|\d{1,30})(?:\.\d{1,30})?%?(?!\d)")
_NAMING = re.compile(
    r"(?:^|[.,:] )\W*(?:(?:so|therefore|thus|hence),? )?(?:the )?(?P<name>[^\W\d][\w -]{0,40}) (?:is|was|equals) "
    r"(?:(?:about|approximately|therefore) )?\W{0,3}$",
    re.IGNORECASE,
)
_VALUE = r"[-−]?\d{1,20}(?:\.\d{1,20}|/[1-9]\d{0,19})?"
_ROOTS = re.compile(
    r"(?:(?:^|[.,:;] |\bso |\btherefore )(?:the )?(?:(?:only|two|three|real|final) ){0,2}"
    r"(?:roots?|solutions?|answers?) (?:is|are)(?: \w =)?"
    r"|\b(?:so|therefore|hence),? (?P<letter>\w+) (?:is|(?P<equals>=)))"
    rf" (?P<values>{_VALUE}(?:(?:, |,? and |,? or ){_VALUE}){{0,5}})[.!]?\s*\Z",
    re.IGNORECASE | re.MULTILINE,
)
_FULL_STOP = re.compile(r"[*$ ]*(?:[.!]|$)")
_CONCLUDES = re.compile(
    r"reject|significan|conclu|confiden|between|solution:|\bthan\b|∞|\(-?\d+, ?-?\d+\)", re.IGNORECASE
)


def stated_in_closing(walk: Walk, chain: Chain, answer: Expr) -> list[Side]:
    """The answer, where a chain has all but reached it and the closing words finish it."""
    if walk.page.errors:
        return []
    sides = _closing_numbers(walk)
    values = [worth(value) for value in values_of(answer)]
    stated = [side for value in values for side in [each for each in sides if _states(each.node, value)][:1]]
    if len(set(stated)) == len(values):
        walk.page.mark(Status.ROUNDED, "This is the answer.", stated[-1].member.span)
        return stated
    if is_call(answer, CEILING, FLOOR):
        neighbours = [whole(worth(answer.args[0])) for whole in (floor, ceil)]
        for side in [each for each in sides if getattr(each.node, "amount", None) in neighbours][:1]:
            check_count(walk.page, replace(chain, sides=[*chain.sides, side]), answer)
    return []


def check_closing(walk: Walk, reference: Reference, results: Sequence[Side], answer: Expr) -> None:
    """Mark closing words that give some other number as the answer than the one that was worked out."""
    page = walk.page
    numbers = {side.member.span: side.node for side in _closing_numbers(walk)}
    if not numbers:
        return
    is_single = len(values_of(answer)) == 1
    values = [value for result in results for value in values_of(result.node)][: len(values_of(answer))]
    forms = forms_of(answer)
    unstated = [value for value in values if not any(may_state(each, worth(value)) for each in numbers.values())]
    if len(unstated) != 1 or (is_single and any(may_state(each, form) for each in numbers.values() for form in forms)):
        return
    (worked,) = unstated
    for span, number in numbers.items():
        before, after = page.around(span)
        is_transposed = sorted(getattr(number, "digits", "-")) == sorted(getattr(worked, "digits", ""))
        # A number with more words after it may be in another unit, or be a comparison.
        is_named = is_single and _ends_in_its_name(before, reference) and (is_transposed or _FULL_STOP.match(after))
        if is_named or (is_transposed and not is_single):
            page.mark_wrong(say("The working gives {}, not {}.", worked, number), span, expected=worked)
            return


def concludes_with_roots(walk: Walk, goal: Goal) -> bool:
    """Judge a last sentence such as "The roots are 1 and 5" or "So x = 3". True if it gives just the solutions."""
    page, roots = walk.page, goal.needed()
    if page.errors or goal.is_an_inequality or not goal.whole.solutions.is_certain:
        return False
    start = max(0, len(page.text.rstrip()) - _LONGEST_SENTENCE)
    found = _ROOTS.search(page.text, start)
    if not found or found["letter"] not in (None, goal.unknown.name):
        return False
    side = walk.scope.read(Member(Plain(found["values"], range(*found.span("values")))))
    values = values_of(side.node) if side else ()
    # Until a true root is found, "so x = 3" may be one that is yet to be tested.
    is_conclusion = not found["equals"] or goal.is_done
    if not (side and roots and is_conclusion):
        return False
    if not all(any(same(worth(value), root) or may_state(value, root) for root in roots) for value in values):
        page.mark_wrong(say("The equation gives {}.", Solutions.of(roots).words(goal.unknown)), side.member.span)
    elif not goal.is_done and len(values) == len(roots) and all(map(_states, sorted(values, key=worth), roots)):
        page.mark(Status.EXACT, "This is the answer.", side.member.span)
        return True
    return False


def remark_on_closing(walk: Walk, results: Sequence[Side]) -> None:
    """Say that a conclusion is taken on trust, as is a number that is not the answer in some form."""
    page = walk.page
    if not page.links:
        return
    end = max(walk.reader.end, *(link.span[1] for link in page.links))
    if found := _CONCLUDES.search(page.text, end):
        page.skip(found.span(), "What the words conclude is not checked.")
        return
    values = [sign * worth(value) for result in results for value in values_of(result.node) for sign in (1, -1)]
    for side in _closing_numbers(walk) if values else ():
        is_new = isinstance(side.node, Numeral) and walk.scope.ledger.is_fresh(side.node)
        if is_new and side.member.span[0] >= end and not any(may_state(side.node, value) for value in values):
            page.skip(side.member.span, f"{page.quote(side.member.span)} does not come from the working.")


def _closing_numbers(walk: Walk) -> list[Side]:
    found = islice(_NUMBER.finditer(walk.page.text, walk.reader.end), _MOST_NUMBERS)
    return [side for each in found if (side := walk.scope.read(Member(Plain(each[0], range(*each.span())))))]


def _ends_in_its_name(before: str, reference: Reference) -> bool:
    found = _NAMING.search(before)
    return found is not None and is_called_the_answer(Symbol(found["name"]), reference)


def _states(number: Expr, value: Fraction) -> bool:
    """One figure would too often be near the answer by chance."""
    if not isinstance(number, Numeral):
        return same(worth(number), value)
    # A formula that ends in × 100 gives the 15 of 15%.
    status = shows(number, value) or (shows(number, value / 100) if number.unit == "%" else None)
    return status is Status.EXACT or (status is Status.ROUNDED and figures_in(number.digits) > 1)
