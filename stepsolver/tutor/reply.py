"""What the tutor says."""

from dataclasses import dataclass
from typing import Any, Literal

from stepsolver.rendering import Block, Paragraph, Renderable, Sentence, Table

Standing = Literal["start", "continue", "mistake", "done"]

PLACE, LINE = 1, 3


@dataclass(frozen=True, repr=False)
class Hint(Renderable):
    """Where a student stands, and what to try next.

    `line` is the number of the line that must be written again, if one must. At level 3, `next_line` is what
    to write: in place of that line and those after it, or else at the end. `tables` give its totals.
    """

    status: Standing
    level: int
    message: Sentence
    line: int | None = None
    next_line: str = ""
    tables: tuple[Table, ...] = ()

    def blocks(self, explain: bool = False) -> list[Block]:
        return [Paragraph(self.message), *self.tables]

    def to_dict(self) -> dict[str, Any]:
        return {
            "status": self.status,
            "level": self.level,
            "message": str(self.message),
            "line": self.line,
            "next_line": self.next_line,
        }

    def __repr__(self) -> str:
        return f"<Hint {self.status}: {self.message}>"
