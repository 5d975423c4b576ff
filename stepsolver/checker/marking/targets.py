"""The values that a set problem has on the way to its answer, and whether a calculation gives one."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import islice

from sympy import Expr, Symbol

from stepsolver.checker.marking.asides import is_percentage
from stepsolver.checker.marking.chains import Chain, head_key
from stepsolver.checker.marking.judging import Judgement, Then, judge
from stepsolver.checker.marking.scope import Scope, Side, label_key
from stepsolver.checker.marking.wording import record
from stepsolver.checker.numeric.digits import same
from stepsolver.checker.numeric.summaries import with_summaries_worked
from stepsolver.checker.numeric.worth import worth
from stepsolver.checker.page import Page
from stepsolver.checker.status import Status
from stepsolver.engine import Problem
from stepsolver.errors import StepsolverError
from stepsolver.expression import Binds, Operation, Run, is_call, substitute, unbracketed, uses, walk
from stepsolver.expression.functions import CEILING, FLOOR
from stepsolver.expression.shapes import is_whole, letters_in, numbers_in, values_of
from stepsolver.reading import Plain
from stepsolver.reading.working import Member, Spelling
from stepsolver.rendering import say

MOST_PARTS = 200

_SOURCE = "the formula and its values"
_NOWHERE = Member(Plain("", []))


@dataclass
class Targets:
    """`by_head` has what each label must come to, and `problems` the problem behind each of those, by its `id`."""

    page: Page
    scope: Scope
    by_head: dict[str | Expr, Expr] = field(default_factory=dict)
    problems: dict[int, Problem] = field(default_factory=dict)

    def add(self, problem: Problem, value: Expr, *heads: Expr | None) -> None:
        self.problems[id(value)] = problem
        for head in heads if not letters_in(value) else ():
            if head is not None:
                self.by_head[label_key(head) if isinstance(head, Symbol) else head] = value

    def of(self, chain: Chain) -> Expr | None:
        return self.by_head.get(head_key(chain.head)) if chain.head else None

    def judge(self, target: Expr, side: Side, then: Then = lambda: None) -> Judgement:
        target = as_far_as(side, target)
        judgement = judge(unwritten(target), side, self.scope, then)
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

    def follows_from_own_values(self, side: Side, target: Expr) -> bool:
        """Whether a value is what its formula gives from the writer's earlier results, as a p-value from a wrong z."""
        problem = self.problems[id(target)]
        single = (symbol for symbol, part in problem.inner.items() if not part.is_column)
        own = {symbol: label.value for symbol in single if (label := self.scope.label(symbol))}
        try:
            theirs = with_summaries_worked(substitute(problem.written, problem.unrounded() | own))
        except StepsolverError:
            return False
        return bool(own) and self.judge(theirs, side).follows

    def parts(self, target: Expr) -> list[Operation]:
        """The calculations in all the targets and in this one, those that are worked first coming first."""
        return list(dict.fromkeys(part for each in (*self.by_head.values(), target) for part in parts_of(each)))

    def is_part(self, side: Side, target: Expr) -> bool:
        """Whether a calculation gives some value on the way to the target."""
        try:
            values = [self.scope.ledger.behind(value).ideal for value in values_of(side.node)]
        except StepsolverError:
            return False
        parts = [*self.parts(target), *self.by_head.values(), *numbers_in(target)]
        wanted = [worth(value) for part in parts if part is not target for value in values_of(part)]
        if is_percentage(target):
            # A percentage may be worked first as a fraction, or as a multiplier.
            wanted += [whole + worth(value) / 100 for value in values_of(target) for whole in (0, 1)]
        return any(is_close(value, other) for value in values for other in wanted) or any(
            self.judge(part, side).follows for part in parts_of(target)
        )


def unwritten(node: Expr) -> Side:
    return Side(_NOWHERE, Spelling(node, _NOWHERE.plain), node, frozenset(), {})


def as_far_as(side: Side, target: Expr) -> Expr:
    """People work a number out first, and round it to a whole one afterwards."""
    waits = is_call(target, CEILING, FLOOR) and not uses(side.node, CEILING, FLOOR) and not is_whole(side.node)
    return target.args[0] if waits else target


def parts_of(target: Expr) -> list[Operation]:
    """The calculations inside an expression, and the start of each long sum or product."""
    parts = [part for part in islice(walk(target), MOST_PARTS) if isinstance(part, Operation)]
    parts += [Run.of(run.operators[:1], run.args[:2]) for run in parts if isinstance(run, Run) and len(run.args) > 2]
    return [
        part
        for part in parts
        if unbracketed(part) is part and part.operators[0].binds > Binds.SPAN and not letters_in(part)
    ]


def is_close(first: Fraction, second: Fraction) -> bool:
    return abs(first - second) <= abs(second) / 1000
