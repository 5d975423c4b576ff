"""The rough intervals of a numeric search, against settled values."""

from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st
from sympy import Symbol

from stepsolver import Formula, StepsolverError
from stepsolver.expression import evaluate
from stepsolver.expression.operator import FUNCTIONS, Summary
from stepsolver.numbers import estimate
from stepsolver.numbers.real import quick_estimate

CALLS = [
    f"{name}({', '.join(['{0}', '{1}', '3', '4'][:arity])})"
    for (name, arity), row in FUNCTIONS.items()
    if name == row.names[0] and not isinstance(row, Summary)
]
SHAPES = ["({0} + {1})", "({0} - {1})", "({0})*({1})", "({0})/({1})", "({0})^({1})"] * 8 + CALLS
expressions = st.recursive(
    st.sampled_from(["x", "x", "x", "0", "1", "2", "0.1", "pi", "(x - x)", "(x/x)"]),
    lambda parts: st.builds(str.format, st.sampled_from(SHAPES), parts, parts),
    max_leaves=5,
)
points = st.sampled_from(["0", "1", "-1", "2", "-3", "0.1", "0.5", "-0.25", "1e-6", "30"]).map(Fraction)


def outcome(work):
    try:
        return work()
    except StepsolverError as error:
        return error.code


@given(expressions, points)
def test_a_quick_estimate_has_nine_good_digits_or_the_same_error(text, point):
    node = Formula(f"y = {text}", names=frozenset("x")).written

    def function(value):
        return evaluate(node, {Symbol("x"): value})

    settled, quick = outcome(lambda: estimate(function(point))), outcome(lambda: quick_estimate(function, point))
    if isinstance(settled, str) or isinstance(quick, str):
        assert settled == quick
    else:
        assert abs(quick - settled) <= abs(settled) / 10**9
