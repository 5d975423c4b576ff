"""Whether a writer's label is a name for the answer to the problem."""

import re

from sympy import Symbol

from stepsolver.checker.marking.reference import Reference
from stepsolver.expression.shapes import values_of
from stepsolver.formula import Formula

_OF_A_VARIABLE = re.compile(r"(\w+)[(\[][A-Z][)\]]")


def names_the_answer(label: Symbol | None, reference: Reference) -> bool:
    """Whether a label is another name for the subject, as slope is for b, and P(X = 3) for P."""
    name, bracket, inside = str(label or "").partition("(")
    if is_called_the_answer(label, reference):
        return True
    # A table's P(Z < z), or one term of a Σ, is only on the way to it.
    is_on_the_way = "Z" in inside.upper() or bool(reference.scope.data)
    return bool(bracket) and name == str(reference.problem.formula.subject) and not is_on_the_way


def is_called_the_answer(label: Symbol | None, reference: Reference) -> bool:
    """Whether a label is the formula's name or title, or is short for it, as SD and E(X) are."""
    if label is None:
        return False
    formula, letters = reference.problem.formula, _letters_of(label.name)
    nouns = _nouns_for(formula)
    initials = ["".join(word[0] for word in noun.split()) for noun in nouns if " " in noun]
    names = list(map(_letters_of, (formula.name, *formula.aliases, *nouns, *initials)))
    if (short := _OF_A_VARIABLE.fullmatch(label.name)) and short[1] != "P":
        return any(name.startswith(_letters_of(short[1])) for name in names)
    is_an_end = len(values_of(formula.written)) > 1 and letters.startswith(("lower", "upper"))
    return is_an_end or label == formula.subject or letters in names


def _nouns_for(formula: Formula) -> list[str]:
    return [re.split(" of |,", each)[0] for each in (formula.title, formula.quantity(formula.subject).meaning)]


def _letters_of(name: str) -> str:
    return "".join(filter(str.isalpha, name.casefold()))
