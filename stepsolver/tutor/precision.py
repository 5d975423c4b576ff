"""The moves for sound work whose digits are off: too few in the answer, or too few on the way."""

from fractions import Fraction

from sympy import Expr

from stepsolver.checker import PRECISION, Link, Status, in_unit, shows
from stepsolver.expression import Numeral
from stepsolver.expression.shapes import numbers_in
from stepsolver.numbers import places_in
from stepsolver.reading.working import split_lines
from stepsolver.rendering import say, write
from stepsolver.tutor.digits import amounts, fuller
from stepsolver.tutor.lines import Line, head_of, typeset, value_of, with_digits
from stepsolver.tutor.moves import Move
from stepsolver.tutor.route import Route, step_after
from stepsolver.tutor.widening import made_true

# An unlabelled line is taken for the main calculation when early rounding has left it this near.
_NEAR = Fraction(1, 5)


def is_right_by_table(route: Route, error: Link) -> bool:
    """Whether an answer that misses the true one is just what a printed table gives."""
    written = _written(route, error)
    if error.misconception != PRECISION.name or written is None:
        return False
    for value in route.lookups.answers:
        status = shows(written, value)
        is_full = places_in(written.digits) >= route.rounding.answer(in_unit(value, written.unit)).places
        if status is Status.EXACT or (status is Status.ROUNDED and is_full):
            return True
    return False


def is_too_short(route: Route, error: Link) -> bool:
    """Whether an imprecise answer is right as far as its digits go."""
    written, expected = _written(route, error), _expected(route, error)
    if written is None or not isinstance(expected, Numeral):
        return False
    is_shorter = places_in(written.digits) < places_in(expected.digits)
    return is_shorter and shows(written, amounts(expected)[0]) is Status.ROUNDED


def more_digits(route: Route, error: Link) -> Move:
    lead = "That is right as far as it goes, but it needs more digits."
    return Move("", f"Give the answer {route.precision}", _answer_line(route, error), (lead,), error.line)


def last_digits(route: Route, error: Link) -> Move:
    lead = f"That is close, but look again at the last digits in line {error.line}."
    operation = f"Keep every digit in your calculator, and round only the answer, {route.precision}"
    return Move("", operation, _answer_line(route, error), (lead,), error.line)


def early_rounding(route: Route, lines: list[Line]) -> Move | None:
    """The move for the first number on the way that has too few digits, once that has moved the answer."""
    if not (lines and route.is_arithmetic and _drifts(route, lines[-1])):
        return None
    for line in (line for line in lines if not step_after(line.statement, route.steps)):
        for number in numbers_in(line.statement):
            value = None if abs(number.amount) in route.lookups.read else route.unrounded.behind(number)
            if value is not None and value not in route.answers and (full := fuller(number, value, route.rounding)):
                text = with_digits(split_lines(route.work)[line.number - 1], number, full)
                mended = made_true(route, text) or typeset(
                    with_digits(write(line.statement), number, full), route.names
                )
                lead = say(f"The {{}} in line {line.number} is rounded too soon, which moves the answer.", number)
                return Move("", "Keep more of its digits", mended, (lead,), line.number)
    return None


def _drifts(route: Route, line: Line) -> bool:
    """Whether the digits in a line of the main calculation lead to some other answer than the true one."""
    if head_of(line.statement) not in (None, route.problem.formula.subject):
        return False
    own, true = amounts(value_of(line.statement)), route.answers
    is_main = head_of(line.statement) or all(abs(a - b) <= _NEAR * abs(b) for a, b in zip(own, true, strict=False))
    is_off = len(own) == len(true) and not route.rounds_alike(own, true)
    return bool(is_main) and is_off and not route.is_by_table(value_of(line.statement))


def _written(route: Route, error: Link) -> Numeral | None:
    written = typeset(route.work[slice(*error.span)], ())
    return written if isinstance(written, Numeral) else None


def _expected(route: Route, error: Link) -> Expr | None:
    """The answer to aim at: a printed table's, for work that has a reading which our own lines do not."""
    written = _written(route, error)
    ours = {abs(number.amount) for step in route.steps for number in numbers_in(step.statement)}
    if written is None or route.lookups.read <= ours:
        return error.expected
    nearest = min(route.lookups.answers, key=lambda value: abs(value - amounts(written)[0]), default=None)
    if nearest is None:
        return error.expected
    return Numeral(route.rounding.answer(in_unit(nearest, written.unit)).digits, written.unit)


def _answer_line(route: Route, error: Link) -> Expr | str:
    """The student's line with the right answer in it, or else our own last line."""
    text, expected = error.corrected, _expected(route, error)
    if isinstance(expected, Numeral) and isinstance(error.expected, Numeral):
        text = with_digits(text, error.expected, expected)
    return made_true(route, text) or route.steps[-1].statement
