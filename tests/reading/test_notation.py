import pytest

from stepsolver import Formula, StepsolverError, solve
from stepsolver.rendering import write


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("7 − 2×3 ÷ 4", "5.5"),
        ("2(3 + 4)(5)", "70"),
        ("{[2 + 1]·(4 - 1)}", "9"),
        ("-3^2", "-9"),
        ("2**3^2", "512"),
        ("2⁻² + 3²", "9.25"),
        ("√16 + cbrt(-27) + root(32, 5)", "3"),
        ("||-2| - 5|", "3"),
        ("⌊2.5⌋ + ceil(2.5)", "5"),
        ("4! + C(5, 2) + 5P2", "54"),
        ("exp(0) + ln(e) + log(100) + log₂(8)", "7"),
        ("sin 30° + cos(60 deg) + tan(pi/4)", "2.000"),
        ("degrees(sin⁻¹(1))", "90.000"),
        ("15% * 200", "30"),
        ("1.5e3 + 2×10³", "3500"),
        ("1,234,567 + 0,5", "1234567.5"),
        ("2½ + ¼", "2.75"),
        (r"\frac{1}{2} \cdot \sqrt[3]{8} + \binom{4}{2}", "7"),
        (r"\left(1 + 2\right)^{2} \times 10\%", "0.9"),
    ],
)
def test_every_operator(typed, value):
    assert solve(typed).answer == value


@pytest.mark.parametrize(
    ("typed", "names", "read"),
    [
        ("bX + c", "b X", "b*X + c"),
        ("BMI*2", "", "BMI*2"),
        ("2x - 1", "", "2*x - 1"),
        ("3 x 4", "", "3*4"),
        ("a² + Sx³", "", "a^2 + Sx^3"),
        ("πr²", "", "pi*r^2"),
        ("P(A|B)*P(B)", "", "P(A|B)*P(B)"),
        ("P(1 + r)", "P r", "P*(1 + r)"),
        ("3/2*10%", "", "3/2*10%"),
        (r"\bar{X} + \hat{p} + \mu_{0} + S_{x}", "", "Xbar + phat + mu0 + Sx"),
    ],
)
def test_names_and_implicit_products(typed, names, read):
    assert write(Formula(typed, names=frozenset(names.split())).statement, "ascii") == read


@pytest.mark.parametrize(
    "message",
    [
        "This ( is never closed.\n  y = (2 + [3]\n      ^\nHint: Add its ).",
        "This ] closes nothing.\n  y = 2 + 3]\n           ^\nHint: Remove it, or open a bracket before it.",
        "Something is missing after +.\n  2 + * 3\n      ^\nHint: A number, a name or a bracket should come next.",
        "The character '$' has no meaning here.\n  y = $5\n      ^\nHint: Give the number without its currency.",
        "There is no function named sqtr.\n  sqtr(2)\n  ^^^^\nHint: Did you mean sqrt? For a product, write sqtr*(…).",
        "This can be read with the whole product as the divisor, 1/(2*x), or with only the first factor as the "
        "divisor, 1/2*x.\n  1/2x\n  ^^^^\nHint: Write it in the form that you mean.",
    ],
)
def test_text_that_cannot_be_read(message):
    with pytest.raises(StepsolverError) as caught:
        Formula(message.splitlines()[1].strip())
    assert str(caught.value) == message


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("(" * 500 + "1" + ")" * 500, "limit-nesting"),
        ("-" * 5000 + "1", "limit-nesting"),
        ("1+" * 20_000 + "1", "limit-length"),
        ("9" * 5000, "limit-digits"),
        ("1e999999999", "limit-exponent"),
    ],
    ids=lambda value: value[:14],
)
def test_text_past_a_limit(text, code):
    with pytest.raises(StepsolverError) as caught:
        Formula(text)
    assert caught.value.code == code


@pytest.mark.parametrize(
    ("typed", "names", "left"),
    [
        ("pH = -log(H)", "H", "pH"),
        ("sp = sqrt(p*(1 - p)/n)", "p n", "sp"),
        ("SEE = S*E", "", "SEE"),
        ("ax = b", "x", "a*x"),
        ("xy = x + y", "", "x*y"),
        ("mgh = m*v^2/2", "m g h", "m*g*h"),
    ],
)
def test_a_lone_word_on_the_left_is_a_name_unless_its_letters_are_needed(typed, names, left):
    assert write(Formula(typed, names=frozenset(names.split())).statement.args[0], "ascii") == left


@pytest.mark.parametrize("text", ["sqrt(x = 1)", "2(1, -3)", "x + (1 to 2)", "(a < b)%"])
def test_a_statement_cannot_stand_inside_a_calculation(text):
    with pytest.raises(StepsolverError, match="cannot stand inside a calculation"):
        Formula(text)


@pytest.mark.parametrize("text", ["log(8,2)", "root(8,3)", "normal_cdf(-1,1)"])
def test_two_values_are_never_taken_for_one_decimal(text):
    with pytest.raises(StepsolverError, match=r"as two values|not 2"):
        solve(text)


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("15% of 80", "12"),
        ("15 percent of 80 + 1", "13"),
        ("3/4 of 20", "15"),
        ("½ of ½ of 8", "2"),
        (r"\frac{3}{4} \text{ of } 20", "15"),
        ("60/(15% of 80)", "5"),
        ("15% of x = 12", "80"),
    ],
)
def test_of_multiplies_a_share(typed, answer):
    assert solve(typed).answer == answer


@pytest.mark.parametrize(
    ("typed", "code"), [("3 of 20", "syntax"), ("60/15% of 80", "ambiguous"), ("12 ÷ 1/2 of 4", "ambiguous")]
)
def test_any_other_of_is_refused(typed, code):
    with pytest.raises(StepsolverError) as caught:
        solve(typed)
    assert caught.value.code == code


def test_a_share_of_a_word_is_still_a_label():
    assert solve("10% of sales = 0.1*30").lines[-1] == "10% of sales = 3"
