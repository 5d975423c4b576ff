from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepsolver import check


def checked(text, formula=None):
    return check(text.replace(" / ", "\n"), formula=formula)


@pytest.mark.parametrize(
    "text",
    [
        "Solve -3 < 2x + 1 < 7 / -3 < 2x + 1 / -4 < 2x / -2 < x / 2x + 1 < 7 / 2x < 6 / x < 3 / -2 < x < 3",
        "Solve 2x + 1 < -3 or 3x - 2 > 7 / 2x + 1 < -3 / 2x < -4 / x < -2 / 3x - 2 > 7 / 3x > 9 / x > 3"
        " / x < -2 or x > 3",
        "|2x - 1| < 5 / 2x - 1 < 5 / 2x < 6 / x < 3 / 2x - 1 > -5 / 2x > -4 / x > -2 / -2 < x < 3",
        "|2x - 1| > 5 / Case 1: 2x - 1 > 5 / 2x > 6 / x > 3 / Case 2: 2x - 1 < -5 / 2x < -4 / x < -2"
        " / So x < -2 or x > 3",
        "x - 2 = 0 or x - 3 = 0 or x + 1 = 0 / x = 2 or x = 3 or x = -1",
        "(x+1)sqrt(x) = 0 / x + 1 = 0 or sqrt(x) = 0 / x = -1 or x = 0 / x = 0",
        "x^0.5(x+1) = 0 / x^0.5 = 0 or x + 1 = 0 / x = 0 or x = -1 / x = 0",
        "(x+2) ln(x) = 0 / x + 2 = 0 / x = -2, rejected / ln(x) = 0 / x = 1",
        "(x-2)(x^2+1) = 0 / x^2 + 1 = 0 / no real roots / x - 2 = 0 / x = 2",
        "2x < 8 or x - 1 < 7 / 2x < 8 / x < 4 / x - 1 < 7 / x < 8 / So x < 8",
    ],
)
def test_cases_are_followed_one_by_one(text):
    report = checked(text)
    assert report.verdict == "consistent", report.render()


@pytest.mark.parametrize(
    ("formula", "text"),
    [
        ("x>1 and 2x<6", "2x<6 / x<3 / 1<x<3"),
        ("abs(2x - 1) > 5", "2x - 1 > 5 / 2x > 6 / x > 3 / -(2x - 1) > 5 / -2x > 4 / x < -2"),
        ("abs(2x - 1) > 5", "2x - 1 > 5     2x - 1 < -5 / 2x > 6       2x < -4 / x > 3      x < -2"),
        ("x^2 - x - 6 > 0", "(x-3)(x+2) > 0 / x > 3 / x < -2"),
        ("x^2 - x - 6 > 0", "(x-3)(x+2) > 0 / x > 3, x < -2"),
        (
            "x^2 - x - 6 > 0",
            "(x-3)(x+2) > 0 / Case 1: x - 3 > 0 and x + 2 > 0 / x > 3 and x > -2 / x > 3"
            " / Case 2: x - 3 < 0 and x + 2 < 0 / x < 3 and x < -2 / x < -2 / x < -2 or x > 3",
        ),
        (
            "x^2 - x - 6 < 0",
            "(x-3)(x+2) < 0 / Case 1: x - 3 > 0 and x + 2 < 0 / x > 3 and x < -2 / no solution"
            " / Case 2: x - 3 < 0 and x + 2 > 0 / x < 3 and x > -2 / -2 < x < 3",
        ),
        (
            "abs(x-1) = 2x",
            "Case 1: x ≥ 1 / x - 1 = 2x / x = -1, which is rejected / Case 2: x < 1 / 1 - x = 2x / x = 1/3",
        ),
        (
            "abs(x-1) = 2x",
            "x - 1 = -2x / 3x = 1 / x = 1/3 / x - 1 = 2x / x = -1 / Check: |-1 - 1| = 2(-1) / 2 = -2 / So x = 1/3",
        ),
        ("abs(x-1) = 2x", "x - 1 = 2x or x - 1 = -2x / x = -1 or x = 1/3 / x = -1 is extraneous / x = 1/3"),
        (
            "(x+1)/(x-2) > 3",
            "If x > 2: / x + 1 > 3(x-2) / x + 1 > 3x - 6 / 7 > 2x / x < 3.5 / If x < 2: / x + 1 < 3(x-2)"
            " / x > 3.5, impossible / So 2 < x < 3.5",
        ),
        (
            "(x+1)/(x-2) > 3",
            "If x > 2: / x + 1 > 3(x-2) / x < 3.5 / 2 < x < 3.5 / If x < 2: / x + 1 < 3(x-2) / x > 3.5 / No solution",
        ),
        ("x^2 - x - 6 > 0", "x^2 - x - 6 = 0 / (x-3)(x+2) = 0 / x = 3 or x = -2 / x < -2 or x > 3"),
        (
            "x^2 - x - 6 ≤ 0",
            "x^2 - x - 6 = 0 / (x-3)(x+2) = 0 / x - 3 = 0 / x = 3 / x + 2 = 0 / x = -2"
            " / Test x = 0: 0 - 0 - 6 = -6 < 0 / -2 ≤ x ≤ 3",
        ),
        ("x^2 - x - 6 ≤ 0", "(x-3)(x+2) ≤ 0 / Critical values: x = 3, x = -2 / -2 ≤ x ≤ 3"),
        (
            "abs(x-1) + abs(x-3) < 4",
            "Case 1: x < 1 / 1 - x + 3 - x < 4 / x > 0 / 0 < x < 1 / Case 2: 1 ≤ x < 3 / x - 1 + 3 - x < 4"
            " / 2 < 4 / Case 3: x ≥ 3 / 2x - 4 < 4 / x < 4 / 3 ≤ x < 4 / Answer: 0 < x < 4",
        ),
        (
            "abs(x-1) + abs(x-3) = 4",
            "For x < 1: / 1 - x + 3 - x = 4 / x = 0 / For 1 ≤ x < 3: / x - 1 + 3 - x = 4 / 2 = 4 / For x ≥ 3:"
            " / 2x - 4 = 4 / x = 4 / x = 0 or x = 4",
        ),
        ("sqrt(x-1) < 3", "x - 1 < 9 / x < 10 / x - 1 ≥ 0 / x ≥ 1 / 1 ≤ x < 10"),
        ("x^2 > 2", "x > 1.41 / x < -1.41"),
        ("3abs(x+2) - 1 ≥ 8", "3|x+2| ≥ 9 / |x+2| ≥ 3 / x + 2 ≥ 3 / x ≥ 1 / x + 2 ≤ -3 / x ≤ -5 / x ≤ -5 or x ≥ 1"),
        ("2x + 3 > 11", "2x + 3 = 11 / 2x = 8 / x = 4 / x > 4"),
        ("1/x < 2", "If x > 0 then 1 < 2x, so x > 1/2. / If x < 0 then 1 > 2x, so x < 1/2. / x < 0 or x > 1/2"),
        ("x^2 - 2x - 1 < 0", "x^2 - 2x - 1 = 0 / x = (2 ± √8)/2 / x = 2.41 or x = -0.41 / -0.41 < x < 2.41"),
        ("2x > 10 and x + 1 < 3", "2x > 10 / x > 5 / x + 1 < 3 / x < 2 / No solution"),
    ],
)
def test_cases_answer_the_problem(formula, text):
    report = checked(text, formula)
    assert report.verdict == "correct", report.render()


@pytest.mark.parametrize(
    ("formula", "text"),
    [
        ("x>1 and 2x<6", "x+x<6"),
        ("abs(x-1) = 2x", "x - 1 = 2x / x = -1"),
        ("abs(x-1) = 2x", "x - 1 = 2x / x = -1 / x - 1 = -2x / x = 1/3 / x = -1 or x = 1/3"),
    ],
)
def test_a_case_alone_or_an_untested_root_is_unfinished(formula, text):
    assert checked(text, formula).verdict == "consistent"


@pytest.mark.parametrize(
    ("formula", "text", "line"),
    [
        (None, "x^2 - x - 6 > 0 / (x-3)(x+2) > 0 / x > 3", 3),
        (None, "x^2 - x - 6 > 0 / (x-3)(x+2) > 0 / x - 3 > 0 / x + 2 > 0 / x > 3 / x > -2", 3),
        (None, "x^2 - x - 6 > 0 / (x-3)(x+2) > 0 / x > 3 or x > -2", 3),
        (None, "x - 2 = 0 or x - 3 = 0 / x = 2 or x = -3", 2),
        (
            "(x + 1)/(x - 2) > 2",
            "Case 1: x > 2 / x + 1 > 2x - 2 / x < 3 / Case 2: x < 2 / x + 1 < 2x - 2 / x > 3, impossible / 2 < x < 3",
            2,
        ),
        (None, "x^2 < 9 / x < 3", 2),
        (None, "1/x < 2 / 1 < 2x / x > 1/2", 2),
        (None, "3/(x-2) < 0 / x > 2", 2),
        (None, "|2x - 1| < 5 / 2x - 1 < 5 / 2x < 6 / x < 3", 2),
        (None, "|2x - 1| < 5 / 2x - 1 < 5 / 2x < 6 / x < 3 / 2x - 1 < -5 / 2x < -4 / x < -2", 5),
        (None, "|2x - 1| < 5 / 2x - 1 < 5 / 2x < 4 / x < 2 / 2x - 1 > -5 / 2x > -4 / x > -2 / -2 < x < 2", 3),
        (None, "|2x - 1| < 5 / 2x - 1 < 5 / x < 3 / 2x - 1 > -5 / x > -2 / x < -2 or x > 3", 6),
        (None, "|2x - 1| > 5 / 2x - 1 > 5 / x > 3 / -2x + 1 > 5 / -2x > 4 / x > -2 / x > 3 or x > -2", 6),
        (None, "|x-1| = 5 / x - 1 = 5 / x = 4 / x - 1 = -5 / x = -4 / x = 4 or x = -4", 3),
        ("x^2 - x - 6 > 0", "x^2 - x - 6 = 0 / (x-3)(x+2) = 0 / x = 3 or x = -2 / -2 < x < 3", 4),
        ("x^2 - x - 6 > 0", "x^2 - x - 6 = 0 / (x+3)(x-2) = 0 / x = -3 or x = 2 / x < -3 or x > 2", 2),
        ("abs(x-1) = 2x", "x - 1 = 2x / x = 1", 2),
        (None, "-4 < 2x < 6 / x < 3", 2),
        ("x>1 and 2x<6", "2x<6 / x<4 / 1<x<4", 2),
        ("2x + 3 > 11", "2x + 3 = 11 / 2x = 8 / x = 4 / x < 4", 4),
        ("x^2 - x - 6 ≤ 0", "(x-3)(x+2) ≤ 0 / Critical values: x = 3, x = -2 / -2 < x < 3", 3),
    ],
)
def test_one_slip_among_cases_is_one_mistake(formula, text, line):
    report = checked(text, formula)
    assert [link.line for link in report.links if link.status == "wrong"] == [line]


def test_a_slip_is_measured_from_its_own_case():
    message = checked("|x - 1| = 5 / x - 1 = 5 / x = 4").first_error.message
    assert message.startswith("This changes the solution: the line before gives x = 6, but this gives x = 4.")


def test_a_wrong_second_case_is_measured_from_the_problem():
    message = checked("|x - 1| < 5 / x - 1 < 5 / x < 6 / x - 1 < -5").first_error.message
    assert message.startswith("This changes the solution: line 1 gives −4 < x < 6, but this gives x < −4.")


@given(st.integers(2, 9), st.integers(1, 20), st.integers(1, 30), st.booleans())
def test_either_order_of_cases_is_correct_and_the_opposite_answer_is_not(a, b, c, is_reversed):
    low, high = Fraction(-c - b, a), Fraction(c - b, a)
    cases = [f"{a}x + {b} < {c} / x < {high}", f"{a}x + {b} > -{c} / x > {low}"]
    working, formula = " / ".join(cases[::-1] if is_reversed else cases), f"abs({a}x + {b}) < {c}"
    assert checked(f"{working} / {low} < x < {high}", formula).verdict == "correct"
    assert checked(f"{working} / x < {low} or x > {high}", formula).first_error_line == 5
