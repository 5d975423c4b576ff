"""Every way in which a member can be read, the likeliest first."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from sympy import Expr, Symbol

from stepsolver.effort import READING_A_CHARACTER, spend
from stepsolver.errors import StepsolverError
from stepsolver.expression import Numeral
from stepsolver.reading.latex import Plain
from stepsolver.reading.parser import parse
from stepsolver.reading.working.statements import Member

_MOST_REPAIRS = 24
_LONE = re.compile(r" *(?:(-?[0-9]{1,30}(?:\.[0-9]{1,30})?)|([A-Za-z])) *")
# A typed √ has lost the bar that showed how far it reaches.
_ROOT = re.compile("√(?!⁅)")
_ROUNDED = str.maketrans("[{⁅]}⁆", "((()))")
_OPERAND_END = re.compile(r"(?<=[\w)%²³!])(?![\w.,²³])")
_OPERAND_START = re.compile(r"(?<![\w.,)])(?=[\w(√])")
_DECIMAL_POINT = re.compile(r"(?<![1-9])(?<!\d0)\.\d|\d{4}\.\d|\.\d(?!\d\d\b)")


class _Habit(NamedTuple):
    """A way of typing, the text that it stands for, and the words that say so. A match of `unless` rules it out."""

    pattern: re.Pattern[str]
    meaning: str
    how: str
    unless: re.Pattern[str] | None = None


_HABITS = (
    _Habit(re.compile(r"^\s*[-–] "), "", "with the dash as a bullet"),
    _Habit(re.compile(r"(?<=\d),(?=\d)(?!0\d)"), ";", "as separate numbers"),
    _Habit(re.compile(r"(?<=\d)\.(?=\d{3}\b)"), "", "with a point between thousands", _DECIMAL_POINT),
    _Habit(
        re.compile(r"(?<=\d)(?=2\s*[-+−]\s*\d+2\b)|(?<=2 [-+−] \d)(?=2\b)|(?<=2 [-+−] \d\d)(?=2\b)"),
        "^",
        "with a last 2 as a square",
    ),
    _Habit(re.compile(r"(?:(?<=[x×*] 10)|(?<=[x×*]10))(?=[-−]?\d)"), "^", "with a power of ten"),
    _Habit(re.compile(r"(?<= [/÷] )[\d.]+/[\d.]+"), r"⁅\g<0>⁆", "as dividing by a fraction"),
    _Habit(re.compile(r"(?<=\d) to (?=\d)"), "/", "as odds"),
    _Habit(re.compile(r"(?<=\^)-?[\d.]+[a-z]\b"), r"⁅\g<0>⁆", "with the letter in the power"),
    _Habit(re.compile(r"(?<=e)(?=[-−]\d)"), "^", "with what follows e as its power"),
    _Habit(re.compile(r"(?<=[\w)]) ?(?=\(\+)"), "+", "with the bracket as something added"),
)


class Spelling(NamedTuple):
    """An expression, the text that its spans refer to, and how it differs from the plain reading.

    One that `has_rivals` holds a spelling with two meanings.
    """

    expression: Expr
    plain: Plain
    how: str = ""
    has_rivals: bool = True


def spellings(member: Member, known: Mapping[str, str], taken: Spelling | None = None) -> Iterator[Spelling]:
    """The readings of a member. There are none if it cannot be read at all. One that is `taken` may be left out."""
    texts = [(member.plain, ""), *member.others]
    if taken and taken.plain is member.plain and not taken.has_rivals:
        del texts[0]
    elif lone := _LONE.fullmatch(member.plain.text):
        # Half of all members are one number or one letter, which need no grammar.
        node = Numeral(lone[1], span=lone.span(1)) if lone[1] else Symbol(lone[2])
        yield Spelling(node, member.plain, has_rivals=False)
        del texts[0]
    for plain, how in texts:
        try:
            yield from _with_doubts(plain, how, known)
        except StepsolverError as error:
            if error.code == "unpaired-bracket":
                for repaired in islice(_repairs(plain), _MOST_REPAIRS):
                    yield from _if_readable(repaired, "with its brackets paired", known)
    if root := _ROOT.search(member.plain.text):
        end = len(member.plain.text)
        covered = _spliced(_spliced(member.plain, end, end, "⁆"), root.end(), root.end(), "⁅")
        yield from _if_readable(covered, "with the root covering all that follows it", known)
    for pattern, meaning, how, unless in _HABITS:
        if unless and unless.search(member.plain.text):
            continue
        changed = member.plain
        for found in reversed(list(islice(pattern.finditer(changed.text), _MOST_REPAIRS))):
            changed = _spliced(changed, *found.span(), found.expand(meaning))
        if changed is not member.plain:
            yield from _if_readable(changed, how, known)


def _with_doubts(plain: Plain, how: str, known: Mapping[str, str]) -> Iterator[Spelling]:
    spend(READING_A_CHARACTER * len(plain.text))
    expression, doubts = parse(plain.text, known)
    # A spelling that is unsafe to assume is named even when it gets its usual reading.
    yield Spelling(
        expression, plain, how or " and ".join(doubt.usual for doubt in doubts if not doubt.safe), bool(doubts)
    )
    for flipped in [*({doubt} for doubt in doubts), *[set(doubts)] * (len(doubts) > 1)]:
        try:
            other = parse(plain.text, known, frozenset(flipped)).expression
        except StepsolverError:
            continue
        if other != expression:
            yield Spelling(other, plain, " and ".join(doubt.other for doubt in doubts if doubt in flipped))


def _if_readable(plain: Plain, how: str, known: Mapping[str, str]) -> Iterator[Spelling]:
    try:
        yield from _with_doubts(plain, how, known)
    except StepsolverError:
        return


def _repairs(plain: Plain) -> Iterator[Plain]:
    """The text with its brackets paired in each of the ways that the writer may have meant."""
    text = plain.text.translate(_ROUNDED).rstrip()
    rounded = Plain(text, plain.places)
    missing = text.count("(") - text.count(")")
    if missing == 0:
        yield rounded
        yield _spliced(_spliced(rounded, len(text), len(text), ")"), 0, 0, "(")
    elif missing > 0:
        # Where a ] closes a (, the missing bracket most likely belongs just before it.
        hinted = [found.end() - 1 for found in re.finditer(r"\([^()\[\]]*\]", plain.text)]
        ends = [found.start() for found in _OPERAND_END.finditer(text)]
        for place in dict.fromkeys([*hinted, len(text), *reversed(ends)]):
            yield _spliced(rounded, place, place, ")" * missing)
    else:
        for place in dict.fromkeys([0, *(found.start() for found in _OPERAND_START.finditer(text))]):
            yield _spliced(rounded, place, place, "(" * -missing)


def _spliced(plain: Plain, start: int, end: int, text: str) -> Plain:
    place = plain.places[min(start, len(plain.places) - 1)]
    places = [*plain.places[:start], *[place] * len(text), *plain.places[end:]]
    return Plain(plain.text[:start] + text + plain.text[end:], places)
