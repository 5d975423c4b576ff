"""The rows of a class's table, kept in a temporary database so that memory stays flat.

Reading them all first also gives their count, and finds a student's earlier parts wherever they stand.
"""

import pickle
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from stepsolver.data import DataTable, Row
from stepsolver.data.doubts import Doubtful, Unsaved
from stepsolver.data.table import folded
from stepsolver.data.typed import DAMAGED
from stepsolver.errors import StepsolverError, did_you_mean
from stepsolver.grading.tasks import label_in, number_in
from stepsolver.rendering import listing

# Each column that is looked for, by the names that it goes by.
COLUMNS = {
    "student": ("student", "name", "student name", "full name", "student id", "id", "username", "email"),
    "working": ("working", "work", "workings", "solution", "response", "submission", "answer", "text"),
    "variant": ("variant", "version"),
    "problem": ("problem", "question"),
    "part": ("part",),
}


class Submission(NamedTuple):
    """One piece of working. `fault` says why its row cannot be trusted, and `others` are the row's other cells."""

    row: int
    student: str
    variant: str
    problem: str
    working: str
    others: tuple[tuple[str, str], ...] = ()
    fault: str = ""


def submissions_in(table: DataTable, named: Mapping[str, str], labels: Sequence[str]) -> Iterator[Submission]:
    """`named` are columns that the teacher has named, and `labels` the worksheet's questions, if there is one."""
    if stray := next((role for role in named if role not in COLUMNS), None):
        hint = did_you_mean(stray, COLUMNS) or f"Name any of {listing(list(COLUMNS))}."
        raise StepsolverError("column", f"Grading has no use for a {stray} column.", hint)
    places = {role: _place(table, role, named) for role in (COLUMNS if labels else ("student", "working"))}
    # A form gives each student one row, with a column for each question.
    wide = {place: label for place, title in enumerate(table.header) if (label := label_in(title)) in labels}
    wide = wide if places.get("problem") is None and "working" not in named else {}
    needed = ["student", *["working"] * (not wide), *["variant"] * bool(labels)]
    for role in needed + ["problem"] * (len(labels) > 1 and not wide):
        if places[role] is None:
            table.place(role)
    workings = wide or {places["working"] or 0: ""}
    places.pop("working")
    used = {*places.values(), *workings}
    others = [(title, place) for place, title in enumerate(table.header) if place not in used]
    for row in table.rows():
        cells = {role: row.cells[place] for role, place in places.items() if place is not None}
        asked = f"{cells.get('problem', '')} {cells.get('part', '')}".strip()
        label = label_in(asked) or asked or (labels[0] if len(labels) == 1 else "")
        rest = tuple((title, row.cells[place].replace(DAMAGED, "")) for title, place in others)
        damage = _damage(row, table)
        whole = damage and table.delimiter.join(each for each in row.cells if each != DAMAGED)
        for place, heading in workings.items():
            working = whole or row.cells[place]
            fault = damage or _doubt(cells.values(), working)
            yield Submission(
                row.number, cells["student"], cells.get("variant", ""), heading or label, working, rest, fault
            )


def _place(table: DataTable, role: str, named: Mapping[str, str]) -> int | None:
    if role in named:
        return table.place(named[role])
    return next((place for name in COLUMNS[role] if (place := table.find(name)) is not None), None)


def _damage(row: Row, table: DataTable) -> str:
    if DAMAGED in row.cells:
        return "The quotation marks in this row do not pair, so its cells cannot be told apart."
    if table.delimiter and len(row.cells) > len(table.header):
        return "This row has more cells than the header, so its cells cannot be told apart."
    return ""


def _doubt(labels: Iterable[str], working: str) -> str:
    """A merged name or variant holds for each of its rows, but merged working may not be each student's own."""
    for cell in (*(label for label in labels if isinstance(label, Unsaved)), working):
        if isinstance(cell, Doubtful):
            error = cell.error()
            return f"{error.message} {error.hint}"
    return ""


class Pile:
    """Submissions in their order, on disk. SQLite deletes the file when it is closed."""

    def __init__(self, submissions: Iterable[Submission]) -> None:
        self.store = sqlite3.connect("", check_same_thread=False)
        try:
            self.store.execute("CREATE TABLE pile (whose, submission)")
            rows = ((_whose(each, each.problem), pickle.dumps(each)) for each in submissions)
            self.count = self.store.executemany("INSERT INTO pile VALUES (?, ?)", rows).rowcount
            self.store.execute("CREATE INDEX owners ON pile (whose)")
        except BaseException as error:
            self.close()
            if isinstance(error, sqlite3.OperationalError):
                raise StepsolverError("file", f"The rows cannot be kept in the temporary folder: {error}.") from None
            raise

    def __iter__(self) -> Iterator[Submission]:
        return (pickle.loads(data) for (data,) in self.store.execute("SELECT submission FROM pile ORDER BY rowid"))

    def working(self, like: Submission, label: str) -> str:
        """The same student's working for another question of the same variant: the last, if there are several."""
        query = "SELECT submission FROM pile WHERE whose = ? ORDER BY rowid DESC"
        found = like.student and self.store.execute(query, [_whose(like, label)]).fetchone()
        return pickle.loads(found[0]).working if found else ""

    def close(self) -> None:
        self.store.close()


def _whose(submission: Submission, label: str) -> str:
    return ascii((folded(submission.student), number_in(submission.variant), label))
