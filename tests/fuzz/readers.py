"""Coverage-guided fuzzing of one reader. Anything but a result or a `StepsolverError` is a fault.

pip install atheris
python -m tests.fuzz.readers formula -max_total_time=600 -timeout=10
"""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["stepsolver"]):
    from stepsolver import Book, StepsolverError, check, hint, solve
    from stepsolver.catalog import catalog
    from stepsolver.worksheet import make_sheets

ROOT = Path(__file__).parents[2]
FOLDER = Path(tempfile.mkdtemp())
WORDS = [
    *("sqrt", "sin", "log", "ln", "pi", "abs", "root", "t_inv", "normal_cdf", "mean", " or ", " and ", " to ", " x "),
    *("\\frac{", "\\sqrt[", "\\text{", "\\left(", "\\right)", "\\\\", "&", "$$", "±", "√", "²", "Σ", "≈", "≤", "°"),
    *("1e9", "0.5", "1,234", "%", "!", "^", " = ", "\n= ", "x", "y", " km", "from = ", "choose = [", "range = "),
]
PROBLEMS = [
    ("slope", {"r": "0.79", "Sy": "6.809", "Sx": "4.284"}),
    ("x^2 - 5x + 6 = 0", {}),
    ("sample_sd", {"X": [2, 4, 9]}),
    ("x + y = 5, x - y = 1", {}),
    ("2(x + 1) + x", {}),
    ("-5 < 2x - 1 < 5", {}),
    ("t_test", {"Xbar": "7.4", "mu": "8", "s": "1.3", "n": "25"}),
    ("prediction_band", {"predicted": "17.7%", "SEE": "4.2%"}),
]


def formula(text):
    solution = solve(text)
    for format in ("text", "latex", "html", "json"):
        solution.render(format, explain=True)


def document(text):
    problem, givens = PROBLEMS[len(text) % len(PROBLEMS)]
    try:
        check(text).render("html")
        check(text, formula=problem, givens=givens).render()
        hint(problem, givens, text, level=3).render()
    except StepsolverError as error:
        raise AssertionError("Working never causes an error, short of the limit on its size.") from error


def book(text):
    own = Book.from_text(text)
    for entry in own.search():
        if entry.name not in catalog():
            solve(entry.name, entry.example, book=own)


def worksheet(text):
    path = FOLDER / "worksheet.toml"
    path.write_text(text, "utf-8")
    make_sheets(path, 2).to_dict()


def pages():
    return [solve(*problem).render(format) for problem in PROBLEMS for format in ("text", "latex")]


SEEDS = {
    formula: lambda: ["sqrt(x+2) = x", "2^x = 10", "|2x-1| < 3", r"\frac{1}{2} + 3!", *(text for text, _ in PROBLEMS)],
    document: lambda: [(ROOT / "examples/working.txt").read_text("utf-8"), "So 3 km + 20 m = 3020 m.", *pages()],
    book: lambda: [
        (ROOT / name).read_text("utf-8") for name in ("examples/physics.toml", "tests/catalog/format-1.toml")
    ],
    worksheet: lambda: [
        (ROOT / name).read_text("utf-8") for name in ("examples/regression.toml", "tests/worksheet/format-1.toml")
    ],
}


def main():
    (reader,) = (each for each in SEEDS if each.__name__ == sys.argv[1])
    corpus, words = FOLDER / "corpus", FOLDER / "words"
    corpus.mkdir()
    for number, seed in enumerate(SEEDS[reader]()):
        (corpus / str(number)).write_text(seed, "utf-8")
    words.write_text("".join('"' + "".join(f"\\x{byte:02x}" for byte in word.encode()) + '"\n' for word in WORDS))

    def run(data):
        with suppress(StepsolverError):
            reader(data.decode("utf-8", "ignore"))

    atheris.Setup([sys.argv[0], f"-dict={words}", *sys.argv[2:], str(corpus)], run)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
