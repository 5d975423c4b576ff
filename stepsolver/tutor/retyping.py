"""A line as the student typed it, with other digits in it."""

import re
from collections.abc import Sequence
from functools import partial

from sympy import Expr

from stepsolver.checker import Status, check
from stepsolver.errors import StepsolverError
from stepsolver.expression import Numeral
from stepsolver.formula import Formula
from stepsolver.numbers import Rounding, places_in
from stepsolver.tutor.lookups import DECIMAL
from stepsolver.tutor.route import Route

_MOST_ADDED = 6
_UNTRUE = frozenset({Status.TRUNCATED, Status.HIDDEN_DIGITS, Status.ROUNDED_EARLY, Status.UNDECIDED, Status.WRONG})


def is_written(number: Numeral, text: str) -> bool:
    return re.search(_digits(number), text) is not None


def with_digits(text: str, old: Numeral, new: Numeral) -> str:
    """A line as it was typed, with other digits for one of its numbers."""
    return re.sub(_digits(old), new.digits.lstrip("-"), text)


def with_ending(text: str, changes: Sequence[tuple[Numeral, Numeral]]) -> str:
    """A line as it was typed, with other digits for the numbers that it ends in."""
    ending = ""
    for old, new in reversed(changes):
        if found := re.fullmatch(f"(.*){_digits(old)}(.*)", text):
            text, ending = found[1], new.digits.lstrip("-") + found[2] + ending
    return text + ending


def typeset(text: str, names: Sequence[str]) -> Expr | str:
    """A typed line as maths, where it is nothing else."""
    has_words = any(word.strip() not in names for word in re.findall(r"[A-Za-z]*[a-z]{2} |\d [A-Za-z]", text))
    try:
        return text if has_words else Formula(text, names=frozenset(names)).statement
    except StepsolverError:
        return text


def made_true(route: Route, text: str) -> Expr | str | None:
    """The line, with its rounded numbers widened until a calculator gives its last member. None if none does."""
    end = max(text.rfind("="), text.rfind("≈"), 0)
    widened = (DECIMAL.sub(partial(_wider, route, added), text[:end]) for added in range(1, _MOST_ADDED + 1))
    lines = dict.fromkeys([text, *(start + text[end:] for start in widened)])
    true = (line for line in lines if _UNTRUE.isdisjoint(link.status for link in check(line).links))
    return next((typeset(line, route.names) for line in true), None)


def _wider(route: Route, added: int, found: re.Match[str]) -> str:
    value = route.behind(Numeral(found[0]))
    return found[0] if value is None else Rounding(places=places_in(found[0]) + added).answer(value).digits


def _digits(number: Numeral) -> str:
    """A pattern for the number, with or without the 0 before its point."""
    digits = re.escape(number.digits.lstrip("-").removeprefix("0" if "." in number.digits else ""))
    return rf"(?<![\d.])0?{digits}(?!\.?\d)"
