"""Working held to an expression that was set to be simplified."""

from dataclasses import replace

from sympy import Expr

from stepsolver.checker.marking.chains import Chain
from stepsolver.checker.marking.walk import Walk
from stepsolver.checker.symbolic.sampling import are_identical, compare
from stepsolver.engine import solve
from stepsolver.expression import walk as parts_in
from stepsolver.expression.shapes import letters_in, size, terms
from stepsolver.formula import Formula

_MOST_CHAINS, _MOST_PARTS = 12, 30


def is_simplified(walk: Walk, expression: Expr) -> bool:
    """Judge the start of each chain that stands for the whole expression. True if the last is as short as can be."""
    letters = letters_in(expression)
    chains = [chain for chain in dict.fromkeys(walk.chains) if chain.sides and chain.sides[0].letters <= letters]
    compared = [
        (chain, found) for chain in chains[:_MOST_CHAINS] if (found := compare(expression, chain.sides[0].node))
    ]
    last_right = max((at for at, (_, found) in enumerate(compared) if found.finding.status.follows), default=-1)
    latest = None
    for place, (chain, found) in enumerate(compared):
        first = chain.sides[0]
        source = replace(first, node=expression, spelling=first.spelling._replace(expression=expression))
        if found.finding.status.follows:
            walk.linker.mark_identity(found, source, first)
            latest = chain
        elif (
            place > last_right
            and not _is_side_work(chain, expression)
            and not (latest and _is_short(latest, expression))
        ):
            if not any(link.span < first.member.span and not link.status.follows for link in walk.page.links):
                walk.linker.mark_false(found, source, first)
            return _is_short(chain, expression)
    return bool(latest and _is_short(latest, expression))


def _is_short(chain: Chain, expression: Expr) -> bool:
    return size(chain.sides[-1].node) <= size(solve(Formula(expression)).result)


def _is_side_work(chain: Chain, expression: Expr) -> bool:
    """Whether a chain works one part of the expression, or one of the products that it multiplies out to."""
    first, parts = chain.sides[0].node, list(parts_in(expression))[:_MOST_PARTS]
    if len(chain.sides) == 1:
        return False
    is_one_term = not terms(chain.sides[-1].node) and bool(terms(solve(Formula(expression)).result))
    return is_one_term or any(size(part) and are_identical(part, first) for part in parts)
