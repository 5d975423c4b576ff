"""A `Report` on someone's working: the first wrong step, and why.

Beside it are the few judgements that a hint must share with a mark: whether digits show a value,
what a printed table gives, and where a linear system has its solution.
"""

from stepsolver.checker.link import Link
from stepsolver.checker.misconceptions import MISCONCEPTIONS, PRECISION, ROOT_LOST, Misconception, mistakes
from stepsolver.checker.numeric.digits import in_unit, shows
from stepsolver.checker.numeric.tables import table_values
from stepsolver.checker.report import Report
from stepsolver.checker.status import Status
from stepsolver.checker.symbolic.formulas import linear_solution
from stepsolver.checker.verdict import check

__all__ = [
    "MISCONCEPTIONS",
    "PRECISION",
    "ROOT_LOST",
    "Link",
    "Misconception",
    "Report",
    "Status",
    "check",
    "in_unit",
    "linear_solution",
    "mistakes",
    "shows",
    "table_values",
]
