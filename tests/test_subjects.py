"""Twenty problems from outside statistics: solved, worked by hand, marked and hinted.

Each working is typed as a student would, with `;` for a new line. A slip replaces its end, from the given line on.
"""

from math import acos, asin, log, log10, pi, radians, sin, sqrt
from typing import NamedTuple

import pytest

from stepsolver import Rounding, check, hint, solve
from tests.tutor.student import follow


class Subject(NamedTuple):
    formula: str
    givens: str
    answers: list[float]
    working: str
    slip_line: int
    slip: str
    rounding: Rounding | None = None
    unknown: str | None = None

    @property
    def problem(self):
        givens = dict(given.split("=") for given in self.givens.split())
        rounding = {"rounding": self.rounding} if self.rounding else {}
        return {"formula": self.formula, "givens": givens, "unknown": self.unknown, **rounding}

    @property
    def right(self):
        return self.working.split("; ")

    @property
    def wrong(self):
        return "\n".join([*self.right[: self.slip_line - 1], *self.slip.split("; ")])


PENCE, THREE_FIGURES = Rounding(places=2), Rounding(sig=3)
# fmt: off
SUBJECTS = {
    "mortgage": Subject(
        "M = P*r/(1 - (1 + r)^(-n))", "P=250000 r=0.045/12 n=300", [250000 / sum(1.00375**-k for k in range(1, 301))],
        "r = 4.5%/12 = 0.00375 per month; 1.00375^-300 = 0.32533; M = 250000 x 0.00375 / (1 - 0.32533); "
        "= 937.5/0.67467; = $1,389.58 a month",
        3, "M = 250000 x 0.00375 / (1 + 0.32533); = 937.5/1.32533; = $707.37 a month", PENCE),
    "titration": Subject(
        "Ca*Va = Cb*Vb", "Va=25.0 Cb=0.105 Vb=22.40", [0.105 * 22.4 / 25],
        "moles NaOH = 0.105 mol/L x 0.02240 L = 0.002352 mol; 1:1 so moles HCl = 0.002352 mol; "
        "Ca = 0.002352/0.0250; Ca = 0.0941 M",
        4, "Ca = 0.941 M", THREE_FIGURES),
    "projectile": Subject(
        "R = v^2*sin(2*theta)/g", "v=22 theta=35° g=9.81", [484 * sin(radians(70)) / 9.81],
        "R = 22^2 x sin(70) / 9.81; = 484 x 0.9397 / 9.81; = 46.4 m",
        2, "= 484 x 0.7739 / 9.81; = 38.2 m", THREE_FIGURES),
    "drug dose": Subject(
        "V = w*d/c*q", "w=18 d=15 c=120 q=5", [270 / 24],
        "dose = 18 kg x 15 mg/kg = 270 mg; 120 mg / 5 mL = 24 mg/mL; V = 270/24 = 11.25 mL",
        3, "V = 24/270 = 0.089 mL"),
    "pH": Subject(
        "pH = -log(H)", "H=3.2e-5", [-log10(3.2e-5)],
        "pH = -log(3.2 x 10^-5); = -(-4.495); pH = 4.49",
        2, "= -(-10.35); pH = 10.35", PENCE),
    "carbon dating": Subject(
        "N = N0*(1/2)^(t/T)", "N=23 N0=100 T=5730", [5730 * log(0.23, 0.5)],
        "23 = 100(0.5)^(t/5730); 0.23 = 0.5^(t/5730); ln 0.23 = (t/5730) ln 0.5; t/5730 = 2.1203; t = 12149 years",
        4, "t/5730 = 0.4716; t = 2702 years", Rounding(places=0)),
    "gravity": Subject(
        "F = G*m1*m2/r^2", "G=6.67e-11 m1=5.97e24 m2=7.35e22 r=3.84e8", [6.67e-11 * 5.97e24 * 7.35e22 / 3.84e8**2],
        "F = (6.67x10^-11)(5.97x10^24)(7.35x10^22)/(3.84x10^8)^2; = 2.927x10^37 / 1.475x10^17; = 1.98x10^20 N",
        2, "= 2.927x10^37 / 3.84x10^8; = 7.62x10^28 N", THREE_FIGURES),
    "price before a sale": Subject(
        "S = P*(1 - d)", "S=68 d=15%", [68 / 0.85],
        "100% - 15% = 85%; 0.85P = 68; P = 68/0.85; P = £80",
        3, "P = 68 x 0.85; P = £57.80"),
    "cosine rule": Subject(
        "c^2 = a^2 + b^2 - 2*a*b*cos(C)", "a=7 b=9 c=12", [acos(-1 / 9)],
        "144 = 49 + 81 - 126 cos C; 14 = -126 cos C; cos C = -0.1111; C = 96.4°",
        2, "144 = 4 cos C; cos C = 36", THREE_FIGURES),
    "refraction": Subject(
        "n1*sin(A) = n2*sin(B)", "n1=1.00 A=40° n2=1.52", [asin(sin(radians(40)) / 1.52)],
        "sin B = sin 40° / 1.52; sin B = 0.6428/1.52 = 0.4229; B = sin^-1(0.4229) = 25.0°",
        1, "sin B = sin 40° x 1.52; sin B = 0.6428 x 1.52 = 0.9771; B = sin^-1(0.9771) = 77.7°", THREE_FIGURES),
    "lens": Subject(
        "1/f = 1/u + 1/v", "f=12 u=20", [12 * 20 / 8],
        "1/v = 1/12 - 1/20; 1/v = 5/60 - 3/60 = 2/60; v = 30 cm",
        3, "v = 0.033 cm"),
    "pendulum": Subject(
        "T = 2*pi*sqrt(L/g)", "T=2.0 g=9.81", [9.81 / pi**2],
        "2.0/(2π) = √(L/9.81); 0.3183 = √(L/9.81); 0.1013 = L/9.81; L = 0.994 m",
        3, "0.3183 = L/9.81; L = 3.12 m", THREE_FIGURES),
    "ideal gas": Subject(
        "P*V = n*R*T", "P=101300 n=0.250 R=8.314 T=25+273", [0.25 * 8.314 * 298 / 101300],
        "T = 25 + 273 = 298 K; V = nRT/P; V = 0.250 x 8.314 x 298 / 101300; V = 0.00611 m^3",
        3, "V = 0.250 x 8.314 x 25 / 101300; V = 0.000513 m^3", THREE_FIGURES),
    "temperature": Subject(
        "F = 9/5*C + 32", "F=98.6", [66.6 / 1.8],
        "98.6 = 1.8C + 32; take 32 off: 66.6 = 1.8C; C = 37 °C",
        2, "take 32 off: 130.6 = 1.8C; C = 72.6 °C"),
    "time of flight": Subject(
        "h = h0 + u*t - 4.9*t^2", "h=0 h0=1.5 u=12", [(12 + sign * sqrt(173.4)) / 9.8 for sign in (-1, 1)],
        "4.9t^2 - 12t - 1.5 = 0; t = (12 ± √(144 + 29.4))/9.8; t = (12 ± 13.168)/9.8; "
        "t = 2.57 s (time can't be negative)",
        2, "t = (12 ± √(144 - 29.4))/9.8; t = (12 ± 10.705)/9.8; t = 2.32 s", PENCE),
    "years of saving": Subject(
        "A = P*(1 + r)^n", "A=8000 P=5000 r=6%", [log(1.6, 1.06)],
        "8000 = 5000 x 1.06^n; 1.06^n = 1.6; n = log 1.6 / log 1.06; n = 8.07 years",
        2, "1.06^n = 3000; n = log 3000 / log 1.06; n = 137.4 years", THREE_FIGURES),
    "percentage change": Subject(
        "change = (new - old)/old*100", "new=1380 old=1500", [-120 / 15],
        "1380 - 1500 = -120; -120/1500 = -0.08; change = -0.08 x 100 = -8%",
        2, "-120/1380 = -0.087; change = -0.087 x 100 = -8.7%"),
    "radius of a sphere": Subject(
        "V = 4/3*pi*r^3", "V=500", [(375 / pi) ** (1 / 3)],
        "500 = 4/3 x 3.14 x r^3; r^3 = 500/4.187 = 119.4; r = ∛119.4 = 4.9 cm",
        3, "r = √119.4 = 10.9 cm", Rounding(places=1)),
    "tickets": Subject(
        "a + c = 120, 8.5a + 5c = 859", "", [259 / 3.5, 120 - 259 / 3.5],
        "c = 120 - a; 8.5a + 5(120 - a) = 859; 3.5a + 600 = 859; 3.5a = 259; a = 74 adults; c = 120 - 74 = 46 children",
        3, "7.5a + 600 = 859; 7.5a = 259; a = 34.5"),
    "speed from energy": Subject(
        "E = 1/2*m*v^2", "", [-sqrt(2 * 7 / 3), sqrt(2 * 7 / 3)],
        "2E = mv^2; v^2 = 2E/m; v = √(2E/m)",
        2, "v^2 = 2E - m; v = √(2E - m)", unknown="v"),
}
# fmt: on
# Where an answer keeps its letters, it is tried at these values.
LETTERS = {"E": 7, "m": 3}


subjects = pytest.mark.parametrize("subject", SUBJECTS.values(), ids=SUBJECTS)


@subjects
def test_the_answer_is_right(subject):
    values = solve(**subject.problem).exact
    at = {letter: LETTERS[letter.name] for value in values for letter in value.free_symbols}
    assert [float(value.subs(at)) for value in values] == pytest.approx(subject.answers, rel=1e-9)


@subjects
def test_the_worked_solution_is_marked_correct(subject):
    assert check("\n".join(solve(**subject.problem).lines), **subject.problem).verdict == "correct"


@subjects
def test_right_working_passes_with_the_problem_and_without(subject):
    work = "\n".join(subject.right)
    assert (check(work, **subject.problem).verdict, check(work).verdict) == ("correct", "consistent")


@subjects
def test_a_slip_is_found_on_its_line(subject):
    assert check(subject.wrong, **subject.problem).first_error_line == subject.slip_line
    assert hint(work=subject.wrong, **subject.problem).line == subject.slip_line


@subjects
def test_right_working_is_encouraged_at_each_line(subject):
    pages = ["\n".join(subject.right[:count]) for count in range(len(subject.right) + 1)]
    statuses = [hint(work=page, **subject.problem).status for page in pages]
    assert statuses == ["start", *["continue"] * (len(pages) - 2), "done"]


@subjects
def test_hints_lead_to_correct_work_from_the_start_from_midway_and_from_a_slip(subject):
    for work in "", "\n".join(subject.right[:2]), subject.wrong:
        page = "\n".join(follow(work=work, **subject.problem))
        assert check(page, **subject.problem).verdict == "correct", page
