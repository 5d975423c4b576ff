"""A line cut into numbers, words and signs, and what kind of word each word is."""

import re
from functools import lru_cache

from stepsolver.expression.names import APPLIED, parts, spelled
from stepsolver.reading.tokens import Token, at, tokens_of
from stepsolver.reading.words import FUNCTION_NAMES

_LETTER = r"[^\W\d_Σº¹²³¼-¾⁰-ⁿ⅐-⅞]"
_KINDS = {
    "NUMBER": r"\d+ ?[CP] ?\d+(?![.\w])|(?:\d+(?:,\d+|\.\d+)*|(?<![^\W\dx]|\.)\.\d+)(?:[eE][-−+]?\d+)?|[¼-¾⅐-⅞]",
    "STOP": r"<?={1,9}>|-{1,9}>|[→⇒⟹⇔∴]|(?<!nswer)(?<!\d ):(?![=\d])|(?<!\d)(?<!\d )(?<!nswer):(?!=)|(?<=\d ):(?! ?\d)"
    r"|[;?\"“”✓✔✗✘]|\.(?!\.)|!(?!=)(?<![\w)\]}⁆⌋⌉|'′\u0302-\u0305]!)(?<![⌋⌉] !)",
    "RELATION": r"[~≈:]=|(?<=nswer):|=~|(?<= )!=|[<>]=|==?|[≈≃≅~≠≤≥⩽⩾<>]"
    r"|(?i:equals|is equal to|(?<=answer )is|(?<=[\d)] )is(?= \$?-?\d[\d,.]*%?(?:$|[,;.] |\.$| and )))\b",
    "FUNCTION": r"(?i:(?:square|cube) root(?: of)?)\b|[√∛∑Σ]"
    r"|(?:sin|cos|tan|ln|log|sqrt)(?=\d|_|[₀-₉]|[xyθ]\b)(?:_\{?\w+\}?|[₀-₉]+)?",
    "SIGN": r"\+ ?/ ?[-−–]|\*\*|[-+−–—‐‑±*×·∙⋅∗✕/÷⁄∕^]|(?i:(?:multiplied|divided) by)\b",
    "WORD": r"[A-Z]+(?:\.[A-Z\d]+)+(?=\()|"  # a spreadsheet's NORM.S.DIST
    rf"∆?{_LETTER}(?:{_LETTER}|[\d\u0302-\u0305₀-ₜ]|_\{{[^{{}}]*\}}|_+|['′’″])*",
    "SUFFIX": r"[%!°º]|[⁻⁺]?[⁰¹²³⁴-⁹ⁿ]+",
    "GAP": "\t",
    "OPEN": r"[(\[{⌊⌈⁅]",
    "CLOSE": r"[)\]}⌋⌉⁆]",
    "BAR": r"\|",
    "COMMA": ",",
    "DOTS": r"\.{2,}|…",
    "OTHER": r"[^\s$€£¥₹]",
}
_PIECE = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items()))
_ARITHMETIC = re.compile(r"[-+−*/×]")
# A statistic as it is reported, with its degrees of freedom or its level.
_REPORTED = re.compile(
    r"(?:[trzZF]|χ[²2]?)(?=[ (_0.])(?:_?0?\.\d+(?:, ?\d+){0,2})?(?: ?\([\d.]+(?:, ?(?:[Nn] ?= ?)?[\d.]+)?\))?"
    r"(?<=[\d)])(?<!χ2)(?= ?[=≈])"
)
_ARGUMENTS = re.compile(r",(?!\d{3}\b)|, ")
_COUNTS = re.compile(r"\d+, ?\d+")

# Words that start a new clause, so that a unit cannot run on past them.
CLAUSE_WORDS = frozenset(
    [
        "and",
        "or",
        "so",
        "then",
        "thus",
        "hence",
        "therefore",
        "is",
        "are",
        "was",
        "were",
        "be",
        "because",
        "since",
        "but",
        "if",
        "when",
        "which",
        "while",
        "where",
        "gives",
        "giving",
        "means",
        "we",
        "get",
    ]
)
_ORDERS = ("<", ">", "≤", "≥")
SMALL_WORDS = CLAUSE_WORDS | frozenset(
    [
        "a",
        "i",
        "am",
        "an",
        "as",
        "at",
        "by",
        "do",
        "go",
        "he",
        "in",
        "it",
        "me",
        "my",
        "no",
        "of",
        "on",
        "to",
        "up",
        "us",
        "the",
        "for",
        "now",
        "let",
        "has",
        "its",
        "our",
    ]
)
# We do not compute these, so `sec x` is one name.
_OTHER_RATIOS = ("sec", "cosec", "csc", "cot")
_EVERYDAY_FUNCTIONS = frozenset({"sum", "root", "floor", "ceiling", "degrees", "choose", "binomial", "min", "max"})


def cut(text: str) -> list[Token]:
    """The pieces of a line. `P(X = 2)` is one word, and brackets round a whole statement are stops."""
    pieces = tokens_of(text, _PIECE)
    # A gap parts two columns, unless an operator bridges it.
    pieces = [
        piece.retyped("STOP") if piece.type == "GAP" else piece
        for index, piece in enumerate(pieces)
        if piece.type != "GAP" or _parts_columns(at(pieces, index - 1), at(pieces, index + 1))
    ]
    partners = _partners(pieces)
    closers = set(partners.values())
    settled: list[Token] = []
    index = 0
    while index < len(pieces):
        piece = pieces[index]
        if piece.type == "WORD":
            piece, index = _word_at(index, pieces, partners, closers, text)
        elif index in partners and _holds_relation(pieces, index, partners):
            piece, pieces[partners[index]] = piece.retyped("STOP"), pieces[partners[index]].retyped("STOP")
        settled.append(piece)
        index += 1
    return settled


def _word_at(
    index: int, pieces: list[Token], partners: dict[int, int], closers: set[int], text: str
) -> tuple[Token, int]:
    """The piece that a word starts, and the index of the last piece that it takes in."""
    word, following = pieces[index], at(pieces, index + 1)
    if reported := _REPORTED.match(text, word.start):
        last = next(last for last in range(index, len(pieces)) if pieces[last].end >= reported.end())
        return Token("APPLIED", reported[0], *reported.span()), last
    is_ratio = word.value in _OTHER_RATIOS and following.type == "WORD" and len(following.value) == 1
    if is_ratio and at(pieces, index + 2).type != "NUMBER":
        return Token("APPLIED", text[word.start : following.end], word.start, following.end), index + 1
    last = partners.get(index + 1, 0) if word.touches(following) else 0
    if last and _is_applied(word.value, text[following.end : pieces[last].start]):
        return Token("APPLIED", text[word.start : pieces[last].end], word.start, pieces[last].end), last
    if _is_marker(at(pieces, index - 1), word, following) and index + 1 not in closers:
        # The marker of the next part, as in "a) … b) …".
        return word.retyped("STOP"), index + 1
    if _is_hyphenated(pieces, index):
        return Token("WORD", text[word.start : pieces[index + 2].end], word.start, pieces[index + 2].end), index + 2
    return word.retyped("FUNCTION") if _is_function(word.value, following) else word, index


@lru_cache(maxsize=4096)
def is_symbol(word: str) -> bool:
    """Whether a word looks like maths (`x`, `np`, `Xbar`, `SEE`, `pKa`) rather than English."""
    if len(word) == 1 or parts(spelled(word)).is_letter:
        return True
    if (
        word.lower() in SMALL_WORDS
        or (word.isupper() and word.isalpha() and len(word) > 5)
        or re.search("['’][a-z]|-", word)
    ):
        return False
    marked = not word.isalpha() or not word[1:].islower()
    return marked or len(word) == 2 or (len(word) == 3 and not re.search("[aeiouAEIOU]", word))


def _parts_columns(before: Token, after: Token) -> bool:
    return before.type not in ("", "SIGN", "RELATION", "OPEN") and after.type not in ("", "SIGN", "RELATION", "CLOSE")


def _partners(pieces: list[Token]) -> dict[int, int]:
    partners: dict[int, int] = {}
    unclosed: list[int] = []
    for index, piece in enumerate(pieces):
        if piece.type == "OPEN":
            unclosed.append(index)
        elif piece.type == "CLOSE" and unclosed:
            partners[unclosed.pop()] = index
    return partners


def _holds_relation(pieces: list[Token], opening: int, partners: dict[int, int]) -> bool:
    index = opening + 1
    while index < partners[opening] and pieces[index].type != "RELATION":
        index = partners.get(index, index) + 1
    return index < partners[opening]


def _is_marker(before: Token, piece: Token, following: Token) -> bool:
    stands_alone = before.type != "SIGN" and not before.touches(piece)
    return stands_alone and piece.value in tuple("abcdefgh") and following.value == ")"


def _is_hyphenated(pieces: list[Token], index: int) -> bool:
    """Whether this starts a word such as z-score, among other words or as a label."""
    first, hyphen, second = pieces[index], at(pieces, index + 1), at(pieces, index + 2)
    if (hyphen.value, second.type) != ("-", "WORD") or is_symbol(second.value):
        return False
    before, after = at(pieces, index - 1), at(pieces, index + 3)
    in_maths = before.type in ("SIGN", "RELATION", "OPEN", "NUMBER") or after.type not in ("WORD", "RELATION")
    is_bounded = before.value in _ORDERS and after.value in _ORDERS
    return first.touches(hyphen) and hyphen.touches(second) and (is_bounded or not in_maths)


def _is_applied(name: str, inside: str) -> bool:
    """P(A|B) and S(xy) are names; P(5, 2), P(1 + r) and t(t + 6) are calculations."""
    if (len(name) > 1 and name.lower() in FUNCTION_NAMES) or name in ("x", "X") or not inside.strip():
        return False
    if name.endswith("_"):
        return True
    if len(name) > 2 and name not in APPLIED and _ARGUMENTS.search(inside):
        # A function that we do not know, such as a calculator's.
        return True
    if re.search("[=<>≤≥|∩∪]", inside):
        return len(name) <= 4 and (name in APPLIED or not _ARITHMETIC.search(inside))
    if name in APPLIED:
        return not (_ARITHMETIC.search(inside.lstrip("-−")) or (name == "P" and _COUNTS.fullmatch(inside)))
    return inside.isalpha() and len(inside) > 1 and inside != "pi"


def _is_function(word: str, following: Token) -> bool:
    name = word if word in FUNCTION_NAMES else word.lower()
    if name not in FUNCTION_NAMES or len(name) == 1:
        return False
    if following.type == "OPEN" or name in _EVERYDAY_FUNCTIONS:
        return following.type == "OPEN"
    operand = following.type in ("NUMBER", "FUNCTION", "BAR", "SUFFIX") or following.value == "^"
    return operand or (following.type == "WORD" and is_symbol(following.value))
