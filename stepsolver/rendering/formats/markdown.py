"""Maths goes between `$$`. A single `$` would clash with prices."""

from collections.abc import Sequence

from sympy import Expr

from stepsolver.rendering.escaping import as_markdown
from stepsolver.rendering.formats.latex import LatexFormat
from stepsolver.rendering.formats.text import TextFormat


class MarkdownFormat(LatexFormat):
    def escape(self, text: str) -> str:
        return as_markdown(text)

    def prose(self, text: str | Expr) -> str:
        return as_markdown(TextFormat(self.decimal_comma).prose(text))

    def heading(self, text: str) -> str:
        return f"### {text}"

    def working(self, lines: Sequence[tuple[Expr, str]]) -> str:
        return f"$$\n{self.aligned(lines)}\n$$"

    def table(self, rows: list[list[str]], numeric: bool) -> str:
        rows.insert(1, ["--:" if numeric else ":--"] * len(rows[0]))
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)


FORMAT = MarkdownFormat
