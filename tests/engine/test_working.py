from concurrent.futures import ThreadPoolExecutor

import pytest
import sympy

from stepsolver import Rounding, solve
from stepsolver.engine import pose, work

LESSON = {"r": "-0.924", "Sx": "7.220", "Sy": "24.805", "Y": 76, "Ybar": "105.875", "Xbar": "14.125"}
QUADRATIC = "x = (-b ± sqrt(b^2 - 4*a*c))/(2a)"


def lines(formula, givens=None, **settings):
    return list(work(pose(formula, givens), Rounding(**settings)).lines)


def test_the_lesson():
    assert lines("predicted_x", LESSON) == [
        "X′ = [[(r×Sx)/Sy]×(Y − Ȳ)] + X̄",
        "X′ = [[(−0.924×7.220)/24.805]×(76 − 105.875)] + 14.125",
        "X′ = [[−6.671/24.805]×(−29.875)] + 14.125",
        "X′ = [(−0.269)×(−29.875)] + 14.125",
        "X′ = 8.035 + 14.125",
        "X′ = 22.160",
    ]


def test_each_step_says_what_it_does():
    assert solve("y = a^2 + 3*a + 1", {"a": -2}).render(explain=True).splitlines() == [
        "y = a² + 3×a + 1",
        "y = (−2)² + 3×(−2) + 1    Put in −2 for a",
        "y = 4 + (−6) + 1          Square −2; multiply 3 by −2",
        "y = −1                    Add 4, −6 and 1",
    ]


@pytest.mark.parametrize(
    "working",
    [
        ["17.7% ± 1.96×4.2%", "= 17.7% ± 8.232%", "= 9.468% to 25.932%"],
        ["5 ± (−2)", "= 3 to 7"],
        ["5 ± 0", "= 5"],
        ["x = ±√2", "x = ±1.414", "x = −1.414 or x = 1.414"],
        ["180° − 2×35.5°", "= 180° − 71°", "= 109°"],
        ["15%×200", "= 30"],
        ["(2 + 3)%", "= 5%"],
        ["(−8)^(1/3)", "= −2"],
        ["27^(−2/3)", "= 0.111"],
        ["⌈100/3⌉", "= ⌈33.333⌉", "= 34"],
        ["100!", "≈ 9.333×10¹⁵⁷"],
        ["y = 2×x×3", "y = 2×3×x", "y = 6×x"],
        ["y = x − 1 − 2", "y = x − (1 + 2)", "y = x − 3"],
        ["y = 1 − x + 2", "y = 1 + 2 − x", "y = 3 − x"],
    ],
    ids=lambda working: working[0],
)
def test_working_in_decimals(working):
    assert lines(working[0]) == working


@pytest.mark.parametrize(
    "working",
    [
        ["1/2 + 1/3×2", "= 1/2 + 2/3", "= 3/6 + 4/6", "= 7/6"],
        ["−3/4 + 1", "= −3/4 + 4/4", "= 1/4"],
        ["5%/3", "= (5/3)%"],
        ["√8×3/6", "= 2√2×3/6", "= 6√2/6", "= √2"],
        ["π×3²", "= π×9", "= 9π"],
        ["(1 + √5)/2"],
        ["ln(2) + 2×3", "= ln(2) + 6"],
    ],
    ids=lambda working: working[0],
)
def test_working_in_fractions(working):
    assert lines(working[0], fractions=True) == working


def test_two_roots_or_one():
    assert lines(QUADRATIC, {"a": 1, "b": -4, "c": 1}, fractions=True)[-1] == "x = 2 − √3 or x = 2 + √3"
    assert solve(QUADRATIC, {"a": 1, "b": -4, "c": 1}).exact == (2 - sympy.sqrt(3), 2 + sympy.sqrt(3))
    assert solve(QUADRATIC, {"a": 1, "b": -2, "c": 1}).exact == (1,)


def test_a_sympy_equation():
    x, y = sympy.symbols("x y", positive=True)
    assert lines(sympy.Eq(y, sympy.sqrt(x) / 2), {x: 9}) == ["y = √x/2", "y = √9/2", "y = 3/2", "y = 1.5"]


def test_a_given_that_is_a_formula_is_worked_first():
    assert str(solve("y = 2*a", {"a": "b + 1", "b": 2})).split("\n\n") == [
        "Work out a",
        "a = b + 1\na = 2 + 1\na = 3",
        "Work out y",
        "y = 2×a\ny = 2×3\ny = 6",
    ]


@pytest.mark.parametrize(
    ("formula", "notes"),
    [
        ("y = 2*3*x", ["x has no value, so it stays a symbol."]),
        ("sin(1)", ["An angle without a degree sign is taken in radians. For degrees, write 30° or 30 deg."]),
        ("sin((10 + 20)°)", []),
        ("arctan(1)", ["The angle is in radians: 0.785 is 45°."]),
        ("log(2)", ["log is to base 10. For the natural logarithm, write ln."]),
    ],
)
def test_notes_say_what_was_taken_for_granted(formula, notes):
    assert list(work(pose(formula), Rounding()).notes) == notes


def test_a_long_sum_of_irrationals_can_be_refined():
    total = sum(sympy.sqrt(n).evalf(80) for n in range(1200))
    solution = solve(" + ".join(f"√{n}" for n in range(1200)), rounding=Rounding(sig=60))
    assert solution.answer == str(total.evalf(60))


def test_the_deepest_nesting_prints():
    assert solve("1" + "/1" * 118).render("html").count("<tr") == 119


def test_threads_agree():
    def solved(places):
        return solve("y = pi*sqrt(x) + ln(x)", {"x": places + 2}, rounding=Rounding(places=places)).to_dict()

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(solved, range(80))) == list(map(solved, range(80)))


def test_the_name_of_a_distribution_is_explained_once():
    assert solve("t_tail_inv(0.05/2, 7)").notes == (
        "t_tail_inv(0.025, 7) is the point with an area of 0.025 above it under the t curve, with 7 df.",
    )
    assert solve("normal_cdf(0) + normal_cdf(1)").notes == (
        "normal_cdf(0) is the area under the normal curve below 0.",
    )
