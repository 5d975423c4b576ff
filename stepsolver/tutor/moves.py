"""One thing to do next, said at each of the three levels."""

from typing import NamedTuple

from sympy import Expr

from stepsolver.engine import Step
from stepsolver.expression import Numeral, is_call, unbracketed
from stepsolver.expression.columns import is_summary
from stepsolver.expression.functions import CEILING, FLOOR, TOTAL
from stepsolver.expression.shapes import letters_in, numbers_in
from stepsolver.rendering import Sentence, Table, listing, say, write
from stepsolver.tutor.digits import amounts, needs_hidden_digits
from stepsolver.tutor.statements import body_of, claims_in

_MOST_PLACES = 3
# For each kind of step: where to look, and what to do where the step's own reason would give a value away.
_WORDS = {
    kind: (place, operation)
    for kinds, place, operation in (
        ("add subtract", "Look for a term that is on the wrong side.", "Add or subtract the same on both sides"),
        ("divide divide-and-flip", "Look at what multiplies the unknown.", "Divide both sides by its coefficient"),
        ("multiply multiply-and-flip", "Look at the denominators.", "Multiply both sides to clear the fractions"),
        ("negate", "Look at the sign of the unknown.", "Change the sign of each side"),
        ("negate-and-flip", "Look at the sign of the unknown.", "Change each side's sign, and flip the inequality"),
        ("reduce", "Look at how the value is written.", "Write it as a decimal"),
        ("swap", "Look at which side the unknown is on.", "Swap the sides"),
        ("expand expand-and-collect", "Look at the brackets.", "Expand the brackets"),
        ("collect simplify gather", "Look for parts that belong together.", "Bring like parts together"),
        ("factor factor-out", "Can you write the sum as a product?", "Factor"),
        ("factor-denominators factor-fraction cancel", "Look at each fraction.", "Factor, and cancel what you can"),
        ("zero-product", "When can this product be zero?", "Set each factor to zero"),
        ("quadratic-formula quadratic-in-letters", "Look at the coefficients.", "Use the quadratic formula"),
        ("one-exponential", "Look at the powers.", "Write each term by way of the same power"),
        ("split", "Look at the ± sign.", "Take each sign in turn"),
        ("invert principal", "Look at the last thing that is done to the unknown.", "Undo it on both sides"),
        ("square cube", "Look at the root.", "Raise both sides to the power that undoes the root"),
        ("drop-bars", "Look at the bars.", "Give what is inside the bars either sign"),
        ("common-base equate-exponents take-logarithms", "Look at the powers.", "Write both sides with one base"),
        ("combine-logarithms equate-arguments", "Look at the logarithms.", "Combine the logarithms"),
        ("separate combine narrow", "Look at how the inequalities fit together.", "Take each inequality in turn"),
        ("keep keep-true", "Does every value that you found fit the problem?", "Test each value, and keep what fits"),
        ("keep-in-range", "Does every value that you found make sense here?", "Keep the value that is in range"),
        ("scale", "Compare the coefficients in the equations.", "Multiply so that one letter's coefficients match"),
        ("eliminate", "Compare the coefficients in the equations.", "Add or subtract equations to remove a letter"),
        ("put", "Look at the letter that stands alone.", "Put what one letter equals into another equation"),
        ("within", "Look for an equation that can be made simpler by itself.", "Simplify one equation by itself"),
        ("numeric", "No rearranging frees the unknown here.", "Try values, and narrow in on the answer"),
    )
    for kind in kinds.split()
}
_ANY_STEP = "What would bring this closer to the answer?", "Take the next step"
COMPARE = "Compare it with the formula"
BOTH_SIDES = "Check that the same was done to both sides, and the arithmetic on each"
_ON_BOTH_SIDES = frozenset({"add", "subtract", "divide", "divide-and-flip", "multiply", "multiply-and-flip"})


class Move(NamedTuple):
    """What each level says: `place`, `operation` (without its full stop), and `line` with its `tables`.

    Only the last may hold a new value. `lead` opens all three. `replaces` is the number of the student's line
    in whose place the line goes.
    """

    place: str
    operation: str
    line: Expr | str
    lead: tuple[str, ...] = ()
    replaces: int | None = None
    tables: tuple[Table, ...] = ()

    def after(self, sentence: str) -> "Move":
        return self._replace(lead=(sentence, *self.lead))


def move_for(step: Step, before: Expr) -> Move:
    """The engine's step, as advice to someone who has written the line before it."""
    if step.kind == "substitute" and any(is_summary(change.before) for change in step.changes):
        return _summarising(step)
    if step.kind == "substitute":
        return _substitution(step)
    if step.kind == "reduce" and step.changes:
        return _reduction(step, before)
    place, plain = _WORDS.get(step.kind, _ANY_STEP)
    reason = Sentence(step.description)
    details = [part for part in reason.parts if not isinstance(part, str)]
    if step.kind.startswith("multiply") and list(map(amounts, details)) == [[-1]]:
        return Move(*_WORDS[step.kind.replace("multiply", "negate")], step.statement)
    seen = {0, *(abs(number.amount) for number in numbers_in(before))}
    if (
        not reason
        or step.kind in ("keep", "keep-true")
        or any(abs(number.amount) not in seen for each in details for number in numbers_in(each))
    ):
        return Move(place, plain, step.statement)
    if step.kind in _ON_BOTH_SIDES and len(claims_in(before)) == 1 and details and write(details[0]) in write(before):
        place = say("Look at the {} in {}.", details[0], before)
    return Move(place, reason, step.statement)


def putting_in(letters: list[Expr], line: Expr) -> Move:
    operation = say(f"Put in the value{'s' * (len(letters) > 1)} of {{}}", listing(letters))
    return Move("Which values do you know?", operation if letters else "Put in the values", line)


def _substitution(step: Step) -> Move:
    """A letter whose own formula holds the unknown has no value to put in."""
    formulas = [change.before for change in step.changes if letters_in(change.after)]
    move = putting_in([change.before for change in step.changes if change.before not in formulas], step.statement)
    if not formulas:
        return move
    return move._replace(operation=say("{}, and the formula for {}", move.operation, listing(formulas)))


def _summarising(step: Step) -> Move:
    summaries = list(dict.fromkeys(change.before for change in step.changes if is_summary(change.before)))
    sums = [unbracketed(each.args[0]) for each in summaries if is_call(each, TOTAL)]
    if step.tables:
        operation = say("Make a table with {} for each row, and find the totals", listing(sums))
    elif sums:
        operation = say("Write out {} in full", listing(summaries))
    else:
        operation = say("Put the data in order, and read off {}", listing(summaries))
    return Move(say("What do the data give for {}?", listing(summaries)), operation, step.statement, tables=step.tables)


def _reduction(step: Step, before: Expr) -> Move:
    parts = list(dict.fromkeys(unbracketed(change.before) for change in step.changes))
    if isinstance(parts[0], Numeral):
        place = say("Look at how many digits {} has.", parts[0])
    elif is_call(parts[0], CEILING, FLOOR) and isinstance(parts[0].args[0], Numeral):
        place = say("What kind of number must the answer be?")
    elif write(parts[0]) == write(body_of(before)):
        place = say("What does {} come to?", parts[0])
    else:
        place = say("Look at {}.", listing(parts[:_MOST_PLACES] + ["the like"] * (len(parts) > _MOST_PLACES)))
    caution = ", using the unrounded values" * any(needs_hidden_digits(*change) for change in step.changes)
    return Move(place, Sentence(step.description, caution), step.statement)
