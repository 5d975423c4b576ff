"""The problem that was set: working is held to its formula and its values, not only to its own sums."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import islice

from sympy import Expr, Symbol

from stepsolver.checker.marking.chains import Chain, has_part_in_common, head_key
from stepsolver.checker.marking.judging import Judgement, judge
from stepsolver.checker.marking.scope import Scope, Side, label_key
from stepsolver.checker.marking.wording import record, remember
from stepsolver.checker.numeric.digits import same
from stepsolver.checker.numeric.summaries import with_summaries_named, with_summaries_worked
from stepsolver.checker.numeric.worth import worth
from stepsolver.checker.page import Page
from stepsolver.checker.status import Status
from stepsolver.checker.symbolic.algebra import Algebra
from stepsolver.checker.symbolic.angles import for_its_ratio
from stepsolver.checker.symbolic.claims import Claim
from stepsolver.checker.symbolic.formulas import agreement
from stepsolver.engine import Problem
from stepsolver.errors import StepsolverError
from stepsolver.expression import Binds, Numeral, Operation, is_call, is_run, substitute, unbracketed, uses, walk
from stepsolver.expression.columns import Column
from stepsolver.expression.functions import CEILING, FLOOR
from stepsolver.expression.shapes import is_whole, letters_in, numbers_in, size, values_of
from stepsolver.reading import Plain
from stepsolver.reading.working import Member, Spelling
from stepsolver.rendering import say

ANSWER_LABELS = ("answer", "finalanswer", "Ans", "ans")

_SOURCE = "the formula and its values"
_MOST_PARTS = 200
_NOWHERE = Member(Plain("", []))


@dataclass
class Reference:
    """`targets` are what each label must come to, and `answer` what the whole problem must, if to numbers."""

    problem: Problem
    unknown: Symbol | None
    page: Page
    scope: Scope
    chains: list[Chain] = field(default_factory=list)
    targets: dict[str | Expr, Expr] = field(default_factory=dict)
    answer: Expr | None = None
    statement: Expr = field(init=False)
    matched: Claim | None = None

    def set_up(self, algebra: Algebra) -> None:
        """Put the givens in scope, and start any equation that is to be solved."""
        supplied: dict[Symbol, Problem] = {}
        for part in self.problem.parts():
            algebra.ranges.update({each.symbol: each.range for each in part.formula.quantities if each.range})
            for symbol in part.formula.symbols:
                self.scope.learn(symbol.name)
            for symbol, value in part.values.items():
                if not isinstance(value, Problem):
                    self.scope.give(symbol, value)
                elif not value.missing():
                    supplied[symbol] = value
        for symbol, value in supplied.items():
            true = _worked(value.substituted())
            if self.scope.data:
                self.scope.data[symbol] = true
            if not value.is_column:
                self.expect(true, symbol, value.formula.subject)
        formula = self.problem.formula
        self.statement = with_summaries_named(_worked(substitute(formula.statement, self.problem.unrounded())), {})
        is_relation = is_run(formula.written, Binds.RELATION, Binds.LIST)
        if not (is_relation or self.problem.missing() or formula.subject in self.problem.values):
            self.answer = _worked(self.problem.substituted())
            for value in values_of(self.answer):
                worth(value)
            self.expect(self.answer, formula.subject, *map(Symbol, ANSWER_LABELS))
        elif is_relation or formula.subject is not None:
            self.start_equation(algebra)

    def expect(self, value: Expr, *heads: Expr | None) -> None:
        for head in heads if not letters_in(value) else ():
            if head is not None:
                self.targets[label_key(head) if isinstance(head, Symbol) else head] = value

    def start_equation(self, algebra: Algebra) -> None:
        claim = Claim(self.statement, self.statement)
        if len(claim.letters) == 1:
            algebra.held |= claim.letters
            claim = for_its_ratio(claim)
            if found := algebra.solutions_of(claim, *claim.letters):
                algebra.begin(claim, found)
                algebra.set_goal = algebra.goal
        elif is_run(self.statement, Binds.LIST):
            for equation in self.statement.args:
                algebra.assume(Claim(equation, equation))

    def take_formula(self, claim: Claim, algebra: Algebra) -> bool:
        """Judge a line that states one of the problem's formulas. Returns False for any other line."""
        statements = [with_summaries_named(part.formula.statement, {}) for part in self.problem.parts()]
        pairs = [*((each, claim.written) for each in statements), (self.statement, claim.statement)]
        for right, written in () if algebra.tainted else pairs:
            if (
                is_run(right, Binds.RELATION)
                and _restates(right, written)
                and (found := agreement(right, written, algebra.ranges))
            ):
                if found.agrees:
                    self.page.mark(Status.EXACT, "This is the formula.", claim.span)
                    self.matched = claim
                else:
                    algebra.mark_slip(Claim(right, right), replace(claim, written=written), found.values, "the formula")
                algebra.formula = claim
                algebra.take(claim, quietly=True, opens=False)
                return True
        return False

    def take_value(self, chain: Chain, side: Side, judged: bool) -> Side:
        """Hold the first numbers of a labelled chain to what that label must come to."""
        target = self.targets.get(head_key(chain.head)) if chain.head else None
        if target is None:
            return side
        if side.member.loose and not self.judge(target, side).follows:
            self.page.mark(Status.UNREADABLE, "This calculation seems to be unfinished.", side.member.span)
            return side
        judgement = self.judge(target, side)
        if judgement.finding.status is Status.WRONG and (judged or self.blame(self.chains[:-1], target)):
            remember(judgement, self.scope.ledger)
        else:
            self.record(judgement)
        return judgement.after

    def judge(self, target: Expr, side: Side) -> Judgement:
        if is_call(target, CEILING, FLOOR) and not uses(side.node, CEILING, FLOOR) and not is_whole(side.node):
            # People work the number out first, and round it to a whole one afterwards.
            target = target.args[0]
        source = Side(_NOWHERE, Spelling(target, _NOWHERE.plain), target, frozenset(), {})
        judgement = judge(source, side, self.scope)
        try:
            origins = [self.scope.ledger.behind(value) for value in values_of(side.node)]
            wanted = [worth(value) for value in values_of(target)]
        except StepsolverError:
            return judgement
        if not judgement.follows and all(any(same(each.ideal, value) for value in wanted) for each in origins):
            # Side calculations, by whatever route, have already been seen to lead here.
            judgement.finding.origins = []
            judgement.finding.why = ""
            judgement.finding.status = Status.CARRIED_FORWARD if origins[0].is_tainted else Status.ROUNDED
        return judgement

    def record(self, judgement: Judgement) -> None:
        record(judgement, self.page, self.scope.ledger, _SOURCE)
        if judgement.finding.status is Status.EXACT:
            self.page.links[-1] = replace(self.page.links[-1], message=say("This matches {}.", _SOURCE))

    def blame(self, chains: list[Chain], target: Expr) -> bool:
        """Mark the first side calculation that is a part of the problem, miscopied or turned round."""
        parts = _parts(target)
        known = {abs(number.amount) for number in numbers_in(target)}
        for chain in chains[-_MOST_PARTS // 10 :]:
            side = chain.opening
            if side is None or not size(side.node) or self.is_part(side, target):
                continue
            numbers = numbers_in(side.node)
            foreign = any(abs(each.amount) not in known and self.scope.ledger.is_foreign(each) for each in numbers)
            for part in (part for part in parts if part.operators == unbracketed(side.node).operators):
                judgement = self.judge(part, side)
                if judgement.finding.status is Status.WRONG and (
                    ((foreign or _is_other_given(judgement)) and has_part_in_common(judgement))
                    or _is_turned_round(part, side.node)
                ):
                    self.record(judgement)
                    return True
        return False

    def is_part(self, side: Side, target: Expr) -> bool:
        """Whether a calculation gives some value on the way to the target."""
        try:
            values = [self.scope.ledger.behind(value).ideal for value in values_of(side.node)]
        except StepsolverError:
            return False
        parts = [*_parts(target), *self.targets.values(), *numbers_in(target)]
        wanted = [worth(value) for part in parts if part is not target for value in values_of(part)]
        return any(_is_close(value, other) for value in values for other in wanted) or any(
            self.judge(part, side).follows for part in _parts(target)
        )


def _worked(node: Expr) -> Expr:
    return node if not any(isinstance(part, Column) for part in walk(node)) else with_summaries_worked(node)


def _parts(target: Expr) -> list[Operation]:
    parts = (part for part in islice(walk(target), _MOST_PARTS) if isinstance(part, Operation))
    return [
        part
        for part in parts
        if unbracketed(part) is part and part.operators[0].binds > Binds.SPAN and not letters_in(part)
    ]


def _restates(formula: Expr, written: Expr) -> bool:
    """Whether a line has the formula's letters, or has its subject and has only left some letters out."""
    letters, own = letters_in(formula), letters_in(written)
    numbers = {number.amount for number in numbers_in(formula)}
    leaves_out = (
        own < letters and written.args[0] == formula.args[0] and all(n.amount in numbers for n in numbers_in(written))
    )
    return len(own) > 1 and (own == letters or leaves_out)


def _is_other_given(judgement: Judgement) -> bool:
    """Whether one plain number stands where the problem has another."""
    return isinstance(judgement.finding.before, Numeral) and isinstance(judgement.finding.after, Numeral)


def _is_turned_round(part: Expr, written: Expr) -> bool:
    values = [[worth(operand) for operand in unbracketed(each).args] for each in (part, written)]
    return len(values[0]) == 2 and all(map(_is_close, values[0], values[1][::-1]))


def _is_close(first: Fraction, second: Fraction) -> bool:
    return abs(first - second) <= abs(second) / 1000
