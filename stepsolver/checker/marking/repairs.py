"""The one change that would bring working, whose own sums all follow, to the value that the problem has."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from sympy import Expr

from stepsolver.checker.marking.chains import Chain
from stepsolver.checker.marking.scope import Side
from stepsolver.checker.numeric.digits import same, shows
from stepsolver.checker.numeric.worth import worth
from stepsolver.errors import StepsolverError
from stepsolver.expression import Call, Numeral, Run, is_call, unbracketed, uses, walk
from stepsolver.expression import operators as op
from stepsolver.expression.distributions import CRITICAL_VALUES
from stepsolver.expression.shapes import factors, numbers_in, size, terms, values_of, with_nodes
from stepsolver.numbers import figures_in

Values = dict[int, Fraction]


class Repair(NamedTuple):
    side: Side
    wrong: Expr
    right: Expr


@dataclass
class Trail:
    """The calculations that lead to a last one, which can be worked again unrounded with one part changed.

    `parts` are the problem's own numbers and calculations. By the `id` of a number, `sources` has the calculation
    whose result it is, and `unrounded` the value of the part that it is a rounding of.
    """

    parts: Sequence[Expr]
    sides: list[Side] = field(default_factory=list)
    sources: dict[int, tuple[Side, int]] = field(default_factory=dict)
    unrounded: Values = field(default_factory=dict)

    def lead_to(self, last: Side, chains: Sequence[Chain]) -> None:
        """Follow each number of a side back through the chains above it."""
        for number in numbers_in(last.node):
            place = next((at for at in reversed(range(len(chains))) if _ends_in(chains[at], number)), None)
            if place is not None and (source := chains[place].opening):
                self.sources[id(number)] = source, 1 if number.amount == worth(chains[place].sides[-1].node) else -1
                if source not in self.sides:
                    self.lead_to(source, chains[:place])
            elif "." in number.digits and figures_in(number.digits) > 2:
                values = (sign * worth(part) for part in self.parts for sign in (1, -1))
                self.unrounded[id(number)] = next((each for each in values if shows(number, each)), worth(number))
        self.sides.append(last)

    @property
    def own_numbers(self) -> list[Numeral]:
        return [each for side in self.sides for each in numbers_in(side.node) if id(each) not in self.sources]

    def repair(self, wanted: Sequence[Fraction], changes: Callable[[Side], Iterator[Repair]]) -> Repair | None:
        """The latest change that gives exactly what is wanted. A near miss would too often be chance."""
        for side in reversed(self.sides):
            for change in changes(side):
                with suppress(StepsolverError):
                    if all(any(same(value, each) for each in wanted) for value in self.worked(change)):
                        return change
        return None

    def worked(self, change: Repair) -> list[Fraction]:
        instead = dict(self.unrounded)
        results: dict[Side, list[Fraction]] = {}
        for side in self.sides:
            for number in numbers_in(side.node):
                if source := self.sources.get(id(number)):
                    instead[id(number)] = source[1] * results[source[0]][0]
            if side is change.side:
                instead[id(change.wrong)] = worth(change.right, instead)
            results[side] = [worth(value, instead) for value in values_of(side.node)]
        return results[self.sides[-1]]

    def slips(self, side: Side) -> Iterator[Repair]:
        """Each number changed for a part of the problem or for another number, and each operation done otherwise."""
        # A value that is only stated may be right in itself, unless it stands where a table's should.
        parts = [part for part in self.parts if size(side.node) or uses(part, *CRITICAL_VALUES)]
        own = [number for number in numbers_in(side.node) if id(number) not in self.sources]
        for node in walk(side.node):
            yield from (Repair(side, term.node, Call(op.NEGATE, term.node)) for term in terms(node)[1:])
            yield from (Repair(side, node, other) for other in _done_otherwise(node))
        yield from (Repair(side, number, part) for number in own for part in parts)
        for first, second in combinations(own, 2) if len(values_of(side.node)) == 1 else ():
            yield Repair(side, side.node, with_nodes(side.node, {id(first): second, id(second): first}))

    def miscopies(self, side: Side, givens: Sequence[Expr]) -> Iterator[Repair]:
        """Each number that is no given, changed for a given that the work has not used."""
        known = {abs(worth(each)) for each in givens}
        written = {abs(worth(each, self.unrounded)) for each in self.own_numbers}
        unused = [each for each in givens if abs(worth(each)) not in written]
        for number in numbers_in(side.node):
            if id(number) not in self.sources and abs(worth(number, self.unrounded)) not in known:
                yield from (Repair(side, number, each) for each in unused)


def _done_otherwise(node: Expr) -> Iterator[Expr]:
    if is_call(node, op.OVER) or getattr(node, "operators", ()) == (op.MINUS,):
        yield node.with_operands(node.args[::-1])
    if len(factors(node)) > 1 and len(node.args) == 2:
        yield Run.of((op.TIMES,), node.args) if is_call(node, op.OVER) else Call(op.OVER, *node.args)


def _ends_in(chain: Chain, number: Numeral) -> bool:
    result = unbracketed(chain.sides[-1].node) if chain.opening else None
    return isinstance(result, Numeral) and abs(result.amount) == abs(number.amount) and result.unit == number.unit == ""
