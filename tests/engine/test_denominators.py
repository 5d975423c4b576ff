import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepsolver import Rounding, check, hint, solve

FRACTIONS = Rounding(fractions=True)


def test_each_stage_is_explained():
    assert solve("1/6 + 1/3", rounding=FRACTIONS).render(explain=True).splitlines() == [
        "1/6 + 1/3",
        "= 1/6 + 2/6    Write the fractions over a common denominator",
        "= 3/6          Combine the numerators, and keep the denominator",
        "= 1/2          Divide 3 by 6",
    ]


@pytest.mark.parametrize(
    "working",
    [
        ["2/3 + 3/4", "= 8/12 + 9/12", "= 17/12"],
        ["1/4 + 2/4", "= 3/4"],
        ["(1 + 3)/8 + 1/8", "= 4/8 + 1/8", "= 5/8"],
        ["(4/6 − 11/6)×2", "= (−7/6)×2", "= −7/3"],
        ["2/8 + 4/8", "= 6/8", "= 3/4"],
        ["2/4 + 3/9 − 1", "= 1/2 + 1/3 − 1", "= 3/6 + 2/6 − 6/6", "= −1/6"],
        ["(1/2 + 1/3)×(2 − 1/4)", "= (3/6 + 2/6)×(8/4 − 1/4)", "= 5/6×(7/4)", "= 35/24"],
        ["y = x + 1/2 + 1/3", "y = x + (1/2 + 1/3)", "y = x + (3/6 + 2/6)", "y = x + 5/6"],
        ["1/97 + 1/89", "= 186/8633"],
        ["0.5 + 1/3", "= 5/6"],
    ],
    ids=lambda working: working[0],
)
def test_sums_of_fractions(working):
    assert list(solve(working[0], rounding=FRACTIONS).lines) == working


def test_decimals_take_no_common_denominator():
    assert solve("2/3 + 3/4").lines == ("2/3 + 3/4", "= 0.667 + 0.75", "= 1.417")


def test_a_table_keeps_a_value_in_every_cell():
    (table,) = solve("y = sum(X/4 + 2/4)", {"X": [1, 2]}, rounding=FRACTIONS).to_dict()["steps"][-1]["tables"]
    assert table["rows"][0] == ["1", "1", "1/4", "2/4", "3/4"]


def test_the_common_denominator_is_the_next_hint():
    assert "8/12 + 9/12" in hint("2/3 + 3/4", {}, level=3, rounding=FRACTIONS).message


fractions = st.builds("{}/{}".format, st.integers(-9, 12), st.integers(1, 12))
shapes = st.sampled_from(["{} + {} - {}", "({} - {})*({})", "-({} + {}) + 2 + {}", "({} + {})^2 - {}"])


@given(shapes, st.tuples(fractions, fractions, fractions), st.sampled_from(["text", "ascii", "latex"]))
def test_the_working_passes_and_never_goes_back(shape, terms, format):
    problem = f"y = {shape.format(*terms)}"
    solution = solve(problem, rounding=FRACTIONS)
    assert len(set(solution.lines)) == len(solution.lines)
    assert check(solution.render(format), formula=problem).verdict == "correct"
