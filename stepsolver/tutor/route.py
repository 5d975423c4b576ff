"""The problem, the engine's own way through it, and the way by printed tables that the work may take."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain

from sympy import Expr

from stepsolver.caching import cached_property
from stepsolver.engine import Problem, Solution, Step
from stepsolver.expression import BLANK, Binds, Call, Numeral, Operator, is_call, is_run, unbracketed
from stepsolver.expression.functions import CEILING, FLOOR
from stepsolver.expression.shapes import letters_in, numbers_in
from stepsolver.numbers import Rounding, estimate, places_in
from stepsolver.reading.working import split_lines
from stepsolver.rendering import write
from stepsolver.tutor import kinds
from stepsolver.tutor.digits import Unrounded, amounts, as_written
from stepsolver.tutor.lookups import Lookups
from stepsolver.tutor.statements import body_of, claims_in, head_of

_DEFAULT = 3


@dataclass(frozen=True)
class Route:
    problem: Problem
    unknown: str | None
    rounding: Rounding
    solution: Solution
    work: str

    @cached_property
    def steps(self) -> list[Step]:
        return working_of(self.solution)

    @cached_property
    def names(self) -> list[str]:
        return names_in(self.problem)

    @cached_property
    def labels(self) -> set[Expr]:
        """The names of the values to be worked out, where no algebra is needed."""
        parts = self.problem.parts() if self.is_arithmetic else ()
        return {name for part in parts for name in (part.formula.subject, *part.inner) if name is not None}

    @cached_property
    def unrounded(self) -> Unrounded:
        return Unrounded([*(part.substituted() for part in self.problem.parts()[:-1]), self.calculation])

    @cached_property
    def answers(self) -> list[Fraction]:
        """The unrounded answers that are numbers."""
        values = ([estimate(each)] if isinstance(each, Fraction) else amounts(each) for each in self.solution.values)
        return sorted(chain.from_iterable(values))

    @cached_property
    def calculation(self) -> Expr:
        """The answer as one calculation with numbers, once any algebra is done."""
        if self.is_arithmetic:
            return self.problem.substituted()
        solved = (body_of(step.statement) for step in self.steps if head_of(step.statement) == self.sought)
        return next((value for value in solved if not letters_in(value)), BLANK)

    @cached_property
    def lookups(self) -> Lookups:
        return Lookups(self.calculation, self.work)

    @cached_property
    def sought(self) -> Expr | None:
        return head_of(self.steps[-1].statement)

    @cached_property
    def unknowns(self) -> frozenset[Expr]:
        return letters_in(self.steps[-1].statement, *self.problem.missing())

    @cached_property
    def whole(self) -> Operator | None:
        """How the formula makes its answer a whole number, as that for a sample size does."""
        written = unbracketed(self.problem.written)
        return written.operator if self.is_arithmetic and is_call(written, CEILING, FLOOR) else None

    def typed(self, line: int) -> str:
        return split_lines(self.work)[line - 1].strip()

    def behind(self, number: Numeral) -> Fraction | None:
        """The value that the student rounded to this number. What is read from a table has none."""
        return None if abs(number.amount) in self.lookups.read else self.unrounded.behind(number)

    def made_whole(self, calculation: Expr) -> Expr:
        """The main calculation with the formula's rounding up or down, which people leave unwritten."""
        return Call(self.whole, calculation) if self.whole and not is_call(calculation, self.whole) else calculation

    def rounds_alike(self, first: Sequence[Fraction], second: Sequence[Fraction]) -> bool:
        rounded = [[self.rounding.answer(value).value for value in values] for values in (first, second)]
        return rounded[0] == rounded[1]

    def ends_at(self, statement: Expr) -> bool:
        """Whether this is the line on which the engine gives its numbers."""
        return _wording(statement) == _wording(self.steps[-1].statement) and bool(amounts(self.solution.result))

    def is_by_table(self, calculation: Expr) -> bool:
        """Whether the digits of a calculation lead to the answer that a printed table gives, and not to ours."""
        tabled = self.lookups.answers
        if not tabled or self.rounds_alike(tabled, self.answers):
            return False
        return self.rounds_alike(amounts(self.made_whole(as_written(calculation))), tabled)

    @cached_property
    def is_arithmetic(self) -> bool:
        """Whether the values only have to be put in and worked."""
        formula = self.problem.formula
        if is_run(formula.written, Binds.RELATION, Binds.LIST) or self.problem.missing():
            return False
        return formula.subject is None or (
            self.sought == formula.subject and letters_in(formula.subject).isdisjoint(self.problem.values)
        )

    @property
    def precision(self) -> str:
        """How the answer is to be given: `to 3 decimal places`."""
        rounding = self.rounding
        if self.whole:
            return f"{'up' if self.whole is CEILING else 'down'} to a whole number"
        if rounding.fractions and rounding.final is None:
            return "exactly"
        count = next(each for each in (rounding.final, rounding.sig, rounding.places, _DEFAULT) if each is not None)
        is_widened = any(places_in(number.digits) > count for number in numbers_in(self.solution.result))
        unit = "significant figure" if rounding.sig is not None or is_widened else "decimal place"
        return f"to {count} {unit}{'s' * (count > 1)}" if count else "as a whole number"


def names_in(problem: Problem) -> list[str]:
    return [symbol.name for part in problem.problems() for symbol in part.formula.symbols]


def working_of(solution: Solution) -> list[Step]:
    """The steps that lead to the answer, without those that only test it."""
    return [step for step in solution.steps if step.kind != kinds.CHECK]


def step_after(statement: Expr, steps: Sequence[Step]) -> Step | None:
    """The step that follows this line, if it is one of the steps and not the last."""
    wanted, following = _wording(statement), None
    for step in reversed(steps):
        if _wording(step.statement) == wanted:
            return following
        following = step
    return None


def _wording(statement: Expr) -> list[tuple[str, str]]:
    """What two lines share when they differ only in `=` and `≈`, or in the word that joins their claims."""
    return [(write(head) if (head := head_of(each)) else "", write(body_of(each))) for each in claims_in(statement)]
