"""Which side calculation led the work away from the problem, although its own sum is right."""

from functools import partial
from itertools import islice

from sympy import Expr

from stepsolver.checker.marking.chains import Chain, has_part_in_common
from stepsolver.checker.marking.judging import Judgement
from stepsolver.checker.marking.repairs import Repair, Trail
from stepsolver.checker.marking.scope import Scope, Side
from stepsolver.checker.marking.targets import MOST_PARTS, Targets, as_far_as, is_close, parts_of, unwritten
from stepsolver.checker.numeric.following import Finding
from stepsolver.checker.numeric.worth import Ledger, worth
from stepsolver.checker.status import Status
from stepsolver.effort import if_affordable
from stepsolver.errors import StepsolverError
from stepsolver.expression import Numeral, is_call, unbracketed, walk
from stepsolver.expression.columns import Column
from stepsolver.expression.distributions import CRITICAL_VALUES
from stepsolver.expression.shapes import numbers_in, size, values_of

_MOST_CHAINS = 20


def blame(targets: Targets, chains: list[Chain], target: Expr, last: Side, *, is_aimed: bool) -> bool:
    """Mark the line that kept the `last` from the target. Returns False if none is found.

    The last `is_aimed` at the target unless it may be some step in a route of the writer's own.
    """
    find = partial(_repair, targets.scope, chains, as_far_as(last, target), last, is_aimed)
    repair = None if targets.page.errors else if_affordable(find)
    # On the last line, the match part by part says more, but it cannot see inside a total.
    if repair is None or (is_aimed and repair.side is last and repair.right not in _cells_in(targets.scope)):
        return blame_a_part(targets, chains, target)
    targets.record(Judgement(Finding(Status.WRONG, repair.right, repair.wrong), unwritten(repair.right), repair.side))
    return True


def blame_a_part(targets: Targets, chains: list[Chain], target: Expr) -> bool:
    """Mark the first side calculation that is a part of the problem, miscopied or turned round."""
    for side in (chain.opening for chain in chains[-_MOST_CHAINS:]):
        if side is None or not size(side.node) or targets.is_part(side, target):
            continue
        operators = getattr(unbracketed(side.node), "operators", ())
        shaped = (part for part in targets.parts(target) if part.operators == operators)
        wrong = [each for part in shaped if (each := targets.judge(part, side)).finding.status is Status.WRONG]
        turned = [each for each in wrong if _is_turned_round(each.before.node, side.node)]
        alike = list(filter(has_part_in_common, wrong))
        # Where it is like several parts, there is no telling which was meant.
        if turned or (len(alike) == 1 and _has_another_number(alike[0], targets.scope.ledger)):
            targets.record((turned or alike)[0])
            return True
    return False


def _repair(scope: Scope, chains: list[Chain], target: Expr, last: Side, is_aimed: bool) -> Repair | None:
    """Where the work may be only unfinished, nothing but a miscopied given is evidence enough."""
    givens = [part for part in walk(target) if isinstance(part, Numeral) or is_call(part, *CRITICAL_VALUES)]
    cells = _cells_in(scope)
    parts = [part for part in parts_of(target) if len(values_of(part)) == 1]
    trail = Trail(list(dict.fromkeys([*givens, *parts, *cells])))
    try:
        # A chain that was resumed is listed again, and must not lead to itself.
        trail.lead_to(last, list(dict.fromkeys(chains[-_MOST_CHAINS:])))
        wanted = [worth(value) for value in values_of(target)]
        if is_aimed and len(trail.sources) > 1:
            return trail.repair(wanted, trail.slips)
        return trail.repair(wanted, partial(trail.miscopies, givens=givens + cells))
    except StepsolverError:
        return None


def _cells_in(scope: Scope) -> list[Expr]:
    columns = (column for column in scope.data.values() if isinstance(column, Column))
    return list(islice((cell for column in columns for cell in column.cells), MOST_PARTS))


def _has_another_number(judgement: Judgement, ledger: Ledger) -> bool:
    """Whether, beside a number of the problem, one that no line worked out stands where the problem has another."""
    right, wrong = judgement.finding.before, judgement.finding.after
    others = (number for number in numbers_in(judgement.after.node) if number is not wrong)
    is_copied = isinstance(right, Numeral) and isinstance(wrong, Numeral) and not ledger.origin(wrong)
    return is_copied and not all(map(ledger.is_foreign, others))


def _is_turned_round(part: Expr, written: Expr) -> bool:
    try:
        values = [[worth(operand) for operand in unbracketed(each).args] for each in (part, written)]
    except StepsolverError:
        return False
    return len(values[0]) == 2 and all(map(is_close, values[0], values[1][::-1]))
