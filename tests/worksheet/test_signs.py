import pytest

from stepsolver import check
from stepsolver.worksheet import make_sheets
from stepsolver.worksheet.wording import wording_from


def asked(text, values):
    known = dict(zip("abc", values.split(), strict=False))
    (paragraph,) = wording_from(text, known).paragraphs(known)
    return paragraph.text


def sheets(toml, text, formula, givens):
    return make_sheets(toml(f'[[problem]]\ntext = "{text}"\nformula = "{formula}"\ngivens = {{ {givens} }}'), 1)


@pytest.mark.parametrize(
    ("text", "values", "expected"),
    [
        ("Solve {a}x + {b} = {c}.", "1 -7 19", "Solve x − 7 = 19."),
        ("Solve {a}x + {b} = {c}.", "3 -8 -13", "Solve 3x − 8 = −13."),
        ("Solve {a}x + {b} = {c}.", "-1 0 2", "Solve −x = 2."),
        ("Solve {a}x + {b} = {c}.", "1/2 -1/3 1", "Solve (1/2)x − 1/3 = 1."),
        ("{a}x² - {b}x + {c} = 0", "1 -1 -6", "x² + x − 6 = 0"),
        ("{a}x^2+{b}x+{c}=0", "2 0 -3", "2x^2−3=0"),
        ("Expand {a}(x - {b})({c}x + 1).", "1 -3 -1", "Expand (x + 3)(−x + 1)."),
        ("-{a}x + {b} >= {c}", "-1 -3 1", "x − 3 >= 1"),
        ("|x + {b}| = {a}|x|", "1 -3", "|x − 3| = |x|"),
        ("the line y = {a}x + {b}", "1 -2", "the line y = x − 2"),
        ("Given {a}x - {b}, stop.", "1 -3", "Given x + 3, stop."),
        ("{a}m + {b} = {c}", "1 -3 5", "m − 3 = 5"),
        ("s = {a}t² + {b}t", "1 -1", "s = t² − t"),
        ("2x + {a} y = 8", "0", "2x + 0 y = 8"),
        ("y = 2x + {a} sin(x)", "0", "y = 2x + 0 sin(x)"),
        ("y = 2x + {a}x (x + 1)", "0", "y = 2x + 0x (x + 1)"),
        ("y = 2x + {a}.5", "0", "y = 2x + 0.5"),
        ("y = 0.{a}x + 2", "1", "y = 0.1x + 2"),
        ("y = 2{a}x + 2", "1", "y = 21x + 2"),
        ("x + {a}² = 2^{b}", "-3 -2", "x + (−3)² = 2^(−2)"),
    ],
)
def test_algebra_is_written_as_by_hand(text, values, expected):
    assert asked(text, values) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{a} + {b} =", "1 + (−3) ="),
        ("What's {a} - {b}?", "What's 1 − (−3)?"),
        ("Work out {a} x {b} + {c}.", "Work out 1 x (−3) + 0."),
        ("Find {b}² and {b}/{b}.", "Find (−3)² and −3/(−3)."),
        ("y = {a} + {b}", "y = 1 + (−3)"),
    ],
)
def test_arithmetic_keeps_its_numbers_and_brackets_a_negative(text, expected):
    assert asked(text, "1 -3 0") == expected


@pytest.mark.parametrize(
    "text",
    [
        "A rod is {a}m long, so L = {a}m, at v = {a}m/s for t = {a}y.",
        "Add {a}m + {c}m, and {a}h + {c}m.",
        "It is between {a} - {b}, or {a}m-{b}m, or ({a} - {b}), or {a}°C - {b}°C.",
        "Use a {a}x lens ({a}x) in Room B-{c} at the point ({a}, {b}).",
        "With r = {b}, find the y-intercept.",
    ],
)
def test_prose_is_left_as_it_is(text):
    assert asked(text, "1 -3 0") == text.format(a="1", b="−3", c="0")


@pytest.mark.parametrize(
    ("suffix", "expected"),
    [
        (".txt", "Solve x − 7 = 19."),
        (".md", "Solve x − 7 = 19."),
        (".json", '"Solve x - 7 = 19."'),
        (".tex", r"Solve x \(-\) \(7\) = \(19\)."),
        (".html", "Solve x − 7 = 19."),
        (".xml", "Solve x &amp;#8722; 7 = 19."),
    ],
)
def test_every_format_has_the_tidy_equation(toml, suffix, expected):
    made = sheets(toml, "Solve {a}x + {b} = {c}.", "a*x + b = c", "a = 1, b = -7, c = 19")
    assert expected in made.save(f"quiz{suffix}")[0].read_text("utf-8")


@pytest.mark.parametrize(
    ("text", "formula", "first"),
    [
        ("Solve {a}x + {b} = {c}.", "a*x + b = c", "x − 7 = 19"),
        ("Solve {a}x + {b} < {c}.", "a*x + b < c", "x − 7 < 19"),
        ("Solve {a}x + {b}y = {c} and x + y = {a}.", "a*x + b*y = c; x + y = a", "x − 7y = 19, x + y = 1"),
        ("Solve ax + b = c, where a = {a}, b = {b} and c = {c}.", "a*x + b = c", "a×x + b = c"),
        ("Solve {a}n + {b} = {c}.", "a*x + b = c", "a×x + b = c"),
        ("Unlike {a}x = {c}, this has {b} added.", "a*x + b = c", "a×x + b = c"),
    ],
)
def test_the_key_starts_from_the_equation_that_is_set(toml, text, formula, first):
    (question,) = sheets(toml, text, formula, "a = 1, b = -7, c = 19").variants[0].questions
    assert question.solution.lines[0] == first
    assert check(question.solution.render(), formula=formula, givens=question.givens).verdict == "correct"
