"""HTML for a site that typesets its own maths, as Moodle and Canvas do."""

import html
import re
from collections.abc import Sequence

from sympy import Expr

from stepsolver.rendering.formats.html import HtmlFormat
from stepsolver.rendering.formats.latex import LatexFormat


class MathJaxFormat(HtmlFormat):
    r"""An HTML fragment with its maths between `\(` and `\)`."""

    style = "latex"

    def escape(self, text: str) -> str:
        # MathJax does not look for a delimiter across elements, so someone's own \( or $$ stays text.
        return re.sub(r"[\\$]", r"<span>\g<0></span>", super().escape(text))

    def delimited(self, latex: str, brackets: str = "()") -> str:
        return rf"\{brackets[0]}{html.escape(latex, quote=False)}\{brackets[1]}"

    def inline(self, node: Expr) -> str:
        return self.delimited(self.maths(node))

    def working(self, lines: Sequence[tuple[Expr, str]]) -> str:
        if not any(remark for _, remark in lines):
            return self.paragraph(self.delimited(LatexFormat(self.decimal_comma).aligned(lines)))
        rows = [[self.inline(line), self.prose(remark)] for line, remark in lines]
        return "\n".join(self.paragraph(" &emsp; ".join(filter(None, row))) for row in rows)
