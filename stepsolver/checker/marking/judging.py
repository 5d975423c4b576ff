"""Judging the link between two numeric members, under whichever reading makes it follow."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice, product

from sympy import Expr

from stepsolver.checker.marking.scope import Scope, Side
from stepsolver.checker.numeric.conventions import CONVENTIONS, IN_DEGREES
from stepsolver.checker.numeric.digits import Licence
from stepsolver.checker.numeric.following import Finding, follow
from stepsolver.checker.numeric.units import conversion_ratios, in_base_units, unit_named
from stepsolver.checker.numeric.worth import worth
from stepsolver.checker.status import Status
from stepsolver.errors import StepsolverError
from stepsolver.expression import Call, Numeral, is_call, numeral, unbracketed, uses, walk
from stepsolver.expression import operators as op
from stepsolver.expression.functions import INVERSES
from stepsolver.expression.shapes import factors, joined, numbers_in, regrouped, skeleton, terms, values_of
from stepsolver.numbers.real import log_size

Then = Callable[[], Side | None]

_VALUELESS = ("division-by-zero", "negative-root")
_MOST_PAIRS = 80
_FAR_NEARER = 3
_ROUGH_RATIO = 0.02


@dataclass
class Judgement:
    """A finding, and the readings of the two members under which it was made."""

    finding: Finding
    before: Side
    after: Side

    @property
    def follows(self) -> bool:
        return self.finding.status.follows


def judge(before: Side, after: Side, scope: Scope, then: Then = lambda: None) -> Judgement:
    """The link under its plain reading, unless it follows only under another. `then` gives the next member."""
    plain = _judged(before, after, scope)
    if plain.follows:
        _settle_senses(plain, scope)
        return plain
    nearest = plain
    for other in _second_thoughts(before, after, scope, then()):
        if other.follows:
            _settle_senses(other, scope)
            return other
        # When no reading follows, the mistake is measured from the one that the writer plainly meant.
        is_plainer = _miss(other) * _FAR_NEARER < _miss(nearest) or (nearest is plain and _is_in_degrees(other, before))
        if other.after.member is after.member and not (other.finding.why or before.member.loose) and is_plainer:
            nearest = other
    if plain.finding.status is Status.WRONG and not plain.finding.why and (kind := _conversion(before, after)):
        return Judgement(Finding(Status.UNDECIDED, before.node, after.node, kind), before, after)
    return nearest


def _is_in_degrees(judgement: Judgement, before: Side) -> bool:
    """Whether this reading takes as degrees an angle of more than a turn in radians."""
    angles = (part.args[0] for part in walk(before.node) if is_call(part, *INVERSES))
    return IN_DEGREES in judgement.before.conventions and any(getattr(each, "amount", 0) > math.tau for each in angles)


def _miss(judgement: Judgement) -> float:
    """How many powers of ten lie between the two sides."""
    try:
        old, new = (worth(values_of(side.node)[0]) for side in (judgement.before, judgement.after))
    except StepsolverError:
        return math.inf
    return abs(log_size(old / new)) if old and new else math.inf


def judge_otherwise(before: Side, after: Side, scope: Scope) -> Judgement | None:
    """The link between members that seem to hold letters, if some reading has none and follows."""
    return next((each for each in _other_readings(before, after, scope) if each.follows), None)


def meant_brackets(template: Expr, side: Side, then: Side, scope: Scope) -> Side | None:
    """The side in the brackets of an earlier expression, if the next member follows only from that."""
    node = regrouped(side.node, template)
    if node is None or then.letters or _judged(side, then, scope).follows:
        return None
    meant = replace(side, node=node)
    return meant if _judged(meant, then, scope).follows else None


def _judged(before: Side, after: Side, scope: Scope, why: str = "") -> Judgement:
    counted = bool(after.member.units) or scope.counts_down
    licence = Licence(rough=after.member.relation is op.ABOUT, up=True, down=counted)
    try:
        finding = follow(before.node, after.node, scope.ledger, licence, in_order=_is_a_point(before))
    except StepsolverError as error:
        finding = Finding(Status.UNDECIDED, before.node, after.node, error.message)
        is_exact = not any(map(scope.ledger.origin, numbers_in(before.node)))
        if error.code in _VALUELESS and is_exact and not before.labels and isinstance(after.node, Numeral):
            finding.status = Status.WRONG
    finding.why = finding.why or why * finding.status.follows
    return Judgement(finding, before, after)


def _is_a_point(side: Side) -> bool:
    """True of (x, y)."""
    return (
        len(side.labels) > 1
        and is_call(side.written, *op.BRACKETS)
        and set(values_of(side.written)) == set(side.labels)
    )


def _second_thoughts(before: Side, after: Side, scope: Scope, then: Side | None) -> Iterator[Judgement]:
    if before.member.units or after.member.units:
        old, new = (replace(side, node=in_base_units(side.node, side.member.units)) for side in (before, after))
        converted = _converted(old, new, after, scope)
        converted.before, converted.after = before, after
        if converted.follows:
            yield converted
    if before.member.units and not after.member.units and then and len(then.member.units) == 1:
        # In 9 months = 9/12 = 0.75 years, the unit is written only at the end.
        size = numeral(unit_named(*then.member.units.values()).size)
        in_that_unit = Call(op.OVER, in_base_units(before.node, before.member.units), size)
        converted = _judged(replace(before, node=in_that_unit), after, scope, "converts the units")
        if converted.follows:
            yield replace(converted, before=before)
    yield from _other_readings(before, after, scope)
    if len(values_of(before.node)) == 2 and getattr(after.node, "operators", ()) == (op.MINUS,):
        yield _judged(
            before, replace(after, node=after.node.of((op.TO,), after.node.args)), scope, "reads the dash as “to”"
        )
    if then and (meant := meant_brackets(before.node, after, then, scope)):
        yield _as_notation(_judged(before, meant, scope), "brackets")
    for start in _running_starts(before.node, after.node) if then else ():
        running = _judged(before, replace(after, node=start), scope)
        running.after = after
        if running.finding.status is Status.EXACT or "." in getattr(unbracketed(start), "digits", ""):
            yield _as_notation(running, "running")


def _other_readings(before: Side, after: Side, scope: Scope) -> Iterator[Judgement]:
    olds, news = ([side, *_rivals(side, scope)] for side in (before, after))
    for old, new in islice(product(olds, news), _MOST_PAIRS):
        if old.letters or new.letters or _gains_a_value(old, new, before, after):
            continue
        if (old, new) != (before, after):
            yield _judged(old, new, scope)
        for convention in CONVENTIONS:
            if convention not in scope.senses and convention.fits(old.node, new.node):
                yield _judged(old.under(convention), new.under(convention), scope)


def _gains_a_value(old: Side, new: Side, before: Side, after: Side) -> bool:
    """A reading with ± has two chances to be right, so it needs two values to meet."""
    counts = [len(values_of(side.node)) for side in (old, new, before, after)]
    return counts[0] != counts[1] and counts[2] == counts[3]


def _rivals(side: Side, scope: Scope) -> list[Side]:
    return [other for other in scope.readings(side.member, side.spelling) if other.written != side.written]


def _settle_senses(judgement: Judgement, scope: Scope) -> None:
    """Once a link has worked out a sine or a logarithm, the page is held to the sense that it took."""
    before, after = judgement.before, judgement.after
    for convention in CONVENTIONS:
        if convention.operators and convention not in scope.senses:
            if convention in before.conventions:
                scope.senses[convention] = True
            elif convention.shuns(before.node) and not uses(after.node, *convention.operators):
                scope.senses[convention] = False


def _converted(before: Side, scaled: Side, after: Side, scope: Scope) -> Judgement:
    """The link with both sides in base units, or, for a plain result, with the left in that result's unit."""
    result = unbracketed(after.node)
    if isinstance(result, Numeral) and len(scaled.node.args) == 2:
        before, scaled = replace(before, node=Call(op.OVER, before.node, scaled.node.args[1])), after
    return _judged(before, scaled, scope, "converts the units")


def _conversion(before: Side, after: Side) -> str:
    """`conversion` where known units change, `units` where unknown ones may, and else nothing."""
    old, new = before.member.units, after.member.units
    ratios = conversion_ratios(old, new, adds=bool(terms(unbracketed(before.node))))
    if isinstance(unbracketed(before.node), Numeral) and set(old.values()) != set(new.values()):
        return "conversion" if ratios else "units"
    # In 154 lb ÷ 2.2 = 70 kg the writer has converted by hand, and it is the division that is claimed.
    by_hand = any(abs(each.amount / ratio - 1) < _ROUGH_RATIO for each in numbers_in(before.node) for ratio in ratios)
    return "conversion" if ratios and not by_hand else ""


def _running_starts(before: Expr, after: Expr) -> Iterator[Expr]:
    """The first number of `7 × 2`, where `3 + 4 = 7 × 2` goes on from a result without starting afresh."""
    olds, news = terms(before) or factors(before), terms(after) or factors(after)
    goes_on = not olds or (olds[-1] != news[-1] and olds[0] != news[0]) if news else False
    if goes_on and (len(olds) < 3 or skeleton(before) != skeleton(after)):
        while news:
            start = joined(news[:1], False, True)
            yield start
            news = terms(unbracketed(start)) or factors(unbracketed(start))


def _as_notation(judgement: Judgement, why: str) -> Judgement:
    judgement.finding.why = why
    if judgement.follows:
        judgement.finding.status = Status.NOTATION
    return judgement
