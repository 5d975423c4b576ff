"""The move that puts a wrong line right."""

import re

from sympy import Expr

from stepsolver.checker import Link, in_unit
from stepsolver.engine.algebra.wording import continuing
from stepsolver.expression import Binds, Numeral, is_run
from stepsolver.expression.shapes import numbers_in, size
from stepsolver.rendering import Sentence, say
from stepsolver.tutor.digits import amounts, fuller
from stepsolver.tutor.lines import head_of, is_answer, typeset, with_digits
from stepsolver.tutor.moves import Move
from stepsolver.tutor.route import Route

# The most operations in a part that a hint writes out, and the most characters that it quotes.
_LARGEST_PART, _LONGEST_QUOTE = 3, 40
_BOTH_SIDES = "Check that the same was done to both sides, and the arithmetic on each"


def mending(route: Route, work: str, error: Link, afresh: Move) -> Move:
    """The move for a wrong line. `afresh` is the one that the lines above it lead to."""
    wrong = " ".join(work[slice(*error.span)].split())
    is_part = error.before is not None and not _is_relation(error) and len(wrong) <= _LONGEST_QUOTE
    place = f"“{wrong}” in line {error.line}" if is_part and wrong.isprintable() else f"line {error.line}"
    line = _corrected(route, work, error)
    if line is None and route.is_arithmetic and _is_relation(error):
        line = error.before
    elif not (error.advice or is_part) and (line is None or _is_same(line, afresh.line)):
        operation = Sentence("It does not follow from what comes before. Instead, ", continuing(afresh.operation))
        return Move("", operation, afresh.line, (f"Look again at {place}.",), error.line)
    return Move("", _diagnosis(route, work, error), line or afresh.line, (f"Look again at {place}.",), error.line)


def _diagnosis(route: Route, work: str, error: Link) -> str:
    before = error.before
    if error.advice:
        return error.advice.removesuffix(".")
    if before is None or _is_relation(error):
        return "Compare it with the formula" if route.is_arithmetic else _BOTH_SIDES
    if isinstance(before, Numeral):
        return "It is not the number that belongs there, so check where you copied it from"
    if not isinstance(error.expected, Numeral):
        return "Compare it, piece by piece, with what it came from"
    # A part that comes from the problem, and not from a line above, may hold values that are still to be found.
    seen = {abs(number.amount) for number in numbers_in(route.problem.substituted())}
    is_seen = all(abs(each.amount) in seen or each.digits.lstrip("-") in work for each in numbers_in(before))
    if is_seen and size(before) <= _LARGEST_PART:
        return say("Work out {} again", before)
    return "Work it out in smaller steps"


def _corrected(route: Route, work: str, error: Link) -> Expr | str | None:
    """The student's own line, put right. None where that would leap to the answer."""
    text = error.corrected
    rest = re.match(r"[^=≈\r\n]*([=≈][^\r\n]*)", work[error.span[1] :])
    if rest and not _is_relation(error):
        # What follows was worked from the slip.
        text = text.removesuffix(rest[1].rstrip()).rstrip()
    expected, values = error.expected, amounts(error.before) if error.before is not None else []
    if isinstance(expected, Numeral) and not isinstance(error.before, Numeral) and len(values) == 1:
        full = fuller(expected, in_unit(values[0], expected.unit), route.rounding)
        text = with_digits(text, expected, full) if full else text
    line = typeset(text, route.names)
    is_leap = not isinstance(line, str) and is_answer(line) and (head_of(line) is None or len(line.args) == 2)
    return None if is_leap or not text else line


def _is_same(line: Expr | str, other: Expr | str) -> bool:
    return str(Sentence(line)) == str(Sentence(other))


def _is_relation(error: Link) -> bool:
    return error.before is not None and is_run(error.before, Binds.RELATION, Binds.LIST)
