"""A chain of members that are claimed equal, and when a later line carries it on."""

from dataclasses import dataclass, field
from fractions import Fraction

from sympy import Expr, Symbol

from stepsolver.checker.marking.judging import Judgement
from stepsolver.checker.marking.scope import Side, label_key
from stepsolver.checker.numeric.worth import worth
from stepsolver.checker.status import Status
from stepsolver.expression import Numeral, is_call, unbracketed
from stepsolver.expression import operators as op
from stepsolver.expression.shapes import is_finished, numbers_in, size, skeleton, values_of
from stepsolver.numbers import figures_in
from stepsolver.reading.working import Statement

# More words than this between two lines, and the second may be about something else.
_LEAD_IN = 4
_NEAR = Fraction(1, 10)


@dataclass(eq=False)
class Chain:
    """`head` is the label, or the expression with letters, that the chain gives a value to.

    `opening` is the first side that is all numbers. One that `is_aside` is no step towards the answer.
    """

    head: Side | None
    sides: list[Side] = field(default_factory=list)
    opening: Side | None = None
    has_slip: bool = False
    is_aside: bool = False

    @property
    def label(self) -> Symbol | None:
        written = unbracketed(self.head.written) if self.head else None
        return written if isinstance(written, Symbol) else None

    @property
    def is_finished(self) -> bool:
        return bool(self.sides) and not self.sides[-1].labels and is_finished(self.sides[-1].node)


def head_key(head: Side) -> str | Expr:
    written = unbracketed(head.written)
    return label_key(written) if isinstance(written, Symbol) else written


def stands_apart(statement: Statement) -> bool:
    return bool(statement.marker) or statement.prose > _LEAD_IN


def carries_on(chain: Chain, judgement: Judgement, statement: Statement, is_next: bool) -> bool:
    """Whether a line with the chain's label reduces it further, and does not give the label a new value."""
    before, after = judgement.before, judgement.after
    old, new = unbracketed(before.node), unbracketed(after.node)
    if judgement.follows:
        return is_next or size(old) > 0 or size(new) == 0
    if len(values_of(new)) > len(values_of(old)) or (statement.is_supposed and chain.is_finished):
        return False
    if chain.is_finished and len(values_of(old)) > len(values_of(new)) and statement.prose > 1:
        # After the roots, "the vertex is at x = 3" is no choice between them.
        return False
    if size(old) == 0:
        return is_next and not stands_apart(statement) and _is_rounding_gone_wrong(old, new, after)
    if before.labels and not after.labels:
        return True
    # Nobody leaves 6/8 as it stands and starts afresh: a fraction after it is the same one, cancelled.
    cancels = is_next and size(old) == 1 and is_call(old, op.OVER) and not chain.is_finished
    if (_is_fresh_substitution(chain, new) and not cancels) or size(new) > size(old) + 1:
        return False
    if is_next and not stands_apart(statement):
        return True
    if isinstance(new, Numeral):
        return not is_finished(old) and (statement.prose <= _LEAD_IN or _is_near(old, new))
    return size(new) < size(old) and has_part_in_common(judgement)


def reduces(judgement: Judgement, *, alone: bool) -> bool:
    """Whether a line with neither label nor `=` is plainly the one above, taken further."""
    old, new = unbracketed(judgement.before.node), unbracketed(judgement.after.node)
    if size(new) >= size(old):
        return False
    # With a result of its own, or with no new number, it is more likely a side calculation.
    is_new = not {number.amount for number in numbers_in(new)} <= {number.amount for number in numbers_in(old)}
    return judgement.follows or (alone and is_new and size(new) > 0 and has_part_in_common(judgement))


def has_part_in_common(judgement: Judgement) -> bool:
    """Whether the fault lies in only one part, the rest having followed."""
    finding = judgement.finding
    return finding.status is not Status.WRONG or finding.after is not unbracketed(judgement.after.node)


def _is_fresh_substitution(chain: Chain, new: Expr) -> bool:
    """The same shape as a line before, with other numbers in it."""
    if chain.opening is None or not skeleton(new) or skeleton(chain.opening.node) != skeleton(new):
        return False
    old, fresh = ([abs(number.amount) for number in numbers_in(each)] for each in (chain.opening.node, new))
    return old != fresh


def _is_rounding_gone_wrong(old: Expr, new: Expr, after: Side) -> bool:
    if not (isinstance(old, Numeral) and isinstance(new, Numeral)):
        return False
    shortened = figures_in(new.digits) < figures_in(old.digits) > 3 or after.member.relation is op.ABOUT
    return shortened and _is_near(old, new)


def _is_near(old: Expr, new: Numeral) -> bool:
    return len(values_of(old)) == 1 and abs(abs(worth(old)) - abs(worth(new))) <= _NEAR * abs(worth(new))
