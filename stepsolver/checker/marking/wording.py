"""Putting a finding about numbers into words, and onto the page."""

from dataclasses import replace
from fractions import Fraction

from sympy import Expr

from stepsolver.checker.marking.judging import Judgement
from stepsolver.checker.marking.scope import Side
from stepsolver.checker.misconceptions import Misconception, explain
from stepsolver.checker.numeric.digits import approximately, like, plainly, same, shows
from stepsolver.checker.numeric.following import Finding
from stepsolver.checker.numeric.worth import Ledger, worth, worth_or
from stepsolver.checker.page import Page
from stepsolver.checker.status import CARRIED, Status
from stepsolver.errors import Span
from stepsolver.expression import Call, Numeral, is_call, unbracketed, walk
from stepsolver.expression import operators as op
from stepsolver.expression.shapes import is_whole, numbers_in, size, values_of
from stepsolver.numbers import figures_in
from stepsolver.rendering import say

_MESSAGES = {
    Status.EXACT: "This follows exactly.",
    Status.ROUNDED: "This follows, with rounding.",
    Status.TRUNCATED: "This follows, but the digits are cut off or rounded up, not rounded to the nearest.",
    Status.HIDDEN_DIGITS: "This follows from digits that were carried but not shown.",
    Status.CARRIED_FORWARD: CARRIED,
    Status.UNDECIDED: "This follows only if a number in it was rounded from digits that are not shown.",
}
_REASONS = {
    "running": "The value is right, but the two sides of this = are not equal: start a new line for the next step.",
    "brackets": "The value is right, but only with brackets that have been left out here.",
}
# The most operations in a part that a message writes out.
_LONGEST_QUOTED = 8
_LARGEST_DENOMINATOR = 10**6
_MOST_EXTRA_PLACES, _CLOSE = 4, Fraction(1, 200)


def record(judgement: Judgement, page: Page, ledger: Ledger, source: str = "") -> None:
    """Mark a link, and remember where its numbers came from. `source` says what `before` is, if no line."""
    finding, after = judgement.finding, judgement.after
    if finding.status is Status.WRONG and finding.why:
        page.mark_wrong(say("{} has no value. {}", finding.before, finding.why), after.member.span)
    elif finding.status is Status.WRONG:
        _mark_wrong(finding, after, page, source, ledger.behind(finding.before).true)
    else:
        page.mark(finding.status, _message(finding), after.member.span)
    remember(judgement, ledger)
    for side in (judgement.before, after):
        note_reading(side, page)


def remember(judgement: Judgement, ledger: Ledger) -> None:
    results = values_of(judgement.after.node)
    ledger.see(judgement.before.node)
    ledger.see(judgement.after.node)
    for node, origin in judgement.finding.origins:
        # A small number in the middle of a line will turn up again by chance.
        figures = figures_in(getattr(node, "digits", ""))
        is_telling = figures > (1 if origin.is_tainted else 2) or any(node is result for result in results)
        (ledger.record if is_telling else ledger.attach)(node, origin)


def note_reading(side: Side, page: Page) -> None:
    page.note_reading(side.member.span, side.spelling.how)
    for convention in side.conventions:
        page.readings.add(convention.how)
        page.notes.setdefault(f"The working is read {convention.how}.")


def _message(finding: Finding) -> str:
    if finding.why in _REASONS:
        return _REASONS[finding.why]
    if finding.why == "conversion":
        return "This conversion does not match the standard sizes of these units. Check it."
    if finding.status is Status.UNDECIDED and finding.why:
        return f"This cannot be checked. {finding.why}"
    if finding.status is Status.ROUNDED_EARLY and isinstance(finding.after, Numeral):
        true = finding.origins[0][1].true
        drift = (
            f"{float(min(abs(worth(finding.after) / true - 1), Fraction(10**6))):.1%}" if true else "all of its value"
        )
        words = "This follows, but rounding early has moved it by {}: unrounded values give {}."
        return say(words, drift, like(finding.after, true))
    return f"This follows: it {finding.why}." if finding.why else _MESSAGES[finding.status]


def _mark_wrong(finding: Finding, side: Side, page: Page, source: str, true: Fraction) -> None:
    before, after = finding.before, finding.after
    value = worth(before)
    shown = approximately if any("." in number.digits for number in numbers_in(before)) else plainly
    right = _in_place_of(after, value, side) if isinstance(after, Numeral) else shown(value)
    # A fraction that is given as a result is put right as one.
    is_fraction = (
        not source
        and after is unbracketed(side.node)
        and is_call(after, op.OVER)
        and all(map(is_whole, after.args))
        and value.denominator < _LARGEST_DENOMINATOR
    )
    right = Numeral(str(value)) if is_fraction else right
    quoted: str | Expr = before if size(before) <= _LONGEST_QUOTED else "That" if source else "The expression before it"
    expected: Expr = right
    span = _span_of(after, side)
    is_negated = is_call(before, op.NEGATE) and not before.span and _stands_for(after, -value)
    is_inverted = value and page.text.endswith(("÷ ", "÷"), 0, span[0]) and _stands_for(after, 1 / value)
    if is_negated or is_inverted:
        # The term or divisor is the same, and the sign before it is not.
        page.mark_sign(say("The sign before {} is wrong.", after), span, before, is_sum=is_negated)
        return
    if isinstance(before, Numeral) and (source or getattr(after, "unit", before.unit) == before.unit):
        expected = before
        message = say("This should be {}, not {}.", before, after)
    elif source and isinstance(after, Numeral) and isinstance(before, Call) and before.operator.meaning:
        # The writer used a table, and has never seen the function's name.
        message = say("This should be {}, not {}.", right, after)
    elif isinstance(after, Numeral) or is_fraction:
        message = say("{} is {}, not {}.", quoted, right, after)
    else:
        expected = before if source or right.amount != value else right
        message = say("{} is {}, but {} is {}.", quoted, right, after, shown(worth(after)))
    if source:
        message = say("This does not match {}. {}", source, message)
    page.mark_wrong(message, span, lambda: _misconception(before, after, right, true), before, expected)
    if finding.is_one_of_several:
        # With only this part put right, the line would still be wrong.
        page.links[-1] = replace(page.links[-1], corrected="")


def _in_place_of(wrong: Numeral, value: Fraction, side: Side) -> Numeral:
    """The right value to the writer's digits, or to more if the rest of the line magnifies the difference."""
    shown = like(wrong, value)
    is_inside = wrong is not unbracketed(side.node) and len(values_of(side.node)) == 1
    if is_inside and "." in shown.digits and "e" not in shown.digits:
        whole = worth_or(side.node, {id(wrong): value}, Fraction(0))
        for extra in range(_MOST_EXTRA_PLACES + 1):
            finer = like(Numeral(shown.digits + "0" * extra, shown.unit), value)
            if abs(worth_or(side.node, {id(wrong): worth(finer)}, whole) - whole) <= _CLOSE * abs(whole):
                return finer
    return shown


def _stands_for(node: Expr, value: Fraction) -> bool:
    return bool(shows(node, value)) if isinstance(node, Numeral) else abs(worth(node) - value) <= _CLOSE * abs(value)


def _span_of(part: Expr, side: Side) -> Span:
    """Where the part stands. A value put in for a label has no place of its own."""
    return side.span(part if any(getattr(each, "span", None) for each in walk(part)) else side.written)


def _misconception(before: Expr, after: Expr, right: Numeral, true: Fraction) -> Misconception | None:
    written = worth(after)
    low, high = sorted((written * Fraction(4, 5), written * Fraction(6, 5)))

    def gives_it(mistake: Expr, row: Misconception) -> bool:
        value = worth(mistake)
        if not low <= value <= high:
            return False
        if not isinstance(after, Numeral) and not row.is_general:
            return abs(value - written) <= abs(written) / 2000
        # A short number is a rounding of too many values to tell which mistake made it.
        needed = 2 if not row.is_general else 3 if size(mistake) <= 1 else 4
        is_long = isinstance(after, Numeral) and figures_in(after.digits) >= needed
        return same(value, written) or (is_long and shows(after, value) is not None)

    unrounded = like(after, true) if isinstance(after, Numeral) else right
    return explain(before, gives_it, *dict.fromkeys([right, unrounded]))
