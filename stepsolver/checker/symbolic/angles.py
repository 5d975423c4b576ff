"""Equations for an angle. Until the angle itself is taken, `cos C` is solved for as a letter would be."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from sympy import Expr, Symbol

from stepsolver.checker.numeric.conventions import IN_DEGREES
from stepsolver.checker.numeric.digits import approximately, in_unit, same
from stepsolver.checker.numeric.worth import worth
from stepsolver.checker.symbolic.claims import Claim, balances
from stepsolver.errors import StepsolverError
from stepsolver.expression import Call, Numeral, Operation, Run, is_call, substitute, unbracketed, walk
from stepsolver.expression import functions as fn
from stepsolver.expression import operators as op
from stepsolver.expression.shapes import letters_in, values_of
from stepsolver.rendering import Sentence, listing, say, write


@dataclass(frozen=True)
class Ratio:
    """The sine, cosine or tangent that holds an equation's unknown."""

    call: Call

    @classmethod
    def of(cls, claim: Claim) -> "Ratio | None":
        """The one ratio in a claim, if no letter stands outside it."""
        ratio = next((cls(_bare(part)) for part in walk(claim.statement) if _is_ratio(part)), None)
        return ratio if ratio and letters_in(ratio.named(claim.statement)) == {ratio.name} else None

    @property
    def name(self) -> Symbol:
        return Symbol(write(self.call))

    def named(self, node: Expr) -> Expr:
        if _is_ratio(node) and _bare(node) == self.call:
            return self.name
        return node.with_operands(list(map(self.named, node.args))) if isinstance(node, Operation) else node

    def for_itself(self, claim: Claim) -> Claim:
        """The claim as one about the ratio. Other angles in it are in degrees, or failing that in radians."""
        radians = replace(claim, statement=self.named(claim.statement), written=self.named(claim.written))
        radians = replace(radians, rivals=lambda: iter(()), how="with angles in radians")
        return replace(radians, statement=IN_DEGREES.applied(radians.statement), rivals=lambda: iter([radians]), how="")

    def at(self, claim: Claim) -> list[Expr]:
        """The ratio at each angle that a claim such as `x = 15°` or `2x = 30°` gives."""
        if len(claim.statement.args) != 2 or claim.statement.operators[0] not in op.EQUALITIES:
            return []
        angle, values = unbracketed(claim.statement.args[0]), values_of(claim.statement.args[1])
        if letters_in(*values):
            return []
        if angle == self.call.args[0]:
            return [self.call.with_operands([value]) for value in values]
        return [substitute(self.call, {angle: value}) for value in values] if isinstance(angle, Symbol) else []

    def possible(self, values: Iterable[Fraction]) -> list[Fraction]:
        return [value for value in values if abs(value) <= 1 or self.call.operator is fn.TAN]

    def words(self, values: Iterable[Fraction]) -> Sentence:
        """The angles that a calculator gives for these values of the ratio."""
        angles = (worth(Call(fn.INVERSES[self.call.operator], _exactly(value))) for value in self.possible(values))
        found = [Run(self.call.args[0], op.EQUALS, approximately(in_unit(angle, "°"), "°")) for angle in angles]
        return say("{}", listing(found, "or")) if found else Sentence("no angle")


def comes_to(call: Expr, value: Fraction) -> bool:
    """Whether a ratio has this value, in degrees or in radians, allowing for an angle that was rounded."""
    is_plain = isinstance(unbracketed(call.args[0]), Numeral)
    for each in (IN_DEGREES.applied(call), call, call.with_operands([Call(op.DEGREE, call.args[0])])):
        try:
            statement = Run(each, op.ABOUT if is_plain else op.EQUALS, _exactly(value))
            if same(worth(each), value) or balances(statement, {}, _exactly(value)):
                return True
        except StepsolverError:
            continue
    return False


def _exactly(value: Fraction) -> Numeral:
    return Numeral("1/1", amount=value)


def _is_ratio(node: Expr) -> bool:
    return is_call(node, *fn.INVERSES) and bool(letters_in(node))


def _bare(call: Expr) -> Call:
    """The call without the degree sign that the page's convention may have put in."""
    angle = call.args[0]
    return call.with_operands([unbracketed(angle.args[0] if is_call(angle, op.DEGREE) else angle)])
