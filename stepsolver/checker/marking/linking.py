"""Marking the link between two neighbouring members, whatever they hold."""

from dataclasses import dataclass
from itertools import pairwise

from sympy import Expr, Symbol

from stepsolver.checker.marking.doubts import is_doubtful
from stepsolver.checker.marking.judging import Judgement, Then, judge_otherwise, meant_brackets
from stepsolver.checker.marking.scope import Scope, Side
from stepsolver.checker.marking.wording import note_reading, record
from stepsolver.checker.misconceptions import Misconception, explain
from stepsolver.checker.numeric.digits import approximately, same
from stepsolver.checker.numeric.worth import worth
from stepsolver.checker.page import Page
from stepsolver.checker.status import Status
from stepsolver.checker.symbolic.formulas import linear_row
from stepsolver.checker.symbolic.sampling import Comparison, are_identical, compare, plainly_differ, simplest_point
from stepsolver.errors import StepsolverError
from stepsolver.expression import Call, Numeral, Run, is_call, substitute, walk
from stepsolver.expression import functions as fn
from stepsolver.expression import operators as op
from stepsolver.expression.operators import SIGNS
from stepsolver.expression.shapes import letters_in, numbers_in, size, values_of
from stepsolver.rendering import listing, say

_I = Symbol("i")


@dataclass
class Linker:
    page: Page
    scope: Scope

    def numbers(self, judgement: Judgement, *, opens: bool = False) -> Side:
        """Mark a link between numbers, unless it is doubtful that one was meant. Returns the later side."""
        before, after = judgement.before, judgement.after
        if judgement.finding.why == "units":
            self.page.skip(after.member.span, "This changes between units whose sizes are not known.")
            return after
        if not judgement.follows and is_doubtful(before, after, self.page.document.letters, opens=opens):
            self.page.skip(after.member.span, f"It is not clear what {self.page.quote(after.member.span)} is equal to.")
            return after
        record(judgement, self.page, self.scope.ledger)
        for label in before.labels.values():
            label.firm = label.is_given
        return after

    def with_letters(self, before: Side, after: Side, then: Then, claimed: bool) -> Side | None:
        """Mark a link that holds for all values. Returns the later side, or None if it is only an equation.

        A link is `claimed` to hold for all values where it carries on a chain.
        """
        is_plain = not any(side.spelling.has_rivals or side.member.others for side in (before, after))
        if is_plain and not claimed and plainly_differ(before.node, after.node, before.letters | after.letters):
            return None
        if not (before.letters and after.letters):
            if other := judge_otherwise(before, after, self.scope):
                return self.numbers(other)
            if (following := then()) and (meant := meant_brackets(before.node, after, following, self.scope)):
                message = "The value is right, but only with brackets that have been left out here."
                self.page.mark(Status.NOTATION, message, after.member.span)
                return meant
        if not after.letters <= before.letters and not (after.letters > before.letters and not claimed):
            return after if claimed else None
        found = compare(before.node, after.node, after.member.relation is op.ABOUT)
        if found and not found.finding.status.follows:
            found, before, after = self.reread(before, after) or (found, before, after)
        if found and found.finding.status.follows:
            self.mark_identity(found, before, after)
        elif not claimed:
            return None
        elif after.member.relation is op.ABOUT and after.letters and _has_only_numbers_of(before.node, after.node):
            self.page.skip(after.member.span, "This approximation is not checked.")
        elif _may_be_complex(before.node):
            self.page.skip(after.member.span, "Complex numbers are not checked.")
        elif found and self.is_false_claim(before, after):
            self.mark_false(found, before, after)
        elif after.letters:
            self.page.skip(after.member.span, f"{self.page.quote(after.member.span)} uses values that are not given.")
        return after

    def reread(self, before: Side, after: Side) -> tuple[Comparison, Side, Side] | None:
        olds, news = (
            [side, *(r for r in self.scope.readings(side.member) if r.node != side.node)][:4]
            for side in (before, after)
        )
        for old, new in [(old, new) for old in olds for new in news][1:]:
            if new.letters <= old.letters and (found := compare(old.node, new.node)) and found.finding.status.follows:
                return found, old, new
        return None

    def is_false_claim(self, before: Side, after: Side) -> bool:
        """With a letter fewer, a value may have been put in for it, unless that letter made no difference."""
        if before.member.loose or after.member.loose or after.member.detached:
            return False
        gone = dict.fromkeys(before.letters - after.letters, Numeral("2/1"))
        # A function such as a floor can be the same at every sample point, and yet its letter does matter.
        has_function = any(isinstance(part, Call) and part.operator.names for part in walk(before.node))
        if not gone or (not has_function and are_identical(before.node, substitute(before.node, gone))):
            return True
        row = self.page.explanation(lambda: misconception(before.node, after.node)) if after.letters else None
        return row is not None and not row.is_general

    def mark_identity(self, found: Comparison, before: Side, after: Side) -> None:
        status = Status.EXACT if found.finding.status is Status.EXACT else Status.ROUNDED
        self.page.mark(status, "This is equal to the expression before it.", after.member.span)
        if found.finding.why.startswith("holds"):
            self.page.note(after.member.span, f"This {found.finding.why}.")
        for side in (before, after):
            note_reading(side, self.page)

    def mark_false(self, found: Comparison, before: Side, after: Side) -> None:
        point = simplest_point(before.node, after.node, found.point)
        given = listing([Run(letter, op.EQUALS, approximately(value.amount)) for letter, value in point.items()])
        old, new = (approximately(worth(values_of(substitute(side.node, point))[-1])) for side in (before, after))
        message = say(
            "This is not equal to the expression before it: with {}, that is {}, but this is {}.", given, old, new
        )
        span = after.span(found.finding.after)
        self.page.mark_wrong(message, span, lambda: misconception(before.node, after.node), before.written)

    def remark_on_premise(self, left: Side, right: Side) -> None:
        """An equation that looks like an expansion gone wrong is still only an equation, but is pointed out."""
        has_bracket = any(is_call(part, *op.BRACKETS, fn.SQRT) for part in (left.node, *left.node.args))
        if left.letters == right.letters and has_bracket and size(right.node) <= size(left.node) + 1:
            row = self.page.explanation(lambda: misconception(left.node, right.node))
            if row and not row.is_general:
                words = "This is taken as an equation to solve, since it is not true of all values."
                self.page.note(right.member.span, f"{words} {row.advice}")

    def comparison(self, sides: list[Side], *, is_claimed: bool) -> None:
        """Mark `0.03 < 0.05` and its like. Unless it `is_claimed`, `p < 0.05` may be only a rule for deciding."""
        truths = [self.is_true(before, after, is_claimed) for before, after in pairwise(sides)]
        if all(truths):
            self.page.mark(Status.EXACT, "This comparison is true.", sides[-1].member.span)

    def is_true(self, before: Side, after: Side, is_claimed: bool) -> bool:
        """Whether one comparison is true. A false one is marked, if it was meant."""
        relation = after.member.relation or op.EQUALS
        try:
            old, new = worth(before.node), worth(after.node)
        except StepsolverError:
            return False
        sign = 0 if same(old, new) else 1 if old > new else -1
        rounded = any(self.scope.ledger.origin(number) for side in (before, after) for number in numbers_in(side.node))
        units = set(before.member.units.values()) != set(after.member.units.values())
        if getattr(before.written, "unit", "") == getattr(after.written, "unit", "") == "%":
            sign = (before.written.amount > after.written.amount) - (before.written.amount < after.written.amount)
        # People say z > 1.96 of the size of z.
        is_a_rule = bool(before.labels or after.labels) and (not is_claimed or min(old, new) < 0 < max(old, new))
        if sign in SIGNS[relation]:
            return True
        if not (before.member.loose or after.member.loose or units or is_a_rule or (rounded and not sign)):
            message = say("{} is not true.", Run(approximately(old), relation, approximately(new)))
            self.page.mark_wrong(message, (before.member.span[0], after.member.span[1]))
        return False


def misconception(before: Expr, after: Expr) -> Misconception | None:
    def gives_it(mistake: Expr, _: Misconception) -> bool:
        return letters_in(mistake) >= letters_in(after) and are_identical(mistake, after)

    return explain(before, gives_it)


def _has_only_numbers_of(before: Expr, after: Expr) -> bool:
    """Whether a part has only been left out, as in x²/(0.25 − x) ≈ x²/0.25."""
    return size(after) < size(before) and set(numbers_in(after)) <= set(numbers_in(before))


def _may_be_complex(node: Expr) -> bool:
    """Whether i is the only letter, and stands where i² = −1 would matter."""
    return letters_in(node) == {_I} and linear_row(Run(node, op.EQUALS, Numeral("0")), [_I]) is None
