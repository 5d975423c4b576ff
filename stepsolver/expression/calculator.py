"""The operator table, continued: the distributions as a TI-84 spells them, with an area between two bounds."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from stepsolver.errors import DomainError, LimitError
from stepsolver.expression.functions import function
from stepsolver.expression.operator import Domain, Operator
from stepsolver.numbers import Real, Rule, distributions, estimate

_BETWEEN = "find the area under the {} curve between {{0}} and {{1}}"


def _area(family: str) -> Rule:
    cdf, tail = (getattr(distributions, f"{family}_{kind}") for kind in ("cdf", "tail"))

    def exact(lower: Real, upper: Real, *degrees: Real) -> Real:
        if lower > upper:
            raise DomainError("undefined", "The lower bound is above the upper one.", "Give the lower bound first.")
        # The two smaller areas lose no digits when one is taken from the other.
        rule, near, far = (tail, lower, upper) if estimate(upper) > -estimate(lower) else (cdf, upper, lower)
        whole: Real = rule(near, *degrees)
        try:
            beyond: Real = rule(far, *degrees)
        except LimitError as error:
            if error.code != "limit-exponent":
                raise
            # A bound such as 1E99 stands for infinity.
            beyond = Fraction(0)
        return whole - beyond

    return Rule(lambda lower, upper, *df: cdf.symbolic(upper, *df) - cdf.symbolic(lower, *df), exact=exact)


def _scaled(spelling: str, rule: Rule, arity: int, words: str, scale: Callable[..., Any]) -> Operator:
    """The row that takes a mean and a standard deviation too. `scale` is given the standard function first."""
    scaled = Rule(lambda *values: scale(rule.symbolic, *values), exact=lambda *values: scale(rule, *values))
    words += f", with mean {{{arity}}} and standard deviation {{{arity + 1}}}"
    spread = Domain(arity + 1, lambda sd: sd > 0, "undefined", "A standard deviation must be above 0.")
    return function(spelling, scaled, words, spread, arity=arity + 2, name=f"{spelling} with a mean")


_NORMAL = _area("normal")

function("normalcdf", _NORMAL, _BETWEEN.format("normal"), arity=2)
function("tcdf", _area("t"), _BETWEEN.format("t") + ", with {2} df", arity=3)
function("fcdf", _area("f"), _BETWEEN.format("F") + ", with {2} and {3} df", arity=4)
_scaled(
    "normalcdf",
    _NORMAL,
    2,
    _BETWEEN.format("normal"),
    lambda area, lower, upper, mean, sd: area((lower - mean) / sd, (upper - mean) / sd),
)
_scaled(
    "invnorm",
    distributions.normal_inv,
    1,
    "find the point with an area of {0} below it under the normal curve",
    lambda point, area, mean, sd: mean + point(area) * sd,
)
