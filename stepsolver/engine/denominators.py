"""Adding fractions as by hand: 1/6 + 1/3 = 1/6 + 2/6 = 3/6 = 1/2."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from sympy import Expr

from stepsolver.engine.plan import Plan, Term
from stepsolver.engine.solution import Change, Step
from stepsolver.expression import (
    BLANK,
    Binds,
    Call,
    Numeral,
    Operation,
    Run,
    is_call,
    is_run,
    rebuilt,
    unbracketed,
    walk,
)
from stepsolver.expression import operators as op
from stepsolver.rendering import write

_FRACTION = re.compile(r"(-?[0-9]{1,6})(?:/([1-9][0-9]{0,5}))?")
# Past these, the sum is one for a calculator, and the line would teach nothing.
_LARGEST_DENOMINATOR, _LONGEST_LINE = 1000, 200


def keep_like_fractions(plan: Plan) -> None:
    """Leave the 2/4 of 1/4 + 2/4 written out, since it would be cancelled only to be put back."""
    for total in (_unwrapped(task) for task in plan.tasks if not task.needs_digits):
        lowest = [each.shown and _fraction(each.shown) for each in total.operands]
        if not (is_run(total.node, Binds.SUM) and all(lowest)):
            continue
        common = math.lcm(*(below for _, below in filter(None, lowest)))
        denominators = list(map(_written_denominator, total.operands))
        for each, below in zip(total.operands, denominators, strict=True):
            if below > 1 and (common % below == 0 or len(set(denominators)) == 1):
                each.shown = None


def _unwrapped(term: Term) -> Term:
    """What a bracket or a minus holds, which is worked in the same round as they are."""
    return _unwrapped(term.operands[0]) if term.operands and is_call(term.node, op.NEGATE, *op.BRACKETS) else term


def _written_denominator(term: Term) -> int:
    """That of a quotient of whole numbers, before it is cancelled. Anything else has 1."""
    quotient = _unwrapped(term)
    numbers = [each.shown for each in quotient.operands]
    found = is_call(quotient.node, op.OVER) and all(numbers) and _fraction(Call(op.OVER, *numbers))
    return found[1] if found else 1


def with_common_denominators(steps: Sequence[Step]) -> Iterator[Step]:
    """The steps, with the lines that lead up to each sum of fractions."""
    for previous, step in zip([None, *steps], steps, strict=False):
        if previous and step.kind == "reduce" and len(step.line) <= _LONGEST_LINE:
            yield from _in_stages(previous.statement, step)
        else:
            yield step


def _in_stages(line: Expr, step: Step) -> Iterator[Step]:
    line = line if is_run(line, Binds.RELATION, Binds.LIST) else Run(BLANK, op.EQUALS, line)
    done = [change.before for change in step.changes]
    for kind, rewrite in (("common-denominator", _over_one_denominator), ("add-numerators", _uncancelled)):
        changes = {write(part): new for each in done for part in walk(each) if (new := rewrite(part)) is not None}
        if changes and write(rewritten := _replaced(line, changes)) not in (write(line), step.line):
            line, done = rewritten, [_replaced(each, changes) for each in done]
            yield Step(line, kind)
    yield replace(step, changes=tuple(map(Change, done, (change.after for change in step.changes))))


def _over_one_denominator(node: Expr) -> Expr | None:
    if not (terms := _scaled_terms(node)):
        return None
    return node.with_operands([Numeral(f"{above}/{below}") for above, below in terms])


def _uncancelled(node: Expr) -> Expr | None:
    """The sum as one fraction, where that is not yet in lowest terms."""
    if not (terms := _scaled_terms(node)):
        return None
    signs = (-1 if sign is op.MINUS else 1 for sign in (op.PLUS, *node.operators))
    above, below = sum(sign * above for sign, (above, _) in zip(signs, terms, strict=True)), terms[0][1]
    return Call(op.OVER, Numeral(str(above)), Numeral(str(below))) if above and math.gcd(above, below) > 1 else None


def _scaled_terms(node: Expr) -> list[tuple[int, int]]:
    """The terms of a sum of fractions, over their least common denominator. Anything else has none."""
    if not is_run(node, Binds.SUM) or op.PLUS_MINUS in node.operators:
        return []
    terms = list(filter(None, map(_fraction, node.args)))
    common = math.lcm(*(below for _, below in terms))
    if len(terms) < len(node.args) or not 1 < common <= _LARGEST_DENOMINATOR:
        return []
    return [(above * common // below, common) for above, below in terms]


def _fraction(node: Expr) -> tuple[int, int] | None:
    """The numerator and denominator of a whole number or a fraction, as they are written."""
    node = unbracketed(node)
    numbers = node.args if is_call(node, op.OVER) else (node,)
    text = "/".join(each.digits + each.unit if isinstance(each, Numeral) else "?" for each in numbers)
    found = _FRACTION.fullmatch(text)
    return (int(found[1]), int(found[2] or 1)) if found else None


def _replaced(node: Expr, changes: Mapping[str, Expr]) -> Expr:
    """Parts go by their text, since the 1/2 that is a quotient on one line is a numeral on the next."""
    if not isinstance(node, Operation):
        return node
    new = changes.get(write(node)) if _scaled_terms(node) else None
    return new or rebuilt(node, [_replaced(operand, changes) for operand in node.args])
