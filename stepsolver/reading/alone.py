"""Reading one formula or value by itself, where no neighbouring line can settle a doubt."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from sympy import Expr, Symbol

from stepsolver import limits
from stepsolver.errors import ReadingError, Span, StepsolverError, did_you_mean
from stepsolver.expression import Operation, Run, walk
from stepsolver.expression import operators as op
from stepsolver.expression.names import APPLIED, key, parts, spelled
from stepsolver.reading.latex import Plain, plain
from stepsolver.reading.parser import parse
from stepsolver.reading.tokens import Doubt
from stepsolver.reading.words import FUNCTION_NAMES, OPERATOR_WORDS

_LABEL = re.compile(r"\s*((?:\d+% +)?[^\W\d_][\w'′]*(?:(?: +|-(?=[a-z]{4}))[^\W\d_][\w'′]*)*)\s*=(?!=)")
_CALLED = re.compile(r"(?<![\w'′])([A-Za-z]{3,}\d*)\(")


class Rival(NamedTuple):
    """Another way to read a part of the text."""

    doubt: Doubt
    span: Span
    expression: Expr


def read_alone(source: str, known: Mapping[str, str]) -> tuple[Expr, Rival | None]:
    """The usual reading of text or LaTeX, and a rival to it that is too likely to ignore."""
    limits.LENGTH.check(len(source))
    converted = plain(source)
    label, text = _split_label(converted.text, known)
    try:
        _refuse_unknown_functions(text, known)
        reading = parse(text, known)
    except StepsolverError as error:
        error.source, error.position = source, error.position and converted.source_span(error.position)
        raise

    def finished(node: Expr) -> Expr:
        node = _in_source(node, converted) if converted.text != source else node
        return Run(label, op.EQUALS, node) if label else node

    for doubt, span in reading.doubts.items():
        if not doubt.safe and (other := _other_reading(text, known, doubt)) not in (None, reading.expression):
            return finished(reading.expression), Rival(doubt, converted.source_span(span), finished(other))
    return finished(reading.expression), None


def _split_label(text: str, known: Mapping[str, str]) -> tuple[Symbol | None, str]:
    """A subject of several words, and the text with blanks in its place."""
    found = _LABEL.match(text)
    words = re.split("[ -]+", found[1]) if found else []
    is_maths = (word.lower() in FUNCTION_NAMES - {"sum", "root"} or word.lower() in OPERATOR_WORDS for word in words)
    # In 15% of x = 12, only the x need be a name for this to be an equation.
    named = words[2:] if words[1:2] == ["of"] and words[0].endswith("%") else words
    is_name = (key(word) in known or parts(spelled(word)).is_letter for word in named)
    if not found or len(words) < 2 or any(is_maths) or all(is_name):
        return None, text
    return Symbol(spelled(found[1])), " " * found.end() + text[found.end() :]


def _refuse_unknown_functions(text: str, known: Mapping[str, str]) -> None:
    for found in _CALLED.finditer(text):
        word = found[1]
        is_function = word.lower().rstrip("0123456789") in FUNCTION_NAMES or word in APPLIED
        if not is_function and not parts(word).is_letter and key(word) not in known:
            first = parse(word, known).expression
            if isinstance(first, Symbol):
                product = f"For a product, write {word}*(…)."
                hint = f"{did_you_mean(word, FUNCTION_NAMES)} {product}".strip()
                raise ReadingError("unknown-function", f"There is no function named {word}.", hint, text, found.span(1))


def _other_reading(text: str, known: Mapping[str, str], doubt: Doubt) -> Expr | None:
    try:
        return parse(text, known, frozenset({doubt})).expression
    except ReadingError:
        return None


def _in_source(node: Expr, converted: Plain) -> Expr:
    """The same fresh tree, with its spans moved from the plain text to the LaTeX."""
    for part in walk(node):
        if isinstance(part, Operation) and part.span:
            part.span = converted.source_span(part.span)
    return node
