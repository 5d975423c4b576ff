"""The words after the last calculation, which may give the answer, as in "so we need 89 people"."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from math import ceil, floor

from sympy import Expr

from stepsolver.checker.marking.chains import Chain
from stepsolver.checker.marking.precision import check_count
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

_MOST_NUMBERS = 20
_NUMBER = re.compile(r"(?<![\w.])(?<!not )[-−]?(?:\d{1,3}(?:,\d{3}){1,9}|\d{1,30})(?:\.\d{1,30})?%?(?!\d)")
_CONCLUDES = re.compile(r"reject|significan|conclu|confiden|between|solution:", re.IGNORECASE)


def stated_in_closing(walk: Walk, chain: Chain, answer: Expr) -> list[Side]:
    """The answer, where a chain has all but reached it and the closing words finish it."""
    if walk.page.errors:
        return []
    found = islice(_NUMBER.finditer(walk.page.text, walk.reader.end), _MOST_NUMBERS)
    sides = [side for each in found if (side := walk.scope.read(Member(Plain(each[0], range(*each.span())))))]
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


def remark_on_closing(walk: Walk) -> None:
    """Say that a conclusion is taken on trust."""
    found = _CONCLUDES.search(walk.page.text, max([walk.reader.end, *(link.span[1] for link in walk.page.links)]))
    if found and walk.page.links:
        walk.page.skip(found.span(), "What the words conclude is not checked.")


def _states(side: Side, value: Fraction) -> bool:
    """One figure would too often be near the answer by chance."""
    if not isinstance(number := side.node, Numeral):
        return False
    status = shows(number, value)
    return status is Status.EXACT or (status is Status.ROUNDED and figures_in(number.digits) > 1)
