"""What each tool is asked. A class's docstring and fields are what a model reads, so they are kept short."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from stepsolver import numbers
from stepsolver.advice import Advice
from stepsolver.catalog import Book, look_up
from stepsolver.checker import check
from stepsolver.data import Layout, Pasted, regress
from stepsolver.engine import solve
from stepsolver.errors import StepsolverError, did_you_mean
from stepsolver.rendering import Renderable, listing
from stepsolver.tutor import hint

_MOST_FAULTS = 5

Formula = Annotated[
    str, Field(description="Text or LaTeX, such as 'z = (X - mu)/sigma' or '2x + 3 = 11', or a name from formulas.")
]
Givens = Annotated[
    dict[str, str | list[str] | list[list[str]]],
    Field(description='Values by name, as strings with their digits as set: {"r": "0.790"}. A list is a column.'),
]
Unknown = Annotated[str | None, Field(description="The symbol to solve for, if it is not the subject.")]


class Arguments(BaseModel):
    # Numbers should travel as strings, but a model that sends 76 for "76" has still been understood.
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


class Rounding(Arguments):
    """At most one of places, sig and fractions. Default: 3 places."""

    places: int | None = None
    sig: Annotated[int | None, Field(description="Significant figures.")] = None
    fractions: bool = False
    carry: Annotated[
        Literal["exact", "rounded", "guarded"],
        Field(description="The next line uses: the unrounded value, the digits shown, or those with guard digits."),
    ] = "exact"
    mode: Literal["half-up", "half-even", "down"] = "half-up"
    final: Annotated[int | None, Field(description="Places, or figures, of the answer alone.")] = None

    def settings(self) -> numbers.Rounding:
        return numbers.Rounding(**vars(self))


class Request(Arguments):
    # Whether the reply in words also says what each step does.
    explains: ClassVar[bool] = False

    def run(self, book: Book) -> Renderable:
        raise NotImplementedError

    @classmethod
    def read(cls, arguments: Any) -> Self:
        if not isinstance(arguments, dict):
            raise StepsolverError("arguments", "The arguments must be a JSON object.", cls._usage())
        try:
            # Some models fill every optional argument with null.
            return cls.model_validate(_without_nulls(arguments))
        except ValidationError as error:
            faults = error.errors(include_url=False, include_input=False)[:_MOST_FAULTS]
        message = " ".join(f"{'.'.join(map(str, fault['loc']))[:100]}: {fault['msg']}." for fault in faults)
        stray = (str(fault["loc"][0]) for fault in faults if fault["type"] == "extra_forbidden")
        nearest = did_you_mean(next(stray, ""), cls.model_fields.keys() - arguments.keys())
        raise StepsolverError("arguments", message, cls._usage(nearest))

    @classmethod
    def _usage(cls, question: str = "") -> Advice:
        names = [name + " (required)" * field.is_required() for name, field in cls.model_fields.items()]
        return Advice(f"{question} The arguments are {listing(names)}.".lstrip())


class Solve(Request):
    """Work a formula line by line, rearrange it, solve an equation or simplify an expression, exactly.
    Call this instead of doing sums yourself. It shows the answer, so use hint for a student who is still trying."""

    explains = True

    formula: Formula
    givens: Givens = {}
    unknown: Unknown = None
    rounding: Rounding = Rounding()

    def run(self, book: Book) -> Renderable:
        return solve(self.formula, self.givens, unknown=self.unknown, rounding=self.rounding.settings(), book=book)


class Check(Request):
    """Mark working: find the first wrong step, and tell honest rounding from a mistake. Call this before you say
    that any working is right or wrong. Without formula and givens the best verdict is consistent, not correct.
    With rounding, the answer must be right to that precision. It shows the corrections."""

    text: Annotated[str, Field(description="The working just as it was written. Do not tidy or correct it.")]
    formula: Annotated[str | None, Field(description="The problem that was set, as for solve.")] = None
    givens: Givens = {}
    unknown: Unknown = None
    rounding: Rounding | None = None

    def run(self, book: Book) -> Renderable:
        rounding = self.rounding.settings() if self.rounding else None
        return check(
            self.text, formula=self.formula, givens=self.givens, unknown=self.unknown, rounding=rounding, book=book
        )


class Hint(Request):
    """Tutor a student without giving the answer away: say where their working stands and what to try next.
    Call this on each turn with all the working so far, and pass on the message without adding to it.
    Start at level 1, and go up one only when they are still stuck."""

    formula: Formula
    givens: Givens = {}
    work: Annotated[str, Field(description="The student's lines so far, just as they were written.")] = ""
    level: Annotated[
        int, Field(ge=1, le=3, description="1 points to the place, 2 names the operation, 3 shows the next line.")
    ] = 1
    unknown: Unknown = None
    rounding: Rounding = Rounding()

    def run(self, book: Book) -> Renderable:
        rounding = self.rounding.settings()
        return hint(
            self.formula, self.givens, self.work, level=self.level, unknown=self.unknown, rounding=rounding, book=book
        )


class TableLayout(Arguments):
    """Only when an error asks for it."""

    delimiter: Literal[",", ";", "\t", "|", " "] | None = None
    decimal_mark: Literal[".", ","] | None = None
    all_rows: Annotated[bool, Field(description="Every row is data, even one like totals.")] = False


class Regress(Request):
    """Fit a least-squares regression to a table, with the working, t, F, p and predictions.
    Call this when you have the raw data. With only r, means and standard deviations, call solve."""

    table: Annotated[
        str | dict[str, list[str | None]],
        Field(description='The data, never a path or URL: CSV text with a header, or {"X": ["10", "12"], ...}.'),
    ]
    y: Annotated[str, Field(description="The column to predict.")]
    x: Annotated[str | list[str], Field(description="The predictor columns.")]
    intercept: bool = True
    predict: Annotated[dict[str, str | list[str]], Field(description='Values to predict from: {"X": "11"}.')] = {}
    worked: Annotated[bool, Field(description="False gives the summary alone.")] = True
    layout: TableLayout = TableLayout()
    rounding: Rounding = Rounding()

    def run(self, book: Book) -> Renderable:
        if isinstance(self.table, str) and len(self.table.strip().splitlines()) < 2:
            advice = "Send the rows themselves, under a header. No file or URL is ever opened."
            raise StepsolverError("table", "The table has no rows of data.", advice)
        return regress(
            Pasted(self.table) if isinstance(self.table, str) else self.table,
            y=self.y,
            x=self.x,
            intercept=self.intercept,
            rounding=self.rounding.settings(),
            predict=self.predict,
            worked=self.worked,
            layout=Layout(**vars(self.layout)),
        )


class Formulas(Request):
    """Find named formulas, with the meaning and range of each symbol. Call this to get a name and the
    spellings of its givens before solve, check or hint. Any other formula can simply be written out."""

    words: Annotated[str, Field(description="A name, or words such as 't test'. Empty gives a long list.")] = ""

    def run(self, book: Book) -> Renderable:
        return look_up(self.words, book)


def _without_nulls(arguments: dict[str, Any]) -> dict[str, Any]:
    present = {name: value for name, value in arguments.items() if value is not None}
    for group in ("rounding", "layout"):
        if isinstance(settings := present.get(group), dict):
            present[group] = {name: value for name, value in settings.items() if value is not None}
    return present
