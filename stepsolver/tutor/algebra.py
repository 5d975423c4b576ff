"""The next move in rearranging, simplifying, or solving an equation, an inequality or a system."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, islice, product, takewhile

from sympy import Expr, Symbol

from stepsolver.checker import linear_solution
from stepsolver.engine import Step, solve
from stepsolver.engine.algebra.equation import mirrored
from stepsolver.engine.algebra.finishing import EVERY_VALUE
from stepsolver.engine.algebra.parts import joined
from stepsolver.engine.algebra.wording import continuing
from stepsolver.errors import StepsolverError
from stepsolver.expression import BLANK, Binds, Numeral, Run, is_run, numeral, substitute, symbols_in, uses
from stepsolver.expression import operators as op
from stepsolver.expression.functions import ABS
from stepsolver.expression.shapes import is_finished, letters_in, values_of
from stepsolver.formula import Formula
from stepsolver.rendering import Sentence, listing, say, write
from stepsolver.tutor import kinds
from stepsolver.tutor.digits import amount_of, amounts, as_decimal, stands_for
from stepsolver.tutor.lines import Line
from stepsolver.tutor.moves import BOTH_SIDES, COMPARE, Move, move_for, putting_in
from stepsolver.tutor.route import Route, step_after, working_of
from stepsolver.tutor.statements import body_of, claims_in, head_of, is_answer, is_equation, is_in_digits

_MOST_SYSTEMS_TRIED, _MOST_LINES_TRIED, _MOST_CASES = 30, 5, 8


def next_move(route: Route, lines: list[Line]) -> Move:
    """Carry on from the student's latest line that leads towards the answer, or else from the problem."""
    if lines and not route.solution.values and _is_comparison(lines[-1].statement):
        return _conclusion(route)
    lettered = [line.statement for line in lines if letters_in(line.statement)]
    if move := _side_move(route, lettered):
        return move
    own = _main_lines(route, lines)
    for count in range(len(own), 0, -1)[:_MOST_LINES_TRIED]:
        if move := _move_from(route, lines, own[:count]):
            is_latest = body_of(own[count - 1]) == body_of(lines[-1].statement)
            return move if is_latest else move.back_at(own[count - 1])
    if len(route.steps) == 1:
        return another_root(route, lines) or _conclusion(route)
    move = _opening(route, _next_step(route, route.steps[1], route.steps[0].statement))
    return move.afresh() if lines else move


def aimed_at(route: Route, above: list[Line], wrong: Expr) -> Move | None:
    """A wrong equation put right: as the step before the answer that has one of its sides, or as a substitution."""
    if head_of(wrong) is None or len(wrong.args) != 2 or (is_answer(wrong) and is_in_digits(body_of(wrong))):
        return None
    start = next(reversed(_main_lines(route, above)), route.steps[0].statement)
    filled = substitute(start, route.problem.unrounded())
    is_filling = filled != start and letters_in(filled) == letters_in(wrong)
    left, right = map(write, wrong.args)
    steps = _steps_from(route, filled if is_filling else start)[1:-1]
    lines = (step.statement for step in steps if step.kind != kinds.SWAP and len(claims_in(step.statement)) == 1)
    for line in takewhile(lambda line: not is_answer(line), lines):
        head, value = head_of(line), body_of(line)
        if head and letters_in(head) and write(head) in (left, right):
            if "." in left + right and is_finished(value) and (amount := amount_of(value)):
                value = as_decimal(amount) or value
            return Move("", BOTH_SIDES, wrong.with_operands([head, value] if write(head) == left else [value, head]))
    return Move("", COMPARE, filled) if is_filling else None


def another_root(route: Route, lines: list[Line]) -> Move | None:
    """The move for work that ends in some of the solutions, and has no other value."""
    roots, unknown = claims_in(route.steps[-1].statement), route.sought
    if unknown and len(roots) == 1:
        roots = tuple(Run(unknown, op.EQUALS, end) for end in values_of(body_of(roots[0])))
    if route.problem.values and len(route.answers) == 2 and route.rounds_alike([-route.answers[0]], route.answers[1:]):
        # In a formula, x = ±3 is most often a length or a speed. An equation on its own has both roots.
        roots = tuple(root for root in roots if all(value > 0 for value in amounts(body_of(root))))
    if not lines or len(roots) < 2 or any(head_of(root) != unknown for root in roots):
        return None
    claims = [each for line in lines for each in claims_in(line.statement) if head_of(each) == unknown]
    found = [end for each in claims for end in values_of(body_of(each))]
    missing = [root for root in roots if not any(_is_root(value, root) for value in found)]
    latest = claims_in(lines[-1].statement)
    if not missing or not all(any(_is_root(body_of(each), root) for root in roots) for each in latest):
        return None
    operation = "Each factor, and each sign of a square root, gives a solution of its own"
    if uses(route.steps[0].statement, ABS):
        operation = "What is inside the bars can have either sign"
    return Move("Where could the work have branched?", operation, missing[0], ("There is another solution.",))


def _main_lines(route: Route, lines: list[Line]) -> list[Expr]:
    """The lines that have an unknown and no letter from outside the problem, and claim no less than it does."""
    problem, statements = route.steps[0].statement, [line.statement for line in lines]
    if not is_run(problem, Binds.RELATION, Binds.LIST):
        statements = list(map(body_of, statements))
    elif head_of(problem):
        statements = list(filter(head_of, statements))
    else:
        statements = [each for each in statements if is_run(each, Binds.RELATION, Binds.LIST)]
    own = [each for each in statements if letters_in(each) & route.unknowns]
    return [each for each in own if all(letter.name in route.names for letter in letters_in(each))]


def _side_move(route: Route, statements: list[Expr]) -> Move | None:
    """Finish a side calculation such as `D = 25 − 12`, and then put its value into the line that wants it."""
    wanting = next((each for each in reversed(statements) if letters_in(each) & route.unknowns), BLANK)
    for latest in statements[-1:]:
        if latest is not wanting and not is_answer(latest) and (move := own_step(route, latest)):
            return move
    givens = route.problem.values.keys() - route.problem.inner.keys()
    letters = [each for each in symbols_in(wanting) if each in letters_in(wanting) - route.unknowns - givens]
    choices = product(*(_values_given(letter, statements) for letter in letters))
    cases = [dict(zip(letters, values, strict=True)) for values in islice(choices, _MOST_CASES)]
    if not (letters and cases):
        return None
    line = mirrored(wanting) if head_of(wanting) in letters and is_equation(wanting) else wanting
    move = putting_in(letters, joined([substitute(line, case) for case in cases], op.OR))
    return move if wanting is statements[-1] else move.back_at(wanting)


def _values_given(letter: Expr, statements: list[Expr]) -> list[Expr]:
    claims = (each for statement in statements for each in claims_in(statement) if head_of(each) == letter)
    return list(dict.fromkeys(value for each in claims if is_answer(each) for value in values_of(body_of(each))))


def _move_from(route: Route, lines: list[Line], own: list[Expr]) -> Move | None:
    """The move from the last of some lines. None where the engine can make nothing of it, or it is always true."""
    statement = own[-1]
    if step := step_after(statement, route.steps):
        return _next_step(route, step, statement)
    for start in _starts(route, own):
        if found := own_step(route, start):
            return found if start is statement else found.after(say("Take {} together.", listing(claims_in(start))))
    return (another_root(route, lines) or _conclusion(route)) if _steps_from(route, statement) else None


def _next_step(route: Route, step: Step, statement: Expr) -> Move:
    move, _ = _advance(step, statement, route.steps)
    return move._replace(line=route.lookups.put_into(move.line))


def _opening(route: Route, move: Move) -> Move:
    """The first move, after words that say what it is for."""
    formula, unknown = route.steps[0].statement, route.sought
    if route.steps[1].kind == kinds.SUBSTITUTE:
        return move.after(say("Start from {}.", formula))
    is_rearranging = len(letters_in(formula)) > 1 and len(claims_in(formula)) == 1 and unknown != head_of(formula)
    return move.after(say("Get {} on its own.", unknown)) if unknown and is_rearranging else move


def _advance(step: Step, statement: Expr, steps: list[Step]) -> tuple[Move, Step]:
    """The move, and the step that it reaches. Swapping the sides gets nobody unstuck, so it goes with the next."""
    following = (
        step_after(step.statement, steps) if step.kind == kinds.SWAP and len(claims_in(statement)) == 1 else None
    )
    if following is None:
        return move_for(step, statement), step
    move = move_for(following, statement)
    return move._replace(operation=Sentence("Swap the sides, then ", continuing(move.operation))), following


def _starts(route: Route, own: list[Expr]) -> Iterator[Expr]:
    """What to go on from: the latest line or, in a system, the newest equations that say all that it does."""
    given = claims_in(route.problem.formula.statement)
    is_system = len(given) > 1 and not uses(route.problem.formula.statement, op.OR)
    values = [value for each in route.solution.values for value in amounts(each)] if is_system else []
    letters = sorted(letters_in(*given), key=str)
    if not letters or len(values) != len(letters):
        yield from own[-1:]
        return
    solution = dict(zip(letters, values, strict=True))
    yield from (statement for statement in own[-1:] if len(letters_in(statement)) <= len(claims_in(statement)))
    claims = (each for statement in (*own[::-1], *given) for each in claims_in(statement))
    newest = dict.fromkeys(_unrounded(each, solution) for each in claims)
    equations = [each for each in newest if is_run(each, Binds.RELATION) and letters_in(each) <= solution.keys()]
    for system in islice(combinations(equations, len(solution)), _MOST_SYSTEMS_TRIED):
        if linear_solution(system) == solution:
            yield joined(system[::-1], op.COMMA)
            return


def _unrounded(claim: Expr, solution: dict[Symbol, Fraction]) -> Expr:
    """`y = 0.714` as `y = 5/7`, so that its rounding does not reach the other letters."""
    letter, number = head_of(claim), body_of(claim)
    is_rounded = letter in solution and stands_for(number, solution[letter]) and number.value != solution[letter]
    return Run(letter, op.EQUALS, numeral(solution[letter])) if is_rounded else claim


def own_step(route: Route, statement: Expr) -> Move | None:
    """What the engine does next with a line that it would not have written itself."""
    steps = _steps_from(route, statement)
    step = step_after(steps[0].statement, steps) if steps else None
    if step is None:
        return None
    move, step = _advance(step, statement, steps)
    last = route.steps[-1].statement
    # Whatever digits have led here, the last line is the rounding of the true values.
    is_decimal = isinstance(value := body_of(step.statement), Numeral) and "." in value.digits
    is_last = (step is steps[-1] or is_decimal) and amounts(route.solution.result) and _is_like(step.statement, last)
    return move._replace(line=last) if is_last and not route.is_by_table(value) else move


def _steps_from(route: Route, statement: Expr) -> list[Step]:
    letters = letters_in(statement)
    givens = {name: value for name, value in route.problem.unrounded().items() if name in letters}
    is_asked = route.unknown or (len(claims_in(statement)) == 1 and route.sought != route.problem.formula.subject)
    unknown = str(route.sought) if is_asked and route.sought in letters and len(letters) > 1 else None
    try:
        solution = solve(Formula(statement), givens, unknown=unknown, rounding=replace(route.rounding, carry="exact"))
    except StepsolverError:
        return []
    return [] if solution.result == EVERY_VALUE != route.solution.result else working_of(solution)


def _conclusion(route: Route) -> Move:
    """The last move, where no step leads on from the student's line."""
    last = route.steps[-1]
    if not route.solution.values:
        return Move("What does that tell you about the solutions?", "Say how many solutions that leaves", "No solution")
    if route.solution.result == EVERY_VALUE:
        return Move("When is this true?", "Say how many solutions that leaves", "Every value is a solution")
    if last.kind in kinds.KEEPING:
        return move_for(last, last.statement)
    return Move("Look again at what the problem asks for.", "State the answer", last.statement)


def _is_comparison(statement: Expr) -> bool:
    """Whether a line compares numbers, as one that finds a discriminant negative does."""
    return is_run(statement, Binds.RELATION) and not letters_in(statement)


def _is_root(value: Expr, root: Expr) -> bool:
    true = amount_of(body_of(root))
    return true is not None and (stands_for(value, true) or amount_of(value) == true)


def _is_like(own: Expr, last: Expr) -> bool:
    """Whether two lines give values to the same letters."""
    return [head_of(each) for each in claims_in(own)] == [head_of(each) for each in claims_in(last)] != [None]
