"""Text that any terminal can show."""

from stepsolver.rendering.escaping import as_ascii
from stepsolver.rendering.formats.text import TextFormat


class AsciiFormat(TextFormat):
    style = "ascii"

    def escape(self, text: str) -> str:
        return as_ascii(text)


FORMAT = AsciiFormat
