"""The operator table, continued: the functions of a whole column, other than Σ.

Their names end in `_of`, so that `max`, `count` and `median` stay free for quantities.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

import sympy

from stepsolver.expression.functions import function
from stepsolver.expression.operator import Operator, Rows, Summary
from stepsolver.numbers import Real, Rule, order
from stepsolver.numbers.real import total


def _summary(name: str, words: str, summarise: Callable[[Rows], Real | Rows], **more: Any) -> Operator:
    return function(name, Rule(sympy.Function(name)), words, kind=Summary, summarise=summarise, **more)


def _picking(name: str, what: str, picks: Callable[[Rows], list[int]]) -> Operator:
    def summarise(rows: Rows) -> Real:
        picked = [rows[row] for row in picks(rows)]
        return total(picked) / len(picked)

    return _summary(name, f"take the {what} of {{0}}", summarise, picks=picks, meaning=f"the {what} of {{0}}")


COUNT = _summary("count_of", "count the values of {0}", lambda rows: Fraction(len(rows)), meaning="the count of {0}")
RANK = _summary("rank_of", "rank {0}", order.ranks, meaning="the ranks of {0}")
LEAST = _picking("min_of", "least value", order.least)
GREATEST = _picking("max_of", "greatest value", order.greatest)
MEDIAN = _picking("median_of", "median", order.median)
MODE = _picking("mode_of", "mode", order.mode)
LOWER_QUARTILE = _picking("lower_quartile_of", "lower quartile", order.lower_quartile)
UPPER_QUARTILE = _picking("upper_quartile_of", "upper quartile", order.upper_quartile)
