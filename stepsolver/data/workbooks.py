"""The sheets of an xlsx workbook, as rows of what their cells show."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from decimal import Decimal
from itertools import islice
from typing import IO, Any
from zipfile import ZipFile

from stepsolver.data.doubts import Dated, Merged, Unsaved
from stepsolver.errors import StepsolverError, did_you_mean
from stepsolver.extras import library

SAVE_AGAIN = "Save it as CSV UTF-8 or as xlsx."

_ROWS_AT_ONCE = 2_000
_READERS = r"openpyxl\.(reader|styles|packaging|worksheet\.(_reader|header_footer))"
_LOOKS_ELSEWHERE = re.compile(r"\b[A-Z]{1,3}\$?[0-9]+\b(?!\()|\(\)|\[")
# In a number format: quoted text, a bracketed code, and a character that is escaped, a spacer or a filler.
_LITERAL = re.compile(r'"[^"]*"|\[[^\[\]]*\]|[\\_*].')

Cells = list[object]
# By the row where each merge starts: its first column and its last row.
Merges = Mapping[int, list[tuple[int, int]]]


def open_sheets(file: IO[bytes], name: str | None, as_typed: bool, stack: ExitStack) -> dict[str, Iterator[Cells]]:
    """The rows of the sheet with this name, or else of each visible one, by its title."""
    load, etree = library("openpyxl").load_workbook, library("lxml.etree")
    # openpyxl warns of styles and extensions that are not used here. The filter stays, because taking it off
    # again would race with other threads.
    warnings.filterwarnings("ignore", category=UserWarning, module=_READERS)
    with _errors():
        book = stack.enter_context(closing(load(file, read_only=True, data_only=True)))
    if name is None:
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"] or book.worksheets
    else:
        sheets = [sheet for sheet in book.worksheets if sheet.title.casefold() == name.casefold()]
    if not sheets:
        hint = did_you_mean(str(name), book.sheetnames) or f"The sheets are {', '.join(book.sheetnames)}."
        raise StepsolverError("sheet", f"There is no sheet of cells named {name}.", hint)
    with _errors():
        surveys = [_survey(sheet, etree) for sheet in sheets]
        # openpyxl gives a formula or its value, never both, so a sheet with formulas is read twice.
        if any(has_formulas for _, has_formulas in surveys):
            entries = stack.enter_context(closing(load(file, read_only=True)))
        is_stale = _awaits_calculation(file)

    def rows(sheet: Any, merges: Merges, has_formulas: bool) -> Iterator[Cells]:
        if not has_formulas:
            return _filled_down((list(map(_shown, row)) for row in _cells(sheet)), merges)
        pairs = map(zip, _cells(sheet), _cells(entries[sheet.title]))
        return _filled_down(([_result(*pair, as_typed, is_stale) for pair in row] for row in pairs), merges)

    return {sheet.title: _guarded(rows(sheet, *survey)) for sheet, survey in zip(sheets, surveys, strict=True)}


def _survey(sheet: Any, etree: Any) -> tuple[Merges, bool]:
    """The merges of a sheet, and whether it has formulas. openpyxl tells of merges only with every cell in memory."""
    merges, has_formulas = defaultdict(list), False
    with sheet._get_source() as xml:
        for _, element in etree.iterparse(xml, tag=("{*}row", "{*}f", "{*}mergeCell"), resolve_entities=False):
            has_formulas |= element.tag.endswith("}f")
            if element.tag.endswith("}mergeCell"):
                left, top, _, bottom = library("openpyxl.utils").range_boundaries(element.get("ref"))
                merges[top].append((left, bottom))
            element.clear()
            if element.getprevious() is not None:
                del element.getparent()[0]
    return merges, has_formulas


def _awaits_calculation(file: IO[bytes]) -> bool:
    """Whether a program wrote the workbook without working its formulas out. openpyxl says so of every workbook."""
    with ZipFile(file) as archive:
        books = (archive.read(name) for name in archive.namelist() if name.endswith("workbook.xml"))
        return any(re.search(rb'fullCalcOnLoad="(1|true)"', book) for book in books)


def _cells(sheet: Any) -> Iterable[Iterable[Any]]:
    # Some programs record a wrong size for the sheet, which would cut it short.
    sheet.reset_dimensions()
    return sheet.iter_rows()


def _shown(cell: Any) -> object:
    """A cell as it was typed: a spreadsheet keeps 15 digits, and stores 17.7% as 0.177."""
    if cell.data_type == "d" and cell.value is not None:
        return Dated.at(cell.coordinate, str(cell.value))
    if type(cell.value) not in (int, float):
        return cell.value
    typed = Decimal(f"{cell.value:.15g}" if isinstance(cell.value, float) else cell.value)
    style = cell.number_format
    return f"{typed.scaleb(2):f}%" if "%" in style and "%" in _LITERAL.sub("", style) else typed


def _result(cell: Any, entry: Any, as_typed: bool, is_stale: bool) -> object:
    """What a cell shows, where `entry` is the same cell with any formula in place of its value."""
    if entry.data_type != "f":
        return _shown(cell)
    formula = entry.value if isinstance(entry.value, str) else getattr(entry.value, "text", "=")
    # Empty text is saved with the type "str". XlsxWriter saves 0 for every formula.
    is_unsaved = (cell.value is None and cell.data_type != "str") or (is_stale and cell.value == 0)
    # A spreadsheet takes working that starts with = for a formula. One that uses other cells is meant as one,
    # unless it goes on to another step, which no spreadsheet has worked out.
    if as_typed and (not _LOOKS_ELSEWHERE.search(formula) or (is_unsaved and _has_steps(formula))):
        return formula
    return Unsaved.at(entry.coordinate, formula) if is_unsaved else _shown(cell)


def _has_steps(formula: str) -> bool:
    return "=" in re.sub(r"\(.*\)", "", formula[1:]) or "\n" in formula


def _filled_down(rows: Iterable[Cells], merges: Merges) -> Iterator[Cells]:
    """Repeat a merged cell in each of its rows that holds anything else. Sideways it is a title, and stays single."""
    letter = library("openpyxl.utils").get_column_letter
    reaching: list[tuple[int, int, object]] = []
    for number, row in enumerate(rows, 1):
        reaching = [merge for merge in reaching if merge[1] >= number]
        for column, _, value in reaching if any(cell is not None for cell in row) else ():
            row += [None] * (column - len(row))
            if row[column - 1] is None:
                place = f"{letter(column)}{number}"
                row[column - 1] = value if isinstance(value, Unsaved) else Merged.at(place, str(value).strip())
        for column, bottom in merges.get(number, ()):
            if column <= len(row) and row[column - 1] is not None:
                reaching.append((column, bottom, row[column - 1]))
        yield row


def _guarded(rows: Iterator[Cells]) -> Iterator[Cells]:
    while True:
        with _errors():
            block = list(islice(rows, _ROWS_AT_ONCE))
        if not block:
            return
        yield from block


@contextmanager
def _errors() -> Iterator[None]:
    """A damaged workbook raises whatever its zip or XML reader does."""
    try:
        yield
    except Exception as error:
        raise StepsolverError("table", f"This file cannot be read as xlsx: {error}.", SAVE_AGAIN) from None
