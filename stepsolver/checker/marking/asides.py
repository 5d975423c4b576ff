"""What the words round a value show that the writer meant, where the problem has another value under that name."""

import re
from fractions import Fraction

from sympy import Expr

from stepsolver.checker.numeric.digits import shows
from stepsolver.checker.numeric.worth import worth, worth_or
from stepsolver.checker.page import Page
from stepsolver.errors import Span
from stepsolver.expression import Numeral, uses, walk
from stepsolver.expression import operators as op
from stepsolver.expression.distributions import AREAS, CRITICAL_VALUES
from stepsolver.expression.shapes import numbers_in, values_of, with_nodes

FALL = re.compile(
    r"\b(?:decreas|drop|reduc|discount|(?:loss|lost|falls?|fell|fallen|less|lower|below)\b)", re.IGNORECASE
)

_RISE = re.compile(r"\b(?:increas|(?:rises?|rose|gain|growth)\b)", re.IGNORECASE)
_HYPOTHESIS = re.compile(r"\bH_?\{?[01₀₁aAₐo]\b|(?i:hypothes|\bnull\b)")
_THRESHOLD = re.compile(r"critical|\btab(?:le|ul)|reject", re.IGNORECASE)
_SOURCE_GIVEN = re.compile(r"\W*(?:(?:from|is|the) ){0,2}(?:critical|tab)", re.IGNORECASE)
_OF_A_TABLE = re.compile(r"α|alpha|level|cut-?off|\bdf\b|tail|sided|±|gives", re.IGNORECASE)
_RESULT = re.compile(r"[=≈] ?[-−]?(\d{0,20}\.?\d{1,20})")
_REACH = 1000


def is_an_aside(page: Page, span: Span, target: Expr) -> bool:
    """True of the value in `H₀: p = 0.5`, and in `the critical t = 2.064` where t is the test statistic."""
    line, after = page.around(span)
    before = line.split("=")[-2:][0]
    is_looked_up = _THRESHOLD.search(before) or _SOURCE_GIVEN.match(after)
    if _HYPOTHESIS.search(before) or (is_looked_up and not uses(target, *AREAS, *CRITICAL_VALUES)):
        return True
    # These words also stand beside a wrong result, so the right one must be there too.
    near = page.text[max(0, span[0] - _REACH) : span[1] + _REACH]
    is_of_a_table = _OF_A_TABLE.search(line + page.text[span[0] : span[1]] + after)
    return bool(is_of_a_table) and _has_result(near, abs(worth(values_of(target)[0])))


def _has_result(text: str, value: Fraction) -> bool:
    return any(shows(Numeral(digits), value) for digits in _RESULT.findall(text))


def is_percentage(answer: Expr) -> bool:
    return Numeral("100") in numbers_in(answer)


def as_a_fall(answer: Expr, text: str) -> Expr | None:
    """A change of −25% worked from the larger number less the smaller, if the words call it a decrease."""
    if not (is_percentage(answer) and len(values_of(answer)) == 1 and worth(answer) < 0):
        return None
    differences = [part for part in walk(answer) if getattr(part, "operators", ()) == (op.MINUS,)]
    if len(differences) != 1 or not FALL.search(text) or _RISE.search(text):
        return None
    turned = with_nodes(answer, {id(part): part.with_operands(part.args[::-1]) for part in differences})
    return turned if worth_or(turned, {}, Fraction(0)) == -worth(answer) else None
