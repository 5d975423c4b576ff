"""The next move in a problem whose values only have to be put in and worked."""

from dataclasses import replace
from fractions import Fraction
from itertools import takewhile

from sympy import Expr

from stepsolver.caching import cached_property
from stepsolver.engine import Problem, Step, work
from stepsolver.expression import BLANK, Binds, Numeral, Run, is_run, substitute, symbols_in, unbracketed
from stepsolver.expression import operators as op
from stepsolver.expression.shapes import letters_in
from stepsolver.formula import Formula
from stepsolver.numbers import Rounding
from stepsolver.rendering import listing, say, write
from stepsolver.tutor import kinds
from stepsolver.tutor.asides import is_result, shortened
from stepsolver.tutor.digits import WIDEST_DRIFT, amount_of, amounts, as_decimal, figures_to_keep, is_coarse, is_within
from stepsolver.tutor.lines import Line
from stepsolver.tutor.moves import Move, move_for, putting_in
from stepsolver.tutor.route import Route, step_after
from stepsolver.tutor.statements import body_of, claims_in, head_of, is_in_digits

# An unlabelled line is taken for a part of the problem when its value is this near.
_NEAR = Fraction(1, 50)


class Part:
    """One formula of the problem, and the engine's steps for it. One that `is_assumed` is a default, as α = 0.05 is."""

    def __init__(self, problem: Problem, labels: set[Expr], steps: list[Step]) -> None:
        self.problem, self.labels, self.steps = problem, labels, steps
        self.name = problem.formula.subject or "the answer"
        self.result, self.is_assumed = body_of(steps[-1].statement), isinstance(problem.written, Numeral)

    @cached_property
    def amounts(self) -> list[Fraction]:
        return amounts(self.problem.substituted())

    def owns(self, statement: Expr) -> bool:
        if head := head_of(statement):
            return head in self.labels
        own = amounts(body_of(statement))
        return len(own) == len(self.amounts) and is_within(_NEAR, own, self.amounts)


class Arithmetic:
    def __init__(self, route: Route, lines: list[Line]) -> None:
        self.route, self.parts = route, _parts(route)
        problems = [part.problem for part in self.parts]
        givens = {name: value for each in problems for name, value in each.values.items() if not each.gives_rows(name)}
        self.values = givens | {label: part.result for part in self.parts[:-1] for label in part.labels}
        self.sources = {result: source for line in lines for result, source in line.sources.items()}
        claims = [each for line in lines for each in _calculations(line.statement)]
        self.statements = [meant for each in claims if (meant := self.as_meant(each)) is not None]

    def as_meant(self, statement: Expr) -> Expr | None:
        """The work is sound, so a line that is far from its label's value is about something else, or is misread."""
        head, value = head_of(statement), body_of(statement)
        part = next((part for part in reversed(self.parts) if head in part.labels), None)
        if part is None or letters_in(numbers := substitute(value, self.values)):
            return statement
        own = amounts(self.route.made_whole(numbers) if part is self.parts[-1] else numbers)
        if len(own) != len(part.amounts) or is_within(WIDEST_DRIFT, map(abs, own), map(abs, part.amounts)):
            return statement
        return value if is_in_digits(value) else None

    def next_move(self) -> Move:
        """Carry on the student's latest line, or else the first part that the answer is waiting for."""
        for latest in self.statements[-1:]:
            part = next((part for part in reversed(self.parts) if part.owns(latest)), None)
            if part and part is not self.parts[-1] and not self.is_found(part):
                return self.go_on(part)
            if not (part or is_in_digits(body_of(latest))) and (move := self.own_step(latest, None)):
                return move
        return self.go_on(self.parts[-1])

    def go_on(self, part: Part, *waiting: Part) -> Move:
        """Carry on from the last line of a part, or start it. Those that are `waiting` need it, the nearest first."""
        own = [place for place, statement in enumerate(self.statements) if part.owns(statement)]
        statement = self.statements[own[-1]] if own else part.steps[0].statement
        results = self.results(own[-1] + 1 if own else 0)
        assumed = []
        for letter in symbols_in(body_of(statement)):
            inner = next((each for each in self.parts if each not in (part, *waiting) and letter in each.labels), None)
            if inner and not (self.is_found(inner) or self.is_passed(inner, statement, results)):
                return self.go_on(inner, part, *waiting)
            if inner and inner.is_assumed:
                assumed.append(inner.steps[0].statement)
        if results and (move := self.with_results(part, statement, results)):
            return move
        step = step_after(statement, part.steps)
        move = move_for(step, statement) if step else self.own_step(statement, part)
        move = move or move_for(part.steps[1] if part.steps[1:] else part.steps[0], part.steps[0].statement)
        move = move.after(say("Take {}.", listing(assumed))) if assumed else move
        if own:
            return move if statement is self.statements[-1] else move.back_at(statement)
        move = (move.afresh() if self.statements else move).after(say("Start from {}.", statement))
        return move.after(say("You need {} before you can find {}.", part.name, waiting[0].name)) if waiting else move

    def is_found(self, part: Part) -> bool:
        """Whether the work has a value for an inner part. The checker says when it has one for the last."""
        values = (body_of(each) for each in self.statements if part.owns(each))
        is_worked = any(is_in_digits(value) or write(value) == write(part.result) for value in values)
        # Whoever writes 1.96 in a calculation has found the critical value.
        used = (*self.results(), *map(as_decimal, self.route.lookups.read))
        return part.is_assumed or is_worked or any(is_result(value, part.amounts[0]) for value in used)

    def is_passed(self, inner: Part, statement: Expr, results: list[Expr]) -> bool:
        """Whether a side calculation has the part within it, as a margin of error has the standard error."""
        if not results or letters_in(numbers := substitute(body_of(statement), self.values)):
            return False
        shorter = shortened(self.route.unrounded.carried(numbers), results)
        return not is_in_digits(shorter) and write(inner.result) not in write(shorter)

    def results(self, start: int = 0) -> list[Expr]:
        """What the side calculations come to. One with few digits is worth what it was worked from."""
        results = [body_of(each) for each in self.statements[start:] if self.is_aside(each)]
        for place, result in enumerate(results):
            if is_coarse(result) and not result.unit and (own := amount_of(self.sources.get(result, result))):
                results[place] = Numeral(result.digits, amount=own)
        return results

    def is_aside(self, statement: Expr) -> bool:
        """Whether a line ends a side calculation."""
        # A given such as r = 0.045/12 has to be worked out, and so may be one.
        is_given = isinstance(self.values.get(head_of(statement)), Numeral)
        is_known = is_given or any(part.owns(statement) for part in self.parts)
        return isinstance(body_of(statement), Numeral) and not is_known

    def with_results(self, part: Part, statement: Expr, results: list[Expr]) -> Move | None:
        """The line with the results of side calculations in place of what they worked out."""
        # Where a Σ is left, the engine's own lines have it written out.
        forms = [substitute(body_of(statement), self.values), *(body_of(step.statement) for step in part.steps)]
        numbers = next((form for form in forms if not letters_in(form)), part.result)
        shorter = shortened(self.route.unrounded.carried(numbers), results)
        if write(shorter) == write(numbers) or is_in_digits(shorter):
            return None
        place = say("Where does your result belong in {}?", statement)
        return Move(place, "Write the whole calculation with your result in it", _line(statement, shorter))

    def own_step(self, statement: Expr, part: Part | None) -> Move | None:
        """What the engine does next with a line that it would not have written itself."""
        value = body_of(statement)
        if letters := [letter for letter in symbols_in(value) if letter in letters_in(value)]:
            named = {head_of(each): body_of(each) for each in self.statements if self.is_aside(each)}
            numbers = substitute(value, named | self.values)
            return None if letters_in(numbers) else putting_in(letters, _line(statement, numbers))
        if not amounts(value):
            return None
        rounding = replace(self.route.rounding, carry="exact", final=None)
        whole = self.route.made_whole(value) if part is self.parts[-1] else value
        if whole is not value and is_in_digits(value):
            value = whole
        # The digits are taken as they stand where they come from a table, or are still to be rounded up or down.
        is_literal = whole is not value or self.route.is_by_table(value)
        numbers = value if is_literal else self.route.unrounded.carried(value)
        head = head_of(statement) or BLANK
        # Only a name can be defined by numbers alone, so a label such as χ² is put back afterwards.
        formula = Formula.defining(BLANK if head.args else head, numbers)
        _, *steps = work(Problem(formula), rounding).steps
        if part and len(steps) <= 1 and not (is_literal and steps):
            # Whatever digits have led here, the last line is the rounding of the true value.
            last = self.last_line(part)
            if not steps:
                return Move("So what is your answer?", f"State the answer, {self.route.precision}", last)
            return move_for(steps[0], statement)._replace(line=last)
        if len(steps) > 1 and not rounding.fractions and (figures := figures_to_keep(steps[0].changes)):
            steps[0] = work(Problem(formula), Rounding(sig=figures, mode=rounding.mode)).steps[1]
        if steps and head.args:
            line = steps[0].statement
            steps[0] = replace(steps[0], statement=line.with_operands([head, body_of(line)]))
        return move_for(steps[0], statement) if steps else None

    def last_line(self, part: Part) -> Expr:
        rounding = self.route.rounding
        exact = work(part.problem, replace(rounding, carry="exact")) if rounding.carry == "rounded" else part
        return exact.steps[-1].statement


def _parts(route: Route) -> list[Part]:
    problems = route.problem.parts()
    starts = [place for place, step in enumerate(route.steps) if step.kind == kinds.FORMULA]
    spans = zip(problems, starts, [*starts[1:], None], strict=True)
    return [Part(problem, route.labels[problem], route.steps[start:end]) for problem, start, end in spans]


def _calculations(statement: Expr) -> list[Expr]:
    """What a line works out, a label at a time, and without what it compares: the `z = 2` of `z = 2 > 1.96`."""
    claims = claims_in(statement)
    if len(set(map(head_of, claims))) == 1 and not is_run(body_of(claims[0]), Binds.RELATION):
        return [statement]
    found = []
    for claim in claims:
        if not is_run(claim, Binds.RELATION):
            found.append(claim)
        elif count := len(list(takewhile(op.EQUALITIES.__contains__, claim.operators))):
            head, value = claim.args[0], claim.args[count]
            found.append(Run(head, op.EQUALS, value) if letters_in(head) else value)
    return found


def _line(like: Expr, value: Expr) -> Expr:
    return Run(head, op.EQUALS, unbracketed(value)) if (head := head_of(like)) else unbracketed(value)
