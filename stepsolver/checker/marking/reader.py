"""The statements of a page in turn, each read in the light of the names then in force."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice, product

from sympy import Symbol

from stepsolver.checker.marking.chains import Chain, stands_apart
from stepsolver.checker.marking.scope import Scope, Side, label_key
from stepsolver.checker.numeric.conventions import CONVENTIONS
from stepsolver.checker.page import Page
from stepsolver.checker.status import Status
from stepsolver.checker.symbolic.claims import Claim
from stepsolver.effort import TAKING_A_MEMBER, spend
from stepsolver.expression import Run, substitute
from stepsolver.expression import operators as op
from stepsolver.expression.operators import EQUALITIES
from stepsolver.expression.shapes import letters_in, size
from stepsolver.reading import FUNCTION_NAMES
from stepsolver.reading.words import GLUED
from stepsolver.reading.working import Member, Statement

_WORD = re.compile(r"\s*([^\W\d][\w′']+)\s*")
_UNKNOWN_CALL = re.compile(r"([^(]{4,})\(.*,")
_DENIED = re.compile(
    r"\W*(?:which is |is |this is )?"
    r"(?:false|not\b(?! an? (?:integer|whole))|no\b|never|impossible|a? ?contradiction|wrong|incorrect|[✗✘?])",
    re.IGNORECASE,
)
_EXCUSED = re.compile(
    r"reject|extraneous|positive|negative|cannot|can't|must|since|because|discard|only|[>≥] ?0"
    r"|\bref(?:erence)?\b|acute|assum|neglect|ignore|omit|(?:im|not )possible|(?:in|not )valid|\(not?\b",
    re.IGNORECASE,
)
_LOOK_AHEAD, _MOST_JOINED, _MOST_READINGS = 8, 3, 3


@dataclass
class Reader:
    """`last` is the latest statement to have been taken."""

    page: Page
    scope: Scope
    last: Statement | None = None
    _waiting: deque[Statement] = field(default_factory=deque)

    def __iter__(self) -> Iterator[tuple[Statement, list[Side]]]:
        """Each statement that the writer stands by, with those of its members that can be read."""
        while self.ahead(1):
            statement = self.last = self._waiting.popleft()
            sides = [] if self.is_denied(statement) else self.read(statement)
            if sides and not (statement.is_remark and any(letters_in(side.written) for side in sides)):
                yield statement, sides

    @property
    def end(self) -> int:
        """Where the maths that has been taken so far ends."""
        return self.last.members[-1].span[1] if self.last else 0

    def is_denied(self, statement: Statement) -> bool:
        """Whether the words after a statement take it back, or the next line does, as with ≠."""
        head, *rest = _texts(statement)
        return bool(_DENIED.match(statement.tail)) or any(
            _texts(each)[0] == head and _texts(each)[1:] != rest and not head.isalpha()
            for each in self.ahead(1)
            if each.members[-1].relation is op.UNEQUAL or _DENIED.match(each.tail)
        )

    def ahead(self, count: int) -> list[Statement]:
        self._waiting += islice(self.page.document.statements, max(0, count - len(self._waiting)))
        return list(self._waiting)[:count]

    def read(self, statement: Statement) -> list[Side]:
        spend(TAKING_A_MEMBER * len(statement.members))
        first, *rest = statement.members
        word = _WORD.fullmatch(first.plain.text) if rest else None
        if (
            word
            and not GLUED.fullmatch(word[1])
            and (not re.search("[a-zA-Z]", rest[0].plain.text) or word[1].isupper() or len(word[1]) > 3)
        ):
            self.scope.learn(word[1])
        sides = []
        for member, following in zip(statement.members, [*rest, None], strict=True):
            if call := next(filter(None, map(_UNKNOWN_CALL.match, member.names)), None):
                self.page.skip(member.span, f"The function {call[1]} is not known.")
            if side := self.scope.read(member):
                sides.append(side)
            elif rest or member.relation:
                self.pass_over(member, following, is_explained=bool(call))
        return sides

    def pass_over(self, member: Member, following: Member | None, *, is_explained: bool) -> None:
        """Report a member that cannot be read. The next is then not held to the one before it."""
        quoted, text = self.page.quote(member.span), member.plain.text
        is_sum = all(word.lower() in FUNCTION_NAMES for word in re.findall(r"[^\W\d_]+", text))
        has_numbers = bool(re.search(r"\d", text))
        if is_sum and has_numbers and not member.loose:
            self.page.mark(Status.UNREADABLE, f"{quoted} cannot be read as a calculation.", member.span)
        elif not is_explained:
            self.page.skip(member.span, f"{quoted} could not be read.")
        if following and member.relation is None:
            following.relation = None
        elif following and has_numbers:
            following.detached = True

    def peek(self, chain: Chain) -> Side | None:
        """The first value on the next line, if that line looks like more of this chain."""
        for statement in self.ahead(1):
            first, *rest = statement.members
            if statement.continues:
                return self.scope.read(first)
            if rest and chain.head and first.plain.text.strip() == chain.head.member.plain.text.strip():
                return self.scope.read(rest[0])
        return None

    def is_given_a_value_soon(self, letters: Iterable[Symbol]) -> bool:
        names = set(map(label_key, letters))
        return any(member.plain.text.strip() in names for each in self.ahead(_LOOK_AHEAD) for member in each.members)

    def claim(self, sides: list[Side], statement: Statement) -> Claim:
        """What some members of a statement say as an equation or inequality."""
        relations = tuple(side.member.relation or op.EQUALS for side in sides[1:])
        nodes = [side.node for side in sides]
        label = self.scope.label(sides[0].written) if isinstance(sides[0].written, Symbol) else None
        if label and not label.is_given and relations[0] in EQUALITIES:
            nodes[0] = sides[0].written
        own = [side for side in sides if side.member.span >= statement.members[0].span] or sides
        span = (own[0].member.span[0], own[-1].member.span[1])
        excused = bool(_EXCUSED.search(self.page.text, max(0, span[0] - 80), span[1] + 160))
        written = Run.of(relations, [side.written for side in sides])
        claim = Claim(Run.of(relations, nodes), written, span, stands_apart(statement), statement.is_listed, excused)
        is_a_value = claim.subject is not None and not size(claim.statement.args[-1])
        is_supposed = statement.is_supposed and (is_a_value or (len(sides) > 2 and claim.is_answer))
        return replace(
            claim,
            is_supposed=is_supposed,
            ideal=self.scope.ledger.without_slips(claim.statement) if self.page.errors else None,
            is_one_case=statement.tail.lstrip().startswith("or "),
            rivals=lambda: self.rivals(claim, sides),
        )

    def rivals(self, claim: Claim, sides: list[Side]) -> Iterator[Claim]:
        """The claim under the other readings of its members."""
        readings = [list(islice(self.scope.readings(side.member), _MOST_READINGS)) for side in sides]
        values = {name: label.value for side in sides for name, label in side.labels.items()}
        values = {name: value for name, value in values.items() if name not in claim.letters}
        for chosen in islice(product(*readings), 1, _MOST_READINGS**2):
            written = claim.written.with_operands([side.written for side in chosen])
            changed = next(side for side, own in zip(chosen, readings, strict=True) if side is not own[0])
            yield replace(claim, statement=substitute(written, values), written=written, how=changed.spelling.how)
        for convention in (
            each for each in CONVENTIONS if (each.is_unit or each.operators) and each.shuns(claim.statement)
        ):
            yield replace(claim, statement=convention.applied(claim.statement), how=convention.how)

    def is_solved_next(self, letter: Symbol) -> bool:
        """Whether the next line is an equation that has this letter, and is not merely its value."""
        heads = [each.members[0].plain.text.strip() for each in self.ahead(1) if len(each.members) > 1]
        return any(
            head != letter.name and re.search(rf"(?<![A-Za-z]){re.escape(letter.name)}(?![A-Za-z])", head)
            for head in heads
        )

    def inequality(self, sides: list[Side], statement: Statement) -> Claim:
        """The claim of an inequality, taking in any that are joined to it by `or` or `and`."""
        claims, joiner = [self.claim(sides, statement)], op.AND
        for other in self.ahead(_MOST_JOINED):
            more = self.read(other) if other.joiner in ("or", "and") and len(other.members) > 1 else []
            if len(more) < 2 or letters_in(*(side.node for side in more)) != claims[0].letters:
                break
            claims.append(self.claim(more, other))
            joiner = op.OR if other.joiner == "or" else op.AND
            self.last = self._waiting.popleft()
        if len(claims) == 1:
            return claims[0]
        whole = Run.of((joiner,) * (len(claims) - 1), [claim.statement for claim in claims])
        return Claim(whole, whole, (claims[0].span[0], claims[-1].span[1]), claims[0].apart)


def _texts(statement: Statement) -> list[str]:
    return [member.plain.text.strip() for member in statement.members]
