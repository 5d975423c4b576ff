"""How whole answers end: the closing words, a second answer, a table's bounds and the decision."""

import pytest

from stepsolver import check

Z = ("z_score", {"X": 83, "mu": 71, "sigma": 8}, "z = (83 - 71)/8 = 1.5")
MEAN = ("mean", {"X": [21, 34, 28, 19, 33]}, "mean = (21 + 34 + 28 + 19 + 33)/5 = 27")
FALL = ("percent_change", {"before": 80, "after": 68}, "change = (68 - 80)/80 × 100 = -15")
RISE = ("percent_change", {"before": 80, "after": 92}, "(92 - 80)/80 = 0.15")
T_TEST = ("t_test", {"Xbar": "7.4", "mu": 8, "s": "1.3", "n": 25}, "t = (7.4 - 8)/(1.3/5) = -2.31")
FAR_OUT = ("t_test", {"Xbar": "6.7", "mu": 8, "s": "1.3", "n": 25}, "t = (6.7 - 8)/(1.3/5) = -5")
TIME = ("t = d/v", {"d": 90, "v": 60}, "t = 90/60 = 1.5")


def ended(problem, ending):
    formula, givens, working = problem
    return check(f"{working}\n{ending}", formula=formula, givens=givens)


@pytest.mark.parametrize(
    ("problem", "ending"),
    [
        (Z, "The z-score is 1.5."),
        (Z, "The score is 12 above the mean."),
        (Z, "The mean is 71."),
        (Z, "z = 1.5 or 3/2"),
        (MEAN, "The mean is about 30."),
        (MEAN, "The mean is 2 more than last year's."),
        (MEAN, "The median is 28."),
        (MEAN, "The mean is 27, and 72 people were asked."),
        (FALL, "The price fell by 15%."),
        (RISE, "That is a 15% increase."),
        (TIME, "So t is 90 minutes."),
        (TIME, "t = 1.5 hours or 90 minutes"),
        (T_TEST, "0.02 < p < 0.05"),
        (T_TEST, "Reject H0 if p < 0.05.\n0.02 < p < 0.05, so reject H0."),
        (T_TEST, "p = 0.030\np < 0.05, so reject H0."),
        (T_TEST, "p = 0.030\nWe would reject at the 1% level if p < 0.01."),
        (FAR_OUT, "p < 0.001"),
    ],
)
def test_a_true_ending_is_correct(problem, ending):
    report = ended(problem, ending)
    assert report.verdict == "correct", report.render()


@pytest.mark.parametrize(
    ("problem", "ending", "message"),
    [
        (Z, "The z-score is -1.5.", "The working gives 1.5, not −1.5."),
        (Z, "So z is **2.5**", "The working gives 1.5, not 2.5."),
        (MEAN, "The mean is 28.", "The working gives 27, not 28."),
        (MEAN, "On average they scored 72 points.", "The working gives 27, not 72."),
        (Z, "z = 1.5 or z = -1.5", "The problem has only one answer, and it is not −1.5."),
        (T_TEST, "0.01 < p < 0.02", "p is 0.0299, which is not between these."),
        (T_TEST, "p = 0.030\np > 0.05, so do not reject H0.", "0.03 > 0.05 is not true."),
        (T_TEST, "p = 0.030\nSince p < 0.01, reject H0.", "0.03 < 0.01 is not true."),
    ],
)
def test_a_false_ending_is_the_one_mistake(problem, ending, message):
    assert [link.message for link in ended(problem, ending).links if link.status == "wrong"] == [message]


def test_a_closing_number_from_nowhere_is_said_to_be_unchecked():
    assert ended(MEAN, "They scored 46 on average.").unchecked == ("Line 2: “46” does not come from the working.",)


def test_a_level_alone_is_no_p_value():
    assert ended(T_TEST, "p < 0.05").verdict == "consistent"


@pytest.mark.parametrize(
    "text",
    [
        "H0: p = 0.5\nz = 0.08/0.03 = 2.67\nSince p < 0.05, reject H0.",
        "z = -0.08/0.03 = -2.67\nSince z > 1.96, reject H0.",
    ],
)
def test_a_reason_that_is_loosely_put_is_not_accused(text):
    assert check(text).verdict == "consistent"


def test_a_bare_equation_needs_both_roots_but_a_formula_for_a_length_does_not():
    assert check("x = 7", formula="x^2 = 49").verdict == "consistent"
    triangle = {"formula": "c^2 = a^2 + b^2", "givens": {"a": 3, "b": 4}, "unknown": "c"}
    workings = ("c = 5", "c = sqrt(9 + 16) = 5", "c^2 = 9 + 16 = 25", "c = 6")
    assert [check(each, **triangle).verdict for each in workings] == ["correct", "correct", "consistent", "incorrect"]
