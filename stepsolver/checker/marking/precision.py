"""Whether a final answer is rounded as it should be."""

from fractions import Fraction

from sympy import Expr

from stepsolver.checker.marking.asides import is_percentage
from stepsolver.checker.marking.chains import Chain
from stepsolver.checker.marking.scope import Side
from stepsolver.checker.misconceptions import PRECISION
from stepsolver.checker.numeric.digits import Licence, approximately, in_unit, same, shows
from stepsolver.checker.numeric.worth import worth
from stepsolver.checker.page import Page
from stepsolver.checker.status import Status
from stepsolver.errors import StepsolverError
from stepsolver.expression import Binds, Numeral, is_run, numeral
from stepsolver.expression.functions import CEILING
from stepsolver.expression.operators import ABOUT
from stepsolver.expression.shapes import values_of
from stepsolver.numbers import Rounding, places_in, round_to, unscale
from stepsolver.rendering import say

TOO_COARSE = Fraction(1, 20)


def check_precision(page: Page, result: Side, rounding: Rounding, true: list[Expr]) -> None:
    """Mark a final answer that is not right to the precision that was asked for."""
    values = [_as_meant(value, true) for value in values_of(result.node)]
    for value in values:
        try:
            nearest = min(true, key=lambda each: abs(worth(each) - worth(value)))
            if len(values) == len(true):
                nearest = sorted(true, key=worth)[sorted(values, key=worth).index(value)]
        except (StepsolverError, ValueError):
            return
        if same(worth(value), worth(nearest)) and (rounding.fractions or not isinstance(value, Numeral)):
            continue
        unit = getattr(value, "unit", "")
        right = rounding.answer(in_unit(worth(nearest), unit), padded=True)
        written = value.amount if isinstance(value, Numeral) else worth(value)
        is_finer = not isinstance(value, Numeral) or places_in(value.digits) > right.places
        kept = unscale(round_to(written, right.places, rounding.mode)[0], right.places)
        holds = kept == right.value or (isinstance(value, Numeral) and shows(value, worth(nearest)) is Status.ROUNDED)
        # 18.8% has all the digits of 0.188.
        is_right = written == right.value or (unit == "%" and worth(value) == rounding.answer(worth(nearest)).value)
        if not is_right and not (is_finer and holds and not rounding.fractions):
            expected = nearest if len(right.digits) > 40 else Numeral(right.digits, unit, right.value)
            message = say("To the precision asked for, the answer is {}, not {}.", expected, value)
            page.mark_wrong(message, result.span(value), lambda: PRECISION, expected=expected)
            return


def _as_meant(value: Expr, true: list[Expr]) -> Expr:
    """Where the formula gives a percentage, the sign in −17.5% only says so."""
    if not (isinstance(value, Numeral) and value.unit == "%" and true):
        return value
    bare = Numeral(value.digits, "", value.amount, value.span)
    return min(value, bare, key=lambda reading: min(abs(worth(reading) - worth(each)) for each in true))


def is_a_rounding(result: Side, true: list[Expr]) -> bool:
    return isinstance(result.node, Numeral) and any(shows(result.node, worth(each)) for each in true)


def remark_if_coarse(page: Page, result: Side, true: list[Expr]) -> None:
    """Where no precision was asked for, 9 is a rounding of 9.5, but it is not the answer."""
    number = _as_meant(result.node, true)
    if isinstance(number, Numeral) and true and all(link.status is not Status.ROUNDED_EARLY for link in page.links):
        value = min((in_unit(worth(each), number.unit) for each in true), key=lambda each: abs(each - number.amount))
        # One that is further off than this is in another unit.
        reach = max(abs(value) / 2, unscale(1, places_in(number.digits.partition("/")[0])))
        if TOO_COARSE * abs(value) < abs(number.amount - value) <= reach:
            message = say("This is rounded too far: the answer is {}.", approximately(value, number.unit))
            page.mark(Status.ROUNDED_EARLY, message, result.member.span)


def check_only_one(page: Page, result: Side, answer: Expr) -> None:
    """After `or`, the answer may be given in another form, but another answer may not."""
    if len(values_of(answer)) > 1 or result.member.units or not is_run(result.node, Binds.LIST):
        return
    numbers = (each for each in values_of(result.node) if isinstance(each, Numeral))
    forms = forms_of(answer)
    if others := [each for each in numbers if not any(may_state(each, form) for form in forms)]:
        page.mark_wrong(say("The problem has only one answer, and it is not {}.", others[0]), result.span(others[0]))


def forms_of(answer: Expr) -> list[Fraction]:
    """The values of an answer, and as a fraction too if it is a percentage."""
    values = list(map(worth, values_of(answer)))
    return [*values, *(value / 100 for value in values if is_percentage(answer))]


def may_state(number: Expr, value: Fraction) -> bool:
    """Whether this is a number that is the value under any rounding. 15% may be either 0.15 or 15."""
    if not isinstance(number, Numeral):
        return False
    values = (value, value / 100) if number.unit == "%" else (value,)
    return any(shows(number, each, Licence(rough=True, up=True, down=True)) for each in values)


def check_count(page: Page, chain: Chain, answer: Expr) -> None:
    """A formula such as that for a sample size says which way to round, whichever whole number is nearer."""
    result = chain.sides[-1]
    counts = [worth(answer), *(answer.compute([worth(side.node)]) for side in chain.sides[-2:-1] if not side.letters)]
    is_rounded = result.member.relation is ABOUT and _rounds_to_figures(result.node, counts[0])
    if worth(result.node) not in counts and not is_rounded:
        way = "up" if answer.operator is CEILING else "down"
        message = say("This must be rounded {}, to {}.", way, numeral(counts[0]))
        page.mark_wrong(message, result.member.span, expected=numeral(counts[0]))


def _rounds_to_figures(number: Expr, count: Fraction) -> bool:
    """True of 140 for 139, but not of 138."""
    return isinstance(number, Numeral) and number.digits.endswith("0") and may_state(number, count)
