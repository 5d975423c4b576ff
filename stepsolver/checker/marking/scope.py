"""The names in force at one point of a page, and members read in their light."""

import re
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, field, replace
from itertools import islice

from sympy import Expr, Symbol

from stepsolver.checker.numeric.conventions import CONVENTIONS, Convention
from stepsolver.checker.numeric.digits import approximately
from stepsolver.checker.numeric.summaries import with_summaries_named, with_summaries_worked
from stepsolver.checker.numeric.units import unit_named
from stepsolver.checker.numeric.worth import Ledger, Origin, worth
from stepsolver.errors import Span, StepsolverError
from stepsolver.expression import CONSTANTS, Numeral, Run, substitute, symbols_in, unbracketed
from stepsolver.expression.columns import Column
from stepsolver.expression.names import in_other_case, key, spelled
from stepsolver.expression.operators import BESIDE
from stepsolver.expression.shapes import letters_in, values_of
from stepsolver.reading import Doubt
from stepsolver.reading.working import Member, Spelling, spellings

_MOST_READINGS = 40
_X, _Y = Symbol("X"), Symbol("Y")
_AS_TIMES = Doubt.X_LETTER.other
# In working, 2 x (3 + 4) is a product even where x is a letter too, (62)2 is a square, and 5/9(F − 32) is five
# ninths of something. One number in scientific notation is divided by another.
_LIKELIER = (
    (re.compile(r"[\d)] +[xX] +[-\d(.\[⁅√]"), _AS_TIMES),
    (re.compile(r"\)[23](?![\d.,])"), Doubt.LOST_POWER.other),
    (re.compile(r"(?<![\d.])\d{1,2}/\d{1,2} ?(?!pi)[A-Za-z(]"), Doubt.DIVISOR.other),
    (re.compile(r"[x×*] ?10\D[^/]{0,10}/ ?\d+\.\d+ ?[x×*] ?10(?!\d)"), Doubt.TEN_POWER.other),
)


@dataclass(eq=False)
class Label:
    """A name's value. It is `firm` while nothing suggests that the name may since have changed its meaning."""

    value: Expr
    firm: bool = True
    is_given: bool = False
    unit: str = ""

    @property
    def is_sure(self) -> bool:
        """A value in centimetres may well be used in metres."""
        return self.firm and (not self.unit or unit_named(self.unit).size == 1)


@dataclass(frozen=True, eq=False)
class Side:
    """One reading of a member. `node` has the values of `labels` in it, and `letters` are left."""

    member: Member
    spelling: Spelling
    node: Expr
    letters: frozenset[Symbol]
    labels: dict[Symbol, Label]
    conventions: tuple[Convention, ...] = ()

    @property
    def written(self) -> Expr:
        return self.spelling.expression

    def span(self, part: Expr) -> Span:
        """Where a part stands in the page, or else where the whole member does."""
        span = getattr(part, "span", None)
        return self.spelling.plain.source_span(span) if span else self.member.span

    def under(self, convention: Convention) -> "Side":
        if convention in self.conventions:
            return self
        return replace(self, node=convention.applied(self.node), conventions=(*self.conventions, convention))


@dataclass
class Scope:
    """`held` are the letters being solved for, which keep no value. `senses` are the conventions settled.

    `data` holds the columns, and the true values that go with them into a summary. `counts_down` says that the
    problem asks for a whole number, rounded down.
    """

    known: dict[str, str]
    ledger: Ledger = field(default_factory=Ledger)
    labels: dict[str, Label] = field(default_factory=dict)
    held: set[Symbol] = field(default_factory=set)
    data: dict[Symbol, Expr] = field(default_factory=dict)
    senses: dict[Convention, bool] = field(default_factory=dict)
    counts_down: bool = False
    synonyms: dict[Symbol, Expr] = field(default_factory=dict)

    def allow_either_case(self, symbols: Set[Symbol]) -> None:
        """Let x and x̄ stand for a problem's X and X̄."""
        others = in_other_case({symbol.name for symbol in symbols})
        self.synonyms |= {Symbol(other): Symbol(name) for other, name in others.items()}
        if {_X, _Y} <= symbols:
            self.synonyms[Symbol("xy")] = Run(_X, BESIDE, _Y)

    def learn(self, name: str) -> None:
        self.known.setdefault(key(name), spelled(name))

    def read(self, member: Member) -> Side | None:
        """The likeliest reading, or None if there is none."""
        for name in member.names:
            self.learn(name)
        readings = self.readings(member)
        first = next(readings, None)
        for pattern, how in _LIKELIER if first and first.spelling.has_rivals else ():
            if first and pattern.search(member.plain.text) and (how != _AS_TIMES or _has_only_x(first)):
                likelier = (each for each in readings if each.spelling.how == how)
                return next((each for each in likelier if how != _AS_TIMES or not letters_in(each.written)), first)
        return first

    def readings(self, member: Member, taken: Spelling | None = None) -> Iterator[Side]:
        return (self.side(member, each) for each in islice(spellings(member, self.known, taken), _MOST_READINGS))

    def side(self, member: Member, spelling: Spelling) -> Side:
        summaries: dict[Symbol, Expr] = {}
        node = spelling.expression
        if self.synonyms and not self.synonyms.keys().isdisjoint(symbols_in(node)):
            node = substitute(node, self.synonyms)
        node = with_summaries_named(node, summaries)
        spelling = spelling._replace(expression=node)
        for name, summary in summaries.items() if self.data else ():
            self.work_out(name, summary)
        symbols = symbols_in(node)
        labels = {each: label for each in symbols if each not in self.held and (label := self.label(each))}
        if labels:
            node = substitute(node, {symbol: label.value for symbol, label in labels.items()})
        self.ledger.recall(node)
        side = Side(member, spelling, node, frozenset(symbols).difference(labels, CONSTANTS), labels)
        for convention in CONVENTIONS if self.senses else ():
            side = side.under(convention) if self.senses.get(convention) else side
        return side

    def give(self, symbol: Symbol, value: Expr) -> None:
        """Put a given in scope."""
        self.learn(symbol.name)
        if isinstance(value, Column):
            self.data[symbol] = value
        elif not letters_in(value):
            self.labels[label_key(symbol)] = Label(value, is_given=True)
            self.ledger.give(value)

    def work_out(self, name: Symbol, summary: Expr) -> None:
        """Give a summary its value from the data, both with the writer's own X̄ and with the true one."""
        own = {each: label.value for each in letters_in(summary) if (label := self.label(each))}
        try:
            shown, true = (with_summaries_worked(substitute(summary, v)) for v in (self.data | own, own | self.data))
        except StepsolverError:
            return
        is_slip = any((origin := self.ledger.origin(value)) and origin.is_tainted for value in own.values())
        self.ledger.attach(shown, Origin(shown.amount, shown.amount if is_slip else true.amount, true.amount))
        self.labels[label_key(name)] = Label(shown, is_given=True)

    def label(self, symbol: Symbol) -> Label | None:
        return self.labels.get(label_key(symbol))

    def bind(self, symbol: Symbol, side: Side) -> None:
        """Give a name the value of a side, or take its value away if the side has none."""
        old = self.label(symbol)
        if old and old.is_given:
            return
        self.labels.pop(label_key(symbol), None)
        if not side.letters and len(values_of(side.node)) == 1 and (number := self.as_number(side.node)) is not None:
            self.labels[label_key(symbol)] = Label(number, unit=next(iter(side.member.units.values()), ""))

    def without_values(self, sides: list[Side], letters: Iterable[Symbol]) -> list[Side]:
        """The sides read again, once these letters have lost their values."""
        for letter in letters:
            if (label := self.label(letter)) and not label.is_given:
                del self.labels[label_key(letter)]
        return [self.side(side.member, side.spelling) for side in sides]

    def as_number(self, node: Expr) -> Numeral | None:
        node = unbracketed(node)
        try:
            origin = self.ledger.behind(node)
        except StepsolverError:
            return None
        # Its span would point into another line.
        digits, unit = (
            (node.digits, node.unit) if isinstance(node, Numeral) else (approximately(origin.step).digits, "")
        )
        number = Numeral(digits, unit, node.amount if isinstance(node, Numeral) else worth(node))
        self.ledger.attach(number, self.ledger.origin(node) or origin)
        return number


def _has_only_x(side: Side) -> bool:
    return letters_in(side.written) in ({Symbol("x")}, {Symbol("X")})


def label_key(symbol: Symbol) -> str:
    """Case tells X from x, but not Total from total."""
    name = key(symbol.name)
    return name.casefold() if len(name) > 4 and name[1:5].islower() else name
