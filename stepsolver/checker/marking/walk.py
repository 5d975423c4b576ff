"""Going down the page: which chain each statement belongs to, and what each link in it claims."""

from dataclasses import dataclass, field, replace

from sympy import Expr, Symbol

from stepsolver.checker.marking.chains import Chain, carries_on, head_key, reduces
from stepsolver.checker.marking.judging import Then, judge
from stepsolver.checker.marking.linking import Linker
from stepsolver.checker.marking.reader import Reader
from stepsolver.checker.marking.reference import Reference
from stepsolver.checker.marking.scope import Scope, Side
from stepsolver.checker.numeric.worth import worth
from stepsolver.checker.page import Page
from stepsolver.checker.status import CARRIED, Status
from stepsolver.checker.symbolic.algebra import Algebra
from stepsolver.checker.symbolic.formulas import is_true
from stepsolver.checker.symbolic.sampling import plainly_differ
from stepsolver.errors import StepsolverError
from stepsolver.expression import CONSTANTS, Run, unbracketed
from stepsolver.expression import operators as op
from stepsolver.expression.names import parts
from stepsolver.expression.operators import EQUALITIES
from stepsolver.expression.shapes import letters_in, size, values_of
from stepsolver.reading.working import Statement

# After more words than this, a line that starts with = goes on from them, and not from the chain above.
_MOST_WORDS_BETWEEN = 12
_MOST_WIDER = 20


@dataclass
class Walk:
    """`chains` has an entry for each line that starts or resumes one. `latest` is the last thing said."""

    page: Page
    scope: Scope
    algebra: Algebra
    reference: Reference | None = None
    chains: list[Chain] = field(default_factory=list)
    by_head: dict[str | Expr, Chain] = field(default_factory=dict)
    latest: Expr | None = None

    def __post_init__(self) -> None:
        self.reader, self.linker = Reader(self.page, self.scope), Linker(self.page, self.scope)

    def run(self) -> None:
        for statement, sides in self.reader:
            marked = len(self.page.links)
            try:
                self.take(statement, sides)
            except StepsolverError as error:
                self.page.mark(Status.UNDECIDED, f"This cannot be checked. {error.message}", sides[-1].member.span)
            self.carry_forward(marked)
        self.algebra.finish(self.reader.end)

    def take(self, statement: Statement, sides: list[Side]) -> None:
        if statement.opens_part:
            self.algebra.start_afresh()
        if self.is_false_on_purpose(sides):
            self.algebra.contradict(sides[-1].member.span)
        elif statement.continues and self.chains and not self.goes_on_from_words(statement, sides[0]):
            self.extend(self.chains[-1], sides, statement)
        elif len(sides) == 1 or statement.continues:
            self.take_bare(sides, statement)
        elif sides[1].member.relation not in EQUALITIES:
            self.take_comparison(sides, statement)
        elif self.has_head(sides := self.afresh_if_solved_for(sides)):
            self.take_headed(sides, statement)
        else:
            self.take_bare(sides, statement)

    def goes_on_from_words(self, statement: Statement, first: Side) -> bool:
        """Whether the words before a line that starts with = are its label. A result needs no more working."""
        last = self.chains[-1].sides[-1]
        if statement.prose > _MOST_WORDS_BETWEEN:
            return True
        if not (statement.prose and self.chains[-1].is_finished) or size(last.node):
            return False
        return size(first.node) > 0 or (first.member.detached and not judge(last, first, self.scope).follows)

    def carry_forward(self, marked: int) -> None:
        """Once a chain has a slip in it, whatever follows in that chain follows from the slip."""
        links = self.page.links
        for place in range(marked, len(links)) if self.chains else ():
            if links[place].status in (Status.WRONG, Status.CARRIED_FORWARD):
                self.chains[-1].has_slip = True
            elif self.chains[-1].has_slip and links[place].status.rank < Status.NOTATION.rank:
                links[place] = replace(links[place], status=Status.CARRIED_FORWARD, message=CARRIED)

    def is_false_on_purpose(self, sides: list[Side]) -> bool:
        """Whether this is a line such as 1 = 5, written to show that something is no solution."""
        if len(sides) < 2 or not self.algebra.expects_falsehood or any(letters_in(side.written) for side in sides):
            return False
        before, after = sides[-2:]
        if after.member.relation in EQUALITIES:
            return not judge(before, after, self.scope).follows
        return not is_true(Run(before.node, after.member.relation, after.node), {})

    def has_head(self, sides: list[Side]) -> bool:
        """Whether the first member is a label, or one side of an equation, and not a calculation."""
        first, second = sides[:2]
        written = unbracketed(first.written)
        if not isinstance(written, Symbol):
            return bool(first.letters)
        if written in first.labels and first.labels[written].is_given:
            return bool(second.letters)
        return written not in CONSTANTS or (written.name == "e" and size(second.node) > 0)

    def afresh_if_solved_for(self, sides: list[Side]) -> list[Side]:
        """The sides without their labels' values, if the line is false with them and is a new equation."""
        first, second = sides[:2]
        lettered = first if first.labels else second
        are_names = all(isinstance(each, Symbol) for each in values_of(lettered.written))
        if first.letters or second.letters or not lettered.labels or are_names:
            return sides
        is_new = self.is_solved_for(lettered) and not judge(first, second, self.scope).follows
        return self.scope.without_values(sides, lettered.labels) if is_new else sides

    def is_solved_for(self, side: Side) -> bool:
        letters = [symbol for symbol, label in side.labels.items() if not label.is_given]
        goal = self.algebra.goal
        return bool(goal and goal.steps and goal.unknown in letters) or self.reader.is_given_a_value_soon(letters)

    def take_bare(self, sides: list[Side], statement: Statement) -> None:
        """A statement that starts with a calculation, which may be the line above taken further."""
        first, *rest = sides
        chain = self.chains[-1] if self.chains else None
        is_next = not (statement.marker or statement.prose or statement.is_listed or first.labels)
        if (
            chain
            and is_next
            and not rest
            and not chain.head
            and first.letters
            and first.letters == chain.sides[-1].letters
        ):
            # Once one line has followed from the one above, the next is taken to be meant to.
            claimed = len(chain.sides) > 1 and not (self.reference and self.reference.is_equal_to(first))
            if same := self.linker.with_letters(chain.sides[-1], first, lambda: None, claimed=claimed):
                self.add(chain, same)
                return
        elif chain and is_next and not first.letters and not chain.sides[-1].letters:
            judgement = judge(chain.sides[-1], first, self.scope)
            is_result = not rest and not size(first.node) and len(chain.sides) > 1 and not chain.is_finished
            if is_result or reduces(judgement, alone=not rest or bool(statement.joiner)):
                self.add(chain, self.linker.numbers(judgement))
                self.extend(chain, rest, statement)
                return
        if rest or first.written.args or (self.reference and not first.letters):
            self.add(self.start(None), first)
            self.extend(self.chains[-1], rest, statement, opens=True)

    def take_headed(self, sides: list[Side], statement: Statement) -> None:
        label = unbracketed(sides[0].written)
        is_label = isinstance(label, Symbol)
        head, first, *rest = self.scope.without_values(sides, [label]) if label in sides[1].labels else sides
        then = _next(rest, lambda: self.reader.peek(Chain(None)))
        if not is_label and (
            same := self.linker.with_letters(head, first, then, claimed=self.is_chain(head, first, then))
        ):
            self.start(None).sides.append(head)
            self.add(self.chains[-1], same)
        elif (chain := self.by_head.get(head_key(head))) and self.resume(chain, first, rest, statement):
            self.settle(chain, statement)
        elif not rest and not size(first.node) and statement.tail.startswith(("..", "…")):
            # The digits of x = 0.333… go on, so they are no value to work from.
            self.scope.without_values([], letters_in(head.written))
            return
        else:
            marked, chain = len(self.page.links), self.start(head)
            claim = self.reader.claim([head, first], statement)
            is_whole = not (head.member.loose or first.member.loose)
            if is_whole and not (self.reference and self.reference.take_formula(claim, self.algebra)):
                self.algebra.take(claim, opens=not is_label or claim.subject is None)
            if not is_label:
                self.linker.remark_on_premise(head, first)
            is_explained = self.page.errors > 0 and len(self.page.links) > marked
            self.add(chain, first, is_explained or self.algebra.is_carrying(claim), then)
        self.extend(self.chains[-1], rest, statement)

    def is_solved_next(self, side: Side) -> bool:
        return len(side.letters) == 1 and self.reader.is_solved_next(*side.letters)

    def is_chain(self, head: Side, first: Side, then: Then) -> bool:
        """Whether the first = of a statement carries an expression on, since the next does so too."""
        if not (first.letters and head.letters == first.letters) or head.letters & self.scope.held:
            return False
        following = then()
        return bool(following and following.letters) and not self.reader.is_given_a_value_soon(head.letters)

    def resume(self, chain: Chain, side: Side, rest: list[Side], statement: Statement) -> bool:
        """Carry on the chain that has this head, if the line reduces it further."""
        last, is_next = chain.sides[-1], chain is self.chains[-1]
        then = _next(rest, lambda: self.reader.peek(chain))
        if side.letters or (statement.is_listed and chain.is_finished):
            return False
        if self.algebra.allows_anything and chain.is_finished:
            # On the way to a contradiction, a letter may have two values at once.
            return False
        if last.letters:
            # In one letter, a line with the same left side is a step of algebra.
            if not is_next or len(letters_in(last.node, *([chain.head.node] if chain.head else []))) == 1:
                return False
            side = self.linker.with_letters(last, side, then, claimed=True) or side
        elif not size(last.node) and size(side.node) and plainly_differ(last.node, side.node):
            return False
        else:
            judgement = judge(last, side, self.scope, then)
            if not carries_on(chain, judgement, statement, is_next):
                return False
            side = self.linker.numbers(judgement)
        self.chains.append(chain)
        self.add(chain, side)
        return True

    def extend(self, chain: Chain, sides: list[Side], statement: Statement, opens: bool = False) -> None:
        """Link each of these members to the one before. `opens` says that the chain began on this line."""
        for place, side in enumerate(sides):
            last = chain.sides[-1]
            then = _next(sides[place + 1 : place + 2], lambda: self.reader.peek(chain))
            if side.member.relation not in (*EQUALITIES, None):
                self.take_comparison([last, *sides[place:]], statement)
                break
            if last.letters or side.letters:
                side = self.linker.with_letters(last, side, then, claimed=bool(last.letters)) or side
            else:
                marked, is_first = len(self.page.links), opens and place == 0
                side = self.linker.numbers(judge(last, side, self.scope, then), opens=is_first)
                if is_first and len(self.page.links) == marked:
                    # What stood first was only a label, as in "score at 9 hours = …".
                    chain.sides, chain.opening, chain.is_aside = [], None, not size(side.node)
            self.add(chain, side)
            if bool(last.letters) != bool(side.letters) and (
                side.letters or not chain.head or self.is_solved_next(last)
            ):
                # Between letters and a number, the = is that of an equation.
                claim = self.reader.claim([last, side], statement)
                if not any(each.member.loose and size(each.node) for each in (last, side)):
                    self.algebra.take(claim, opens=not _is_word(side.written))
                self.latest, chain.head = claim.written, chain.head or (last if last.letters else None)
        if sides:
            self.settle(chain, statement)

    def settle(self, chain: Chain, statement: Statement) -> None:
        """Pass the value that a chain has reached to the algebra, and to later lines."""
        last = chain.sides[-1]
        if chain.head and not last.letters:
            self.algebra.take(self.reader.claim([chain.head, last], statement), quietly=True, opens=not chain.label)
        if chain.opening:
            self.scope.ledger.record_sum(unbracketed(chain.opening.node), unbracketed(last.node))

    def take_comparison(self, sides: list[Side], statement: Statement) -> None:
        """An inequality to solve, or numbers compared."""
        count = next((at for at, side in enumerate(sides) if at and side.member.relation in EQUALITIES), len(sides))
        compared, rest = sides[:count], sides[count:]
        has_letters = any(side.letters for side in compared)
        goal = self.algebra.goal
        is_solved = goal and goal.is_an_inequality and any(side.written == goal.unknown for side in compared)
        if not is_solved and self.take_interval(compared):
            return
        if has_letters and compared[1].member.relation is op.UNEQUAL:
            return
        if has_letters or (compared[0].labels and self.is_solved_for(compared[0])):
            compared = self.scope.without_values(compared, [symbol for side in compared for symbol in side.labels])
            claim = self.reader.inequality(compared, statement)
            if not (self.reference and self.reference.take_bounds(claim)):
                self.algebra.take(claim)
            self.latest = claim.written
        else:
            # A name that was given its value further up may mean something else by now, as p does.
            is_fresh = bool(self.chains) and compared[0].labels.keys() == {self.chains[-1].label}
            self.linker.comparison(compared, is_claimed=is_fresh and statement.is_a_reason)
        if rest:
            self.add(self.start(None), compared[-1])
            self.extend(self.chains[-1], rest, statement)

    def take_interval(self, sides: list[Side]) -> bool:
        """`49 < μ < 55` gives the ends of the ± above it, or of the one that was set. Returns False for any other."""
        chain = self.chains[-1] if self.chains else None
        if len(sides) != 3 or not isinstance(sides[1].written, Symbol) or sides[0].letters or sides[2].letters:
            return False
        low, _, high = sides
        if chain and not chain.sides[-1].letters and _is_like(chain.sides[-1].node, low.node, high.node):
            low, high = (self.linker.numbers(judge(chain.sides[-1], end, self.scope)) for end in (low, high))
        elif self.reference and self.reference.answer is not None and len(values_of(self.reference.answer)) == 2:
            chain = self.start(None)
        else:
            return False
        both = self.scope.read(low.member.listed_with("to", high.member))
        if both and not both.letters:
            self.add(chain, both)
        return True

    def start(self, head: Side | None) -> Chain:
        if not self.reference:
            # Only a set problem looks back over the whole page.
            self.chains.clear()
        self.chains.append(chain := Chain(head))
        if head:
            self.by_head[head_key(head)] = chain
        return chain

    def add(self, chain: Chain, side: Side, judged: bool = False, then: Then = lambda: None) -> None:
        """Make a side the end of a chain. One that has been `judged` wrong is not marked again."""
        if not side.letters and not chain.opening:
            chain.opening = side = self.reference.take_value(chain, side, judged, then) if self.reference else side
        chain.sides.append(side)
        self.latest = Run(chain.head.written, op.EQUALS, side.written) if chain.head else side.written
        if chain.label:
            self.scope.bind(chain.label, side)


def _next(sides: list[Side], otherwise: Then) -> Then:
    """The member after a link, which is read only if the link needs it."""
    return (lambda: sides[0]) if sides else otherwise


def _is_like(interval: Expr, low: Expr, high: Expr) -> bool:
    """Whether two ends could be meant for an interval's. Those of `0.01 < p < 0.02` are not meant for ±2.12."""
    try:
        ends, width = sorted(map(worth, values_of(interval))), abs(worth(high) - worth(low))
    except StepsolverError:
        return False
    return (
        len(ends) == 2 and (ends[1] - ends[0]) / _MOST_WIDER <= width and worth(low) < ends[1] and ends[0] < worth(high)
    )


def _is_word(node: Expr) -> bool:
    return isinstance(node, Symbol) and not parts(node.name).is_letter
