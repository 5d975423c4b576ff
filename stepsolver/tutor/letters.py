"""A problem put into the letters that the student has chosen, so that their lines are held to it."""

from dataclasses import replace

from sympy import Symbol

from stepsolver.engine import Givens, Problem
from stepsolver.expression import substitute, symbols_in
from stepsolver.expression.shapes import letters_in
from stepsolver.formula import Formula
from stepsolver.tutor.lines import Reading
from stepsolver.tutor.statements import is_claim


def own_letters(problem: Problem, page: list[Reading]) -> tuple[dict[Symbol, Symbol], int]:
    """The student's letter for each unknown that they have renamed, and the line that brings those letters in.

    A letter that has stood alone on one side, as in `u = x + 1`, means what it was said to.
    """
    if not (unknowns := problem.missing()):
        return {}, 0
    last_used = {letter: number for _, number, sides in page for letter in letters_in(*filter(None, sides))}
    known = {symbol for part in problem.problems() for symbol in part.formula.symbols}
    for _, number, read in page:
        sides = list(filter(None, read))
        letters = letters_in(*sides)
        new = letters.difference(known, sides)
        dropped = [unknown for unknown in unknowns if last_used.get(unknown, 0) < number]
        # Several new letters can be told apart only by their order, which needs a line of nothing else.
        is_renaming = len(new) == len(dropped) and (len(new) == 1 or new == letters)
        if new and is_renaming and (len(sides) > 1 or not is_claim(problem.formula.statement)):
            in_order = dict.fromkeys(letter for side in sides for letter in symbols_in(side) if letter in new)
            return dict(zip(dropped, in_order, strict=True)), number
        known |= letters
    return {}, 0


def relettered(problem: Problem, givens: Givens | None, own: dict[Symbol, Symbol]) -> tuple[Formula, Givens | None]:
    formula, statement, parts = problem.formula, problem.formula.statement, [problem]
    if any(part.missing() for part in problem.inner.values()):
        # An inner formula knows the unknown only by its old letter, so it is written out.
        statement, givens, parts = substitute(statement, problem.unrounded()), None, problem.problems()
    quantities = (replace(it, symbol=own.get(it.symbol, it.symbol)) for part in parts for it in part.formula.quantities)
    return replace(formula, source=substitute(statement, own), quantities=tuple(quantities), requires=()), givens
