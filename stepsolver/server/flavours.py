"""Maths as each host wants it: the usual formats, and one for the MathJax of Moodle and Canvas."""

import html
from collections.abc import Sequence
from typing import Literal

from sympy import Expr

from stepsolver.rendering import TextFormat, format_named
from stepsolver.rendering.formats.html import HtmlFormat
from stepsolver.rendering.formats.latex import LatexFormat

Flavour = Literal["text", "markdown", "mathjax", "html"]


class MathJaxFormat(HtmlFormat):
    r"""An HTML fragment with its maths between `\(` and `\)`."""

    style = "latex"

    def escape(self, text: str) -> str:
        # MathJax does not look for a delimiter across elements, so someone's own `\(` stays text.
        return super().escape(text).replace("\\", "<span>\\</span>")

    def inline(self, node: Expr) -> str:
        return rf"\({html.escape(self.maths(node), quote=False)}\)"

    def working(self, lines: Sequence[tuple[Expr, str]]) -> str:
        aligned = LatexFormat(self.decimal_comma).aligned([(line, "") for line, _ in lines])
        if not any(remark for _, remark in lines):
            return self.paragraph(rf"\({html.escape(aligned, quote=False)}\)")
        rows = [[self.inline(line), self.prose(remark)] for line, remark in lines]
        return "\n".join(self.paragraph(" &emsp; ".join(filter(None, row))) for row in rows)


def format_for(flavour: str) -> TextFormat:
    return MathJaxFormat() if flavour == "mathjax" else format_named(flavour)
