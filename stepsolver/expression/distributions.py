"""The operator table, continued: areas and critical values of the normal, t, chi-square and F distributions.

No name here is one that people give to a quantity, as they do `t_critical`, or spells a product, as R's `pt` does.
"""

from stepsolver.expression.functions import function
from stepsolver.expression.nodes import Call
from stepsolver.expression.operator import OPERATORS, Operator, Reach, Undo
from stepsolver.numbers import Rule, distributions

_AREA = "the area under the {curve} curve {side} {{0}}"
_POINT = "the point with an area of {{0}} {side} it under the {curve} curve"


def _rows(
    family: str, curve: str, degrees: int, *stems: str, reach: Reach | None = None, **aliases: str
) -> tuple[Operator, ...]:
    """The four rows of one distribution. Each also goes by SciPy's name for it, after any of the `stems`.

    `reach` is that of its critical values.
    """
    df = ("", ", with {1} df", ", with {1} and {2} df")[degrees]

    def row(kind: str, in_scipy: str, words: str, side: str, inverse: str) -> Operator:
        rule: Rule = getattr(distributions, f"{family}_{kind}")
        name, undone_by = f"{family}_{kind}", f"{family}_{inverse}"
        others = {f"{stem}_{end}" for stem in (family, *stems) for end in (kind, in_scipy)} - {name}
        others.update(aliases.get(kind, "").split())
        example = ", 5" * degrees
        undo = Undo(
            lambda *operands: Call(OPERATORS[undone_by], *operands),
            f"Find the point with this area {side} it" if words is _AREA else f"Find the area {side} this point",
            (f"{name}(x{example}) = y", f"x = {undone_by}(y{example})"),
            reach=reach if words is _POINT else None,
            bounds=f"An area under the {curve} curve lies between 0 and 1" if words is _AREA else "",
        )
        meaning = words.format(curve=curve, side=side) + df
        also = tuple(sorted(others))
        return function(name, rule, f"find {meaning}", arity=1 + degrees, aliases=also, undo=undo, meaning=meaning)

    return (
        row("cdf", "cdf", _AREA, "below", "inv"),
        row("tail", "sf", _AREA, "above", "tail_inv"),
        row("inv", "ppf", _POINT, "below", "cdf"),
        row("tail_inv", "isf", _POINT, "above", "tail"),
    )


NORMAL = _rows("normal", "normal", 0, "norm", cdf="pnorm normcdf", inv="qnorm invnorm")
T = _rows("t", "t", 1, inv="invt")
CHI_SQUARE = _rows(
    "chisq", "chi-square", 1, reach=Reach("A chi-square value is never negative"), cdf="pchisq", inv="qchisq"
)
F = _rows("f", "F", 2, reach=Reach("An F value is never negative"), inv="invf")

AREAS = frozenset(row for family in (NORMAL, T, CHI_SQUARE, F) for row in family[:2])
CRITICAL_VALUES = frozenset(row for family in (NORMAL, T, CHI_SQUARE, F) for row in family[2:])
