"""One line without its LaTeX, Markdown and list marker."""

import re
from array import array
from collections.abc import Iterator
from typing import NamedTuple

from stepsolver.errors import LimitError
from stepsolver.reading.latex import Plain, plain

# Holds the place of markup until every character's place in the page is known.
_GONE = "\u200b"

_WRAPPERS = re.compile(
    r"\[/?(?:i?tex|latex|math)\]|\[/[biu]\]|\[[biu]\](?=.{0,300}\[/[biu]\])"
    r"|</?(?:p|b|i|u|em|strong|span|div|li|math|code) ?/?>|&nbsp;|`+|\ufeff"
    r"|^\s*>+ |#|<<[^<>]{0,200}>>|(?<=\d)/-(?!\S)|color\([a-z]+\)"
)
_BRACED = re.compile(r"\{\{\{([^\\]*?)\}\}\}")
_EMPHASIS = re.compile(r"(?<![\w)\]*}])(\*\*|__|\*(?=[A-Za-z]{3}))(?=[^\s*])(.{1,300}?)(?<=[^\s*])\1(?![\w(*])")
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
# Habits of typing, and their plain spellings.
_HABITS = (
    (r"(?<=[\d)] )xx(?= )|(?<= )@(?= [$€£]?\d)", "×"),
    (r"(?:(?<=[)}²³])|(?<=\^\d))\.(?=[(\[]|\\(?:left|frac|sqrt))", "×"),
    ("(?i:<br ?/?>)", "\n"),
    (r"(?<=\d) out of (?=\d)", "/"),
    ("~~", "≈"),
    (r"(?<=\d) choose (?=\d)", "C"),
    (r"\b(?:Rs\.? ?|USD |EUR |GBP |INR )(?=\d)", "$"),
    (r"(?<=\d)\.(?= (?:m?[Lg]|kg|[ck]?m|mol)\b)", ""),
    (r"(?<=\b[A-Za-z])\*(?= ?[=≈×·])", "′"),
    (r"(?<=\b[A-Z])\.(?=[A-Z]\b)|(?<=[A-Z]\.[A-Z])\.(?= ?=)", ""),
    (r"(?i:\bsqr?\.? r(?:oo)?t\b(?: of)?|\bsqroot\b|\bsqrt of\b)", "√"),
    (r"\b(?:i\.e|e\.g)\b\.?|»", ";"),
)
_HABIT = re.compile("|".join(f"({pattern})" for pattern, _ in _HABITS))
_COLOURED = re.compile(r"(color\([a-z]+\)\((?=[-+])|cancel\()([^()]*)\)")
_SPACES = re.compile(r"\s{2,}")
_MARKER = re.compile(
    rf"[\s{_GONE}]*(?:[•▪◦*] |(?i:step|line|part|q|question) ?\d+ ?[:.)]"
    rf"|\d{{1,2}}[.)](?=[\s{_GONE}]+[^\s{_GONE}=*/×+^]|[A-Za-z]{{2}})"
    rf"|\(?(?:[a-h]|i{{1,3}}|iv|v)\)(?= +[^\s=*/×+^])|[a-h]\.(?= )"
    rf"|\(\d{{1,2}}\)(?= +[\w$])|[-–](?= +[{_GONE}$]*[^\W\d]{{4}}))"
)


class Line(NamedTuple):
    """`marker` is the list marker that opened it, if one did."""

    plain: Plain
    marker: str


def clean_lines(source: str, offset: int) -> Iterator[Line]:
    """The lines in one line of the page, which starts at `offset`: LaTeX may break it into several."""
    source = source.translate(_NARROW)
    source = _HABIT.sub(lambda found: _HABITS[(found.lastindex or 1) - 1][1].rjust(len(found[0]), _GONE), source)
    if "{{{" in source and "\\" not in source:
        source = _BRACED.sub(lambda found: f"{_GONE * 3}{found[1]}{_GONE * 3}", source)
    if "#" in source:
        # Between #s is AsciiMath, which quotes its words.
        source = _COLOURED.sub(lambda found: f"{_GONE * len(found[1])}{found[2]}{_GONE}", source.replace('"', _GONE))
    source = _WRAPPERS.sub(lambda found: _GONE * len(found[0]), source)
    source = _EMPHASIS.sub(lambda found: f"{_GONE * len(found[1])}{found[2]}{_GONE * len(found[1])}", source)
    if source.lstrip().startswith("| ") and source.rstrip().endswith(" |"):
        source = source.replace(" |", " ;").replace("|", ";", 1)
    marker = _MARKER.match(source)
    if marker:
        source = _GONE * marker.end() + source[marker.end() :]
    try:
        text, places = plain(source)
    except LimitError:
        text, places = source, range(len(source))
    if text is source and _GONE not in text and not _SPACES.search(text):
        yield Line(Plain(text, range(offset, offset + len(text))), "")
        return
    start = 0
    for piece in text.split("\n"):
        chars = [(char, places[at]) for at, char in enumerate(piece, start) if char != _GONE]
        yield Line(
            _squeezed(chars, source, offset), marker[0].replace(_GONE, "").strip() if marker and not start else ""
        )
        start += len(piece) + 1


def _squeezed(chars: list[tuple[str, int]], source: str, offset: int) -> Plain:
    """The text with one space between words, or a tab where the writer left a gap between columns."""
    text = "".join([char for char, _ in chars])
    places = array("l", [offset + place for _, place in chars])
    for found in reversed(list(_SPACES.finditer(text))):
        start, end = found.span()
        is_gap = "\t" in found[0] or "   " in source[chars[start][1] : chars[end - 1][1] + 1]
        chars[start:end] = [("\t" if is_gap else " ", 0)]
        del places[start + 1 : end]
    return Plain("".join([char for char, _ in chars]), places)
