"""Cells that hold people's own typing, where one odd cell must not cost the rest of the table."""

import csv
from collections import deque
from collections.abc import Iterator

# The last cell of a row whose quotation marks do not pair.
DAMAGED = "\0"


def forgiving_rows(lines: Iterator[str], delimiter: str) -> Iterator[list[str]]:
    """Where a row's quotation marks do not pair, it ends with its first line, and reading goes on from the next."""
    again: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(lines, ""):
            taken.append(line)
            yield line

    while True:
        try:
            for row in csv.reader(feed(), delimiter=delimiter, skipinitialspace=True, strict=True):
                taken.clear()
                yield row
            return
        except csv.Error:
            again.extendleft(reversed(taken[1:]))
            yield [*taken[0].split(delimiter), DAMAGED]
            taken.clear()
