"""LaTeX to the plain notation of the grammar, remembering where each character came from."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from stepsolver import limits
from stepsolver.errors import Span
from stepsolver.expression.names import ACCENTS, GREEK


def _table(rows: dict[str, str]) -> dict[str, str]:
    return {command: plain for plain, commands in rows.items() for command in commands.split()}


# These stand between their arguments. Outside braces, the fraction slash still divides.
_INFIXES = {"over": "⁄", "choose": "‸"}
_SIGNS = (
    GREEK
    | _INFIXES
    | _table(
        {
            "×": "times cdot ast bullet",
            "÷": "div",
            "±": "pm",
            "≈": "approx simeq cong sim thickapprox doteq approxeq",
            "≠": "ne neq",
            "≤": "le leq leqslant",
            "≥": "ge geq geqslant",
            "<": "lt",
            ">": "gt",
            "⇒": "Rightarrow implies Longrightarrow rightarrow to longrightarrow iff Leftrightarrow therefore",
            "|": "vert lvert rvert mid |",
            "⌊": "lfloor",
            "⌋": "rfloor",
            "⌈": "lceil",
            "⌉": "rceil",
            "{": "{ lbrace",
            "}": "} rbrace",
            "[": "lbrack",
            "]": "rbrack",
            "°": "circ degree",
            "′": "prime",
            "…": "ldots dots cdots",
            "∩": "cap",
            "∪": "cup",
            "∞": "infty",
            "ε": "varepsilon",
            "φ": "varphi",
            "Σ": "Sigma",
            "\n": "\\ newline cr",
            " ": ", ; : > space enspace thinspace ( ) [ ]",
            "\t": "quad qquad",
            "": "! big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr displaystyle textstyle limits nonumber notag "
            "rm bf it large Large small hline",
        }
    )
)
# In a template, a digit stands for that argument.
_TEMPLATES = _table(
    {
        "⁅⁅1⁆/⁅2⁆⁆": "frac dfrac tfrac cfrac",
        " binom⁅1; 2⁆": "binom dbinom tbinom",
        " 1 ": "text textrm textbf textit textsf textnormal mbox",
        " 1": "operatorname",
        "1": "mathrm mathbf mathit mathsf mathbb mathcal boldsymbol bm bold boxed fbox underline cancel bcancel",
        "2": "textcolor",
    }
)
_ACCENTS = _table({ACCENTS["bar"]: "bar overline", ACCENTS["hat"]: "hat widehat"})
_DROPPED = frozenset({"begin", "end", "color", "label", "tag", "hspace", "vspace", "phantom"})

_COMMAND = re.compile(r"\\([A-Za-z]+|.?)", re.DOTALL)
_ORDINARY = re.compile(r"[^\\{}^_&~]+")
_LOOKS_LIKE_LATEX = re.compile(r"\\|&\s*[=≈<>]|=\s*&|[\^_]\{|\{,\}|^\s*\$.*\$\s*$", re.DOTALL)
_PRESCRIPT = re.compile(
    r"(?:(?:\{(?:\s|\\,)*\}|(?<![\w)}]))[\^_]\{?(?P<total>\d+)\}?|\{(?:\s|\\,|\{\})*[\^_]\{?(?P<braced>\d+)\}?\})"
    r"\s*(?P<brace>\{)?(?:\\\w+\{)?(?P<letter>[CP])\}?_(?:\{(?P<chosen>\d+)\}|(?P<bare>\d+))(?(brace)\}?)"
)
_COUNTS_BELOW = re.compile(r"(?<=\bC)_\{(\d+), ?(\d+)\}")
_BARE_NUMBER = re.compile(r" *\d+(?:\.\d+)?")
_COLUMN = re.compile("& ?&")
_DEGREE = re.compile(r"\^\s*(?:\\circ|\{\s*(?:\\circ|o)\s*\})")
_PRIME = re.compile(r"\^\s*(?:\\prime|\{\s*\\prime\s*\})")

Chars = list[tuple[str, int]]


class Plain(NamedTuple):
    """Plain text, and for each of its characters the place in the source that it came from."""

    text: str
    places: Sequence[int]

    def source_span(self, span: Span) -> Span:
        inside = self.places[span[0] : max(span[1], span[0] + 1)]
        if not inside:
            end = max(self.places, default=-1) + 1
            return end, end + 1
        return min(inside), max(inside) + 1


def plain(source: str) -> Plain:
    """The text without its LaTeX. A line break in the LaTeX becomes a newline."""
    if not _LOOKS_LIKE_LATEX.search(source):
        return Plain(source, range(len(source)))
    chars = _Converter(source).until_end()
    return Plain("".join([char for char, _ in chars]), [place for _, place in chars])


class _Converter:
    def __init__(self, source: str) -> None:
        self.source, self.at, self.depth = source, 0, 0

    def until_end(self, closer: str = "") -> Chars:
        chars: Chars = []
        while self.at < len(self.source) and self.source[self.at] != closer:
            if closer != "]" and (run := _ORDINARY.match(self.source, self.at)):
                chars += zip(run[0].replace("$", " "), range(*run.span()), strict=True)
                self.at = run.end()
            else:
                chars += self.item()
        return chars

    def item(self) -> Chars:
        start, char = self.at, self.source[self.at]
        self.depth += 1
        limits.NESTING.check(self.depth // 2)
        try:
            if char == "\\":
                return self.command()
            if found := self.take(_PRESCRIPT):
                return self.made("".join(found.groups("")).replace("{", ""), start)
            if found := self.take(_COUNTS_BELOW):
                return self.made(f"({found[1]}; {found[2]})", start)
            if self.take(_DEGREE) or self.take(_PRIME):
                return self.made("′" if "prime" in self.source[start : self.at] else "°", start)
            if char == "{":
                return self.group()
            if self.take(_COLUMN):
                return self.made("\t", start)
            self.at += 1
            if char == "_" and self.source.startswith(("{", "\\"), self.at):
                subscript = [pair for pair in self.argument() if pair[0] not in " ⁅⁆{}"]
                return [("_", start), ("{", start), *subscript, ("}", self.at - 1)]
            return [({"&": " ", "~": " ", "}": "⁆"}.get(char, char), start)]
        finally:
            self.depth -= 1

    def group(self) -> Chars:
        start = self.at
        self.at += 1
        inside = self.until_end("}")
        closed = self.at < len(self.source)
        self.at += closed
        if closed and "".join([char for char, _ in inside]).strip() in ("", ",", "-", "+", "=", "×"):
            return inside
        for place, (char, at) in enumerate(inside):
            if char in _INFIXES.values():
                template = _TEMPLATES["frac" if char == _INFIXES["over"] else "binom"]
                return self.filled(template, at, [inside[:place], inside[place + 1 :]])
        return [("⁅", start), *inside, *[("⁆", self.at - 1)] * closed]

    def argument(self) -> Chars:
        """What a command applies to: a group without its braces, or else one character or command."""
        while self.source.startswith(" ", self.at):
            self.at += 1
        if self.at >= len(self.source):
            return []
        braced = self.source[self.at] == "{"
        chars = self.item()
        return chars[1:-1] if braced and chars and (chars[0][0], chars[-1][0]) == ("⁅", "⁆") else chars

    def command(self) -> Chars:
        start = self.at
        found = self.take(_COMMAND)
        name = found[1] if found else ""
        if name in _TEMPLATES:
            return self.filled(_TEMPLATES[name], start)
        if name in _ACCENTS:
            return _accented(self.argument(), _ACCENTS[name], start, self.at - 1)
        if name == "sqrt":
            return self.root(start)
        if name in _DROPPED:
            if "".join(char for char, _ in self.argument()) in ("array", "alignat"):
                self.argument()
            return self.made(" ", start)
        if name in ("left", "right"):
            self.at += self.source.startswith(".", self.at)
            return []
        if name == "sum":
            while self.source.startswith(("_", "^", r"\limits"), self.at):
                self.at += self.source[self.at] != "\\"
                self.argument()
            return self.made("Σ", start)
        if name in ("Delta", "\\"):
            self.take(re.compile(r" +(?=[A-Za-z])|\[\d+\w*\]"))
        if name in _SIGNS:
            return self.made(_SIGNS[name], start)
        # A function such as \ln, or an escaped character such as \%.
        return self.made(f" {name}" if name.isalpha() else name or " ", start)

    def root(self, start: int) -> Chars:
        index: Chars = []
        if self.source.startswith("[", self.at):
            self.at += 1
            index = self.until_end("]")
            self.at += 1
        # LaTeX would root only the 4 of \sqrt 41, which nobody means.
        digits = self.take(_BARE_NUMBER)
        radicand = list(zip(digits[0], range(*digits.span()), strict=True)) if digits else self.argument()
        if not any(char.strip() for char, _ in index):
            return self.filled("√⁅1⁆", start, [radicand])
        return self.filled(" root⁅1; 2⁆", start, [radicand, index])

    def filled(self, template: str, start: int, arguments: list[Chars] | None = None) -> Chars:
        if arguments is None:
            arguments = [self.argument() for _ in range(2 if "2" in template else 1)]
        if self.source.startswith(("_", "'", "^"), self.at):
            template = template.rstrip()
        chars: Chars = []
        for char in template:
            place = start if not chars else chars[-1][1]
            chars += arguments[int(char) - 1] if char.isdigit() else [(char, place)]
        if template.endswith("⁆"):
            chars[-1] = ("⁆", min(self.at, len(self.source)) - 1)
        return chars

    def made(self, text: str, start: int) -> Chars:
        return [(char, start) for char in text]

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.source, self.at)
        self.at = found.end() if found else self.at
        return found


def _accented(chars: Chars, mark: str, start: int, end: int) -> Chars:
    chars = [pair for pair in chars if pair[0] != " "]
    if not chars or not chars[0][0].isalpha():
        # Over digits, a bar means that they recur.
        return [*chars, ("…", end)] if chars and chars[0][0].isdigit() else chars
    return [(chars[0][0], start), (mark, end), *chars[1:]]
