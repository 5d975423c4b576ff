"""Numbers put into the maths of a question's words: x − 7, not 1x + −7, and 3 + (−8), not 3 + −8."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

# Maths is looked for in the words with this in the place of each number.
_SLOT = "\0"
_LETTER = r"[^\W\d_²³]"
_SYMBOL = re.compile(rf"(?<!{_LETTER})(?:xy|[A-Za-zα-ω])(?!{_LETTER})")
_OPERAND = rf"[-−]?(?:\0|\d+(?:\.\d+)?|(?:sin|cos|tan|ln|log|sqrt)\b|{_SYMBOL.pattern}|[()\[\]|√²³^°%])+"
_GAP = r"(?: ?\n)? ?"
_MATHS = re.compile(rf"{_OPERAND}(?:{_GAP}[-+−–±*×·/÷=≈<>≤≥≠]=?{_GAP}{_OPERAND})*(?: ?=)?")
_SIDE = re.compile("[^=≈<>≤≥≠]+")
_RELATION = re.compile("[=<>≤≥]")
_TIMES = re.compile(r"(?<=[\0\d)])( ?)x(?= ?[\0\d])")
# The letters that are not the usual units.
_VARIABLE = re.compile("xy|[abnqruvwxyzXYZθ]")
_AMOUNT = rf"[\0\d.]+(?!{_VARIABLE.pattern})[A-Za-z%°]*"
# A range, a date or a label: 3m - 8m, 4-7-2020, B-12.
_HYPHENATED = re.compile(rf"\(?(?:{_AMOUNT}(?:\s*[-–]\s*{_AMOUNT})+|[A-Za-z]?-\0)\)?")
_ASKS = re.compile(r"(?:work out|calculate|compute|evaluate|find|simplify|solve|what is|what's):?\s+$", re.IGNORECASE)
# One number with a letter after it, which may well be a unit: a 1x lens, t = 1y.
_MEASUREMENT = re.compile(r"\(?\0[A-Za-z]*\)?|[A-Za-z]\s*=\s*\0[^x]")
_BARE_TERM = re.compile(r"^\s*[\0\d.]+\s*[-+−–]|[-+−–]\s*[\0\d.]+\s*(?:[-+−–)]|$)")
_SIGN = re.compile(r"[-+−–]\s*$")
_FACTORS = re.compile(r"(?:[A-Za-zα-ω](?:[²³]|\^\d+)?){0,2}(?=\s*(?:[-+−–)]|$))")
# A value that is only some of a number's digits, as in 0.{d}.
_IS_PART = re.compile(r"(?<=[\d\0])\.?\0|\0(?=\.?[\d\0])")
# A term that goes on after a space, as in {b} sin(x).
_GOES_ON = re.compile(rf" +(?:(?![aAI] [a-z]{{2}}){_SYMBOL.pattern}|sin|cos|tan|ln|log|sqrt|[(√])")
_LONGEST = 300


class Filled(NamedTuple):
    """The words round each number, one more than there are numbers. A number that is not written is empty."""

    words: list[str]
    numbers: list[str]


class _Place(NamedTuple):
    """What stands round one number.

    `sign` counts the characters of a + or − before it that can take in its own sign. `factors` counts those after
    it that vanish with a 0, and is None where the term has to stay.
    """

    needs_brackets: bool = False
    is_coefficient: bool = False
    sign: int = 0
    leads: bool = False
    factors: int | None = None


def filled(words: Sequence[str], numbers: Sequence[str], minus: str) -> Filled:
    """The numbers among their words, as they are written by hand. `minus` is the sign to write."""
    signed, places = _read(_template(words), minus)
    result = Filled(list(signed), [])
    for index, (place, number) in enumerate(zip(places, numbers, strict=True)):
        before, after = result.words[index : index + 2]
        if number == "0" and place.factors is not None:
            before, number, after = before[: -place.sign].rstrip(), "", after[place.factors :]
        elif place.sign:
            before, sign = before[: -place.sign], before[-place.sign :]
            if number.startswith("-"):
                sign, number = (minus if sign[0] == "+" else "" if place.leads else "+") + sign[1:], number[1:]
            before += sign
        if place.is_coefficient and number in ("1", "-1"):
            before, number = before + minus * (number == "-1"), ""
        elif (place.needs_brackets and number.startswith("-")) or (place.is_coefficient and "/" in number):
            before, after = f"{before}(", f"){after}"
        result.words[index : index + 2] = before, after
        result.numbers.append(number)
    return result


def equations(words: Sequence[str], numbers: Sequence[str]) -> list[str]:
    """The equations and inequalities in the words that hold a number, as `filled` writes them."""
    text, found = _template(words), []
    for maths in _maths_in(text):
        if _RELATION.search(maths[0]):
            start, end = maths.span()
            own = numbers[text.count(_SLOT, 0, start) : text.count(_SLOT, 0, end)]
            around, written = filled(text[start:end].split(_SLOT), own, "-")
            found.append("".join(map(str.__add__, around, [*written, ""])))
    return found


def _template(words: Sequence[str]) -> str:
    return _SLOT.join(each.replace(_SLOT, "?") for each in words)


def _maths_in(text: str) -> Iterator[re.Match[str]]:
    for maths in _MATHS.finditer(_TIMES.sub(r"\1×", text)):
        is_asked = _ASKS.search(text, max(0, maths.start() - 20), maths.start())
        is_plain = len(maths[0]) <= _LONGEST and not _IS_PART.search(text, max(0, maths.start() - 2), maths.end() + 2)
        if _SLOT in maths[0] and is_plain and (is_asked or not _HYPHENATED.fullmatch(maths[0])):
            yield maths


@lru_cache(maxsize=1024)
def _read(text: str, minus: str) -> tuple[tuple[str, ...], tuple[_Place, ...]]:
    """The words with that minus for each hyphen in their maths, and the place of each number."""
    places = {slot.start(): _Place() for slot in re.finditer(_SLOT, text)}
    for maths in _maths_in(text):
        start, end = maths.span()
        text = text[:start] + text[start:end].replace("-", minus) + text[end:]
        sides = list(_SIDE.finditer(maths.string, start, end))
        variables = set() if _MEASUREMENT.fullmatch(maths[0]) else {v for side in sides for v in _variables(side[0])}
        for side in sides:
            for slot in re.finditer(_SLOT, side[0]):
                place = _place(side[0][: slot.start()], side[0][slot.end() :], variables)
                goes_on = side.end() == end and _GOES_ON.match(text, side.start() + slot.end() + (place.factors or 0))
                places[side.start() + slot.start()] = place._replace(factors=None) if goes_on else place
    return tuple(text.split(_SLOT)), tuple(places.values())


def _variables(side: str) -> Iterator[str]:
    """A letter such as m is taken for a unit, unless its sum also has a bare number, or both m² and m."""
    for letter in (letters := _SYMBOL.findall(side)):
        raised = len(re.findall(f"{letter}[²³^]", side))
        if _VARIABLE.fullmatch(letter) or _BARE_TERM.search(side) or 0 < raised < letters.count(letter):
            yield letter


def _place(before: str, after: str, variables: set[str]) -> _Place:
    """`before` and `after` are the rest of the number's side of its equation."""
    letters = _SYMBOL.findall(f"{before} {after}")
    if after.startswith(("²", "³", "^")):
        return _Place(needs_brackets=True)
    sign = _SIGN.search(before)
    head = before[: sign.start() if sign else None].rstrip()
    opens = not head or head[-1] in "([" or (head[-1] == "|" and head.count("|") % 2 == 1)
    leads = opens or head[-1] in "+-−–±*×·/÷^"
    is_algebra, letter = not variables.isdisjoint(letters), _SYMBOL.match(after)
    starts_term = opens or (bool(sign) and not leads)
    is_coefficient = starts_term and (letter[0] in variables if letter else is_algebra and after[:1] in ("(", "√", "|"))
    is_coefficient &= not (after.startswith("|") and before.count("|") % 2)
    if not (sign and letters):
        return _Place(bool(sign) or not opens, is_coefficient)
    factors = _FACTORS.match(after) if is_algebra and not leads else None
    return _Place(False, is_coefficient, len(sign[0]), leads, factors.end() if factors else None)
