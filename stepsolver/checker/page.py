"""The page being marked, and the marks made on it so far."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TypeVar

from sympy import Expr

from stepsolver.checker.link import Link
from stepsolver.checker.misconceptions import DIFFERENT_OPERATION, SIGN_LOST, Misconception
from stepsolver.checker.status import Status
from stepsolver.effort import if_affordable
from stepsolver.errors import Span
from stepsolver.expression import Numeral
from stepsolver.reading.working import Document
from stepsolver.rendering import Sentence, write
from stepsolver.rendering.escaping import as_ascii

Result = TypeVar("Result")

# Naming a mistake costs far more than finding it, and nobody reads past this many.
_MOST_EXPLAINED = 15
_WIDEST = 400
_OPPOSITES = {"+": "-", "-": "+", "−": "+", "–": "+", "÷": "×"}
_CLOSINGS = {"$$": "$$", "$": "$", "\\(": "\\)", "\\[": "\\]"}
_CLOSED = re.compile(r"\$\$.+?\$\$|(?<!\\)\$[^$]+\$|\\\(.*?\\\)|\\\[.*?\\\]")
_OPENING = re.compile(r"\$\$|(?<![\d\\])\$(?=[A-Za-z\\])|\\[(\[]")
# What comes after the wrong expression was worked from it, and is no part of the correction.
_LATER = re.compile(
    r"[\r\n\v\f\x85\u2028\u2029]|(?:[,;]| and) \w+ ?[=≈]|(?<!or \w )(?<!or \w)(?<![<>])[=≈~]|<br|&|\\approx|\\\\"
)


@dataclass
class Page:
    text: str
    document: Document
    links: list[Link] = field(default_factory=list)
    notes: dict[str, None] = field(default_factory=dict)
    unchecked: dict[str, None] = field(default_factory=dict)
    readings: set[str] = field(default_factory=set)
    errors: int = 0
    explained: int = 0
    leaves_out: bool = False

    def mark(self, status: Status, message: str, span: Span) -> None:
        self.links.append(Link(self.document.line_of(span[0]), status, message, span))

    def mark_wrong(
        self,
        message: str,
        span: Span,
        explain: Callable[[], Misconception | None] = lambda: None,
        before: Expr | None = None,
        expected: Expr | None = None,
    ) -> None:
        self.errors += 1
        row = self.explanation(explain)
        name, advice = (row.name, row.advice) if row else ("", "")
        message = Sentence(message, f" {advice}".rstrip())
        corrected = "" if expected is None else self.with_part(span, expected)
        line = self.document.line_of(span[0])
        self.links.append(Link(line, Status.WRONG, message, span, before, expected, corrected, name, advice))

    def explanation(self, explain: Callable[[], Misconception | None]) -> Misconception | None:
        self.explained += 1
        return self.if_worthwhile(explain)

    def if_worthwhile(self, work: Callable[[], Result]) -> Result | None:
        """Work that only helps to explain a mistake."""
        return if_affordable(work) if self.explained <= _MOST_EXPLAINED else None

    def mark_sign(self, message: str, term: Span, before: Expr, *, is_sum: bool) -> None:
        """Mark the sign that stands before a term or a divisor, where it should be its opposite."""
        signs = "-−–+" if is_sum else "÷"
        sign = re.search(rf"[{signs}](?=[^{signs}\d]*$)", self.text[max(0, term[0] - 20) : term[0]])
        start = term[0] - (len(sign.string) - sign.start() if sign else 0)
        self.mark_wrong(message, (start, term[1]), lambda: SIGN_LOST if is_sum else DIFFERENT_OPERATION, before)
        if sign:
            corrected = self.with_text((start, start + 1), _OPPOSITES[sign[0]])
            self.links[-1] = replace(self.links[-1], corrected=corrected)

    def note(self, span: Span, text: str) -> None:
        self.notes[self.placed(span, text)] = None

    def note_reading(self, span: Span, how: str) -> None:
        """Say how some text was read, the first time that it is read so."""
        if how and how not in self.readings:
            self.readings.add(how)
            self.note(span, f"{self.quote(span)} is read {how}.")

    def skip(self, span: Span, text: str) -> None:
        self.unchecked[self.placed(span, text)] = None

    def placed(self, span: Span, text: str) -> Sentence:
        return Sentence(f"Line {self.document.line_of(span[0])}: ", text)

    def line_named(self, span: Span, later: Span) -> str:
        """How a mark on a later span refers to this one."""
        is_before = not any(span[1] < link.span[0] and link.span[1] < later[0] for link in self.links[-2:])
        return "the line before" if is_before else f"line {self.document.line_of(span[0])}"

    def quote(self, span: Span) -> str:
        text = " ".join(self.text[span[0] : min(span[1], span[0] + 200)].split())
        return f"“{text[:60]}…”" if len(text) > 60 else f"“{text}”"

    def with_part(self, span: Span, part: Expr) -> str:
        """The line that holds the span, with this in its place."""
        before, after = self.around(span)
        line = before + self.text[span[0] : span[1]] + after
        text = write(part, "latex") if "\\" in line else as_ascii(write(part)) if line.isascii() else write(part)
        is_bare = isinstance(part, Numeral) and part.amount >= 0 and "/" not in part.digits
        if re.search(r"[-−+*×/^x]\s*$", before) and not is_bare:
            text = f"({text})"
        return self.with_text(span, text)

    def with_text(self, span: Span, text: str) -> str:
        line = text.join(self.around(span)).strip()
        # The cut may have taken the sign that closes the maths.
        unclosed = _OPENING.search(_CLOSED.sub("", line))
        return line + (_CLOSINGS[unclosed[0]] if unclosed else "")

    def around(self, span: Span) -> tuple[str, str]:
        start = self.document.line_starts[self.document.line_of(span[0]) - 1]
        after = self.text[span[1] : span[1] + _WIDEST]
        return self.text[max(start, span[0] - _WIDEST) : span[0]], _LATER.split(after)[0]
