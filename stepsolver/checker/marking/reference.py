"""The problem that was set: working is held to its formula and its values, not only to its own sums."""

from dataclasses import dataclass, field, replace

from sympy import Expr, Symbol

from stepsolver.checker.marking.asides import is_an_aside
from stepsolver.checker.marking.blame import blame
from stepsolver.checker.marking.chains import Chain
from stepsolver.checker.marking.judging import Then
from stepsolver.checker.marking.scope import Scope, Side
from stepsolver.checker.marking.targets import Targets
from stepsolver.checker.marking.wording import remember
from stepsolver.checker.numeric.summaries import with_summaries_named, with_summaries_worked
from stepsolver.checker.numeric.worth import worth
from stepsolver.checker.page import Page
from stepsolver.checker.status import CARRIED, Status
from stepsolver.checker.symbolic.algebra import Algebra
from stepsolver.checker.symbolic.angles import for_its_ratio
from stepsolver.checker.symbolic.claims import Claim
from stepsolver.checker.symbolic.formulas import agreement
from stepsolver.checker.symbolic.sampling import are_identical
from stepsolver.engine import Problem
from stepsolver.engine.problem import averaged
from stepsolver.expression import Binds, is_call, is_run, substitute, uses, walk
from stepsolver.expression.columns import Column
from stepsolver.expression.distributions import AREAS
from stepsolver.expression.functions import FLOOR
from stepsolver.expression.shapes import is_finished, letters_in, numbers_in, size, values_of
from stepsolver.reading.working import is_symbol

ANSWER_LABELS = ("answer", "finalanswer", "Ans", "ans")

_MEAN_LABELS = ("mean", "Mean", "average")


@dataclass
class Reference:
    """`answer` is what the whole problem must come to, if to numbers. `bounds` may enclose it, if it is an area."""

    problem: Problem
    unknown: Symbol | None
    page: Page
    scope: Scope
    chains: list[Chain] = field(default_factory=list)
    answer: Expr | None = None
    statement: Expr = field(init=False)
    matched: Claim | None = None
    bounds: list[Claim] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.targets = Targets(self.page, self.scope)

    def set_up(self, algebra: Algebra, answer: Expr | None = None) -> None:
        """Put the givens in scope, and start any equation that is to be solved. `answer` replaces the problem's own."""
        supplied: dict[Symbol, Problem] = {}
        self.scope.allow_either_case({symbol for part in self.problem.problems() for symbol in part.formula.symbols})
        for part in self.problem.parts():
            algebra.ranges.update({each.symbol: each.range for each in part.formula.quantities if each.range})
            for symbol in part.formula.symbols:
                self.scope.learn(symbol.name)
            for symbol, value in part.values.items():
                if not isinstance(value, Problem):
                    self.scope.give(symbol, value)
                elif not value.missing():
                    supplied[symbol] = value
        has_one_column = sum(isinstance(value, Column) for value in self.scope.data.values()) == 1
        for symbol, value in supplied.items():
            true = _worked(value.substituted())
            if self.scope.data:
                self.scope.data[symbol] = true
            if not value.is_column:
                words = _MEAN_LABELS if has_one_column and averaged(symbol) in self.scope.data else ()
                self.targets.add(value, true, symbol, value.formula.subject, *map(Symbol, words))
        formula = self.problem.formula
        self.statement = with_summaries_named(_worked(substitute(formula.statement, self.problem.unrounded())), {})
        is_relation = is_run(formula.written, Binds.RELATION, Binds.LIST)
        # The c of c² = a² + b² is found by solving, as any other letter would be.
        wants_a_root = self.unknown in formula.subjects and self.unknown != formula.subject
        if not (is_relation or wants_a_root or self.problem.missing() or formula.subject in self.problem.values):
            self.answer = _worked(self.problem.substituted()) if answer is None else answer
            for value in values_of(self.answer):
                worth(value)
            self.scope.counts_down = is_call(self.answer, FLOOR)
            self.targets.add(self.problem, self.answer, formula.subject, *map(Symbol, ANSWER_LABELS))
        elif is_relation or formula.subject is not None:
            self.start_equation(algebra)

    def start_equation(self, algebra: Algebra) -> None:
        claim = Claim(self.statement, self.statement)
        self.scope.ledger.give(self.statement)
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

    def take_value(self, chain: Chain, side: Side, judged: bool, then: Then) -> Side:
        """Hold the first numbers of a labelled chain to what that label must come to."""
        targets = self.targets
        if (target := targets.of(chain)) is None:
            return side
        judgement = targets.judge(target, side, then)
        if side.member.loose and not judgement.follows:
            self.page.mark(Status.UNREADABLE, "This calculation seems to be unfinished.", side.member.span)
            return side
        if judgement.finding.status is not Status.WRONG:
            targets.record(judgement)
        elif self.is_another_quantity(chain, side, target):
            chain.head, chain.is_aside = None, True
            return side
        elif target is self.answer and _has_a_word_for_label(chain) and targets.is_part(side, target):
            # A word such as change may be meant in its everyday sense.
            chain.head = None
            return side
        elif not judged and self.page.errors and targets.follows_from_own_values(side, target):
            self.page.mark(Status.CARRIED_FORWARD, CARRIED, side.member.span)
            remember(judgement, self.scope.ledger)
        elif judged or self.is_explained(side, target) or blame(targets, self.chains[:-1], target, side, is_aimed=True):
            remember(judgement, self.scope.ledger)
        else:
            targets.record(judgement)
        return judgement.after

    def take_bounds(self, claim: Claim) -> bool:
        """Keep a line such as 0.02 < p < 0.05, which is nothing to solve. Returns False for any other."""
        answer = self.answer
        is_a_bound = answer is not None and uses(answer, *AREAS) and len(values_of(answer)) == 1 and claim.is_answer
        if is_a_bound:
            self.bounds.append(claim)
        return is_a_bound

    def is_equal_to(self, side: Side) -> bool:
        """Whether the problem is an expression, and a line after some side work comes back to it."""
        return not is_run(self.statement, Binds.RELATION, Binds.LIST) and are_identical(self.statement, side.node)

    def is_explained(self, side: Side, target: Expr) -> bool:
        """Whether a wrong answer may owe all to an earlier slip: it shows no working, or uses a wrong result."""
        is_tainted = any(origin.is_tainted for _, origin in self.scope.ledger.traced(side.node))
        return target is self.answer and self.page.errors > 0 and (is_tainted or is_finished(side.node))

    def is_another_quantity(self, chain: Chain, side: Side, target: Expr) -> bool:
        is_given = any(side.node in part.values.values() for part in self.problem.parts())
        is_claimed_mean = is_given and str(chain.label) in _MEAN_LABELS
        is_stated = all(not size(value) for value in values_of(side.node))
        before = self.chains[-2:-1] if self.page.around(side.member.span)[0].count("=") > 1 else []
        goes_with_one = any(each.is_aside for each in before)
        return is_stated and (is_claimed_mean or goes_with_one or is_an_aside(self.page, side.member.span, target))


def _has_a_word_for_label(chain: Chain) -> bool:
    return chain.label is not None and not is_symbol(chain.label.name)


def _worked(node: Expr) -> Expr:
    return node if not any(isinstance(part, Column) for part in walk(node)) else with_summaries_worked(node)


def _restates(formula: Expr, written: Expr) -> bool:
    """Whether a line has the formula's letters, or has its subject and has only left some letters out."""
    letters, own = letters_in(formula), letters_in(written)
    numbers = {number.amount for number in numbers_in(formula)}
    leaves_out = (
        own < letters and written.args[0] == formula.args[0] and all(n.amount in numbers for n in numbers_in(written))
    )
    return len(own) > 1 and (own == letters or leaves_out)
