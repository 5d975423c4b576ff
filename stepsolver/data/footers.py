"""Rows at the foot of a table that sum up the others, and would spoil any result that took them for data."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from stepsolver.advice import Advice, Setting
from stepsolver.errors import StepsolverError
from stepsolver.numbers import figures_in, places_in, unscale, value_of

# How many rows a foot may have: totals, means and standard deviations.
FOOT_ROWS = 3
# These labels are sought in every row, so they are few. The others are sought only at the foot.
SUBTOTALS = frozenset({"total", "totals", "subtotal", "grand total", "sum", "mean", "average"})
_SUMMARY = re.compile(
    r"[σ∑]\W*[a-z]?\d?\W*$|[xy](?:\u0304|-?bar)$|ȳ$|(?:.*[\W_])?"
    r"(?:(?:sub)?totals?|sums?|means?|averages?|avg|overall|medians?|variance|minimum|maximum"
    r"|s\.?d|std|st\.? ?dev|std ?dev|standard deviation"
    r"|(?:ins)?gesamt|summe|mittelwert|durchschnitt|somme|moyenne|suma|promedio|totale|totaal|gemiddelde"
    r"|итого|всего|合计|合計|平均)(?![^\W_])"
)
# With fewer rows above it, a row is their sum too easily: 1, 2, 3.
_FEWEST_ABOVE = 3
# A row of data seldom meets the means in this many figures.
_TELLING = 5


class FootRow(NamedTuple):
    """`digits` are those of the columns in use, empty where missing. `cells` are the whole row's text."""

    number: int
    digits: Sequence[str]
    cells: Sequence[str]

    @property
    def start(self) -> int:
        """The place of the first cell that is not blank."""
        return next((place for place, cell in enumerate(self.cells) if cell), 0)


def label_error(number: int, label: str) -> StepsolverError:
    return _summary_error(number, f"starts with “{' '.join(label[:60].split())}”", "rename it")


def check_foot(
    rows: Sequence[FootRow], totals: Sequence[Fraction], counts: Sequence[int], is_listed: bool
) -> list[str]:
    """Refuse a summary among a table's last rows, and give a note on one that may be only a coincidence.

    `totals` and `counts` are those of each whole column. Where the caller has listed the values, as in a
    mapping, numbers alone are no reason to refuse one.
    """
    notes = []
    for above, row in reversed(list(pairwise(rows))):
        if _SUMMARY.match((label := row.cells[row.start]).lower()):
            raise label_error(row.number, label)
        totals = [total - value_of(cell or "0") for total, cell in zip(totals, row.digits, strict=True)]
        counts = [count - bool(cell) for count, cell in zip(counts, row.digits, strict=True)]
        lacks_label = row.start > above.start
        if not all(row.digits) or min(counts, default=0) < _FEWEST_ABOVE - lacks_label:
            continue
        is_suspect = lacks_label or row is rows[-1]
        means = [total / count for total, count in zip(totals, counts, strict=True)]
        if (is_suspect or len(totals) > 1) and any(totals) and all(map(_shows, row.digits, totals)):
            held, is_telling = "totals", sum(counts) > _FEWEST_ABOVE
        elif is_suspect and all(map(_shows, row.digits, means)):
            held, is_telling = "means", len(means) > 1 and list(map(value_of, row.digits)) == means
        else:
            continue
        is_telling |= sum(figures_in(cell) for cell in row.digits if "/" not in cell) >= _TELLING
        if lacks_label or (is_telling and not is_listed):
            raise _summary_error(row.number, f"holds the {held} of the rows above it", "move it to the top")
        notes.append(f"Row {row.number} matches the {held} of the rows above it. It is counted as data.")
    return notes


def _summary_error(number: int, sign: str, remedy: str) -> StepsolverError:
    message = f"Row {number} {sign}, so it seems to sum up the others."
    hint = Advice(f"Delete the row. If it is data, {remedy} or give {{}}.", Setting("all_rows", True, "layout"))
    return StepsolverError("summary-row", message, hint)


def _shows(digits: str, value: Fraction) -> bool:
    return 2 * abs(value_of(digits) - value) <= (0 if "/" in digits else unscale(1, places_in(digits)))
