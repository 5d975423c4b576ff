"""How far one member of a chain reaches, and which of its words are only labels."""

import re
from collections.abc import Collection

from stepsolver.reading.latex import Plain
from stepsolver.reading.tokens import Token, at, closing
from stepsolver.reading.words import ends_in_a_share
from stepsolver.reading.working import units
from stepsolver.reading.working.pieces import CLAUSE_WORDS, SMALL_WORDS, is_symbol
from stepsolver.reading.working.statements import Member

_QUANTITY_ENDS = ("NUMBER", "CLOSE", "SUFFIX", "DOTS")
_FIGURES_GO_ON = re.compile(r"\d[ \u00a0\u2009\u202f](?:\d{3}(?![\d-])|\d+/\d)|\d ?[¼-¾⅐-⅞]")
_ANOTHER_VALUE = re.compile(
    r"(?:, ?(?:or|and)?|or|and|to) *\$?[-−–+±]? ?\$?(?:[\d.(⁅√]|sqrt)"
    r"[^=<>≤≥≈a-zA-Z]*(?:sqrt[^=a-z]*)?(?:$|\. |[a-zA-Z]{1,3}\W*$|\t)"
)
_PRECISION = re.compile(r"\d ?(?:d\.? ?p|s\.? ?f|sig|dec)\b", re.IGNORECASE)
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_TAG = re.compile(r"\([1-9]\)\s*$")
_LONGEST_REMARK = 40
_CURRENCY = re.compile("[$€£¥₹]")


class Extent:
    """Reads pieces from `index` for as long as they make one expression."""

    def __init__(
        self, line: Plain, pieces: list[Token], index: int, variables: Collection[str], is_first: bool
    ) -> None:
        self.line, self.pieces, self.variables, self.is_first = line, pieces, variables, is_first
        self.start = self.index = self.complete = index
        self.depth = self.bars = 0
        self.wants_operand = True
        self.ends_chain = self.loose = False
        self.edits: dict[int, str] = {}
        self.units: dict[int, str] = {}
        self.names: list[str] = []
        self.either: list[Token] = []
        self.shorter: list[int] = []

    def member(self) -> Member | None:
        while self.index < len(self.pieces) and (self.operand() if self.wants_operand else self.after_operand()):
            if not self.wants_operand:
                self.complete = self.index
        if self.complete == self.start:
            return None
        if self.wants_operand:
            # What follows the last operator is not maths: a dash before a remark, or something left out.
            self.loose |= self.depth > 0 or self.pieces[self.complete].value not in "-–—"
            self.index, self.ends_chain = self.complete, True
        return self.built()

    def operand(self) -> bool:
        piece = self.pieces[self.index]
        if piece.type == "WORD":
            return self.words_as_operand()
        if piece.type == "CLOSE" and at(self.pieces, self.index + 1).type == "OPEN":
            self.blank(self.index + 1)
            return True
        if piece.type in ("STOP", "RELATION", "COMMA", "CLOSE"):
            return False
        if piece.type == "APPLIED":
            letter, bracket, inside = piece.value.partition("(")
            name = re.sub(r"[^\w']|²" if not bracket else "[² ]", "", letter) + bracket + inside
            self.write(piece.start, name.ljust(len(piece.value)))
            self.names.append(name)
        self.depth += piece.type == "OPEN"
        self.bars += piece.type == "BAR"
        self.take(wants_operand=piece.type in ("SIGN", "OPEN", "FUNCTION", "BAR", "OTHER", "SUFFIX"))
        return True

    def words_as_operand(self) -> bool:
        end = self.index
        while at(self.pieces, end).type == "WORD" and (end == self.index or not self.breaks_phrase(end)):
            end += 1
        words, following = self.pieces[self.index : end], at(self.pieces, end)
        english = words[0].value.lower() in SMALL_WORDS and len(words) > 1 and not is_symbol(words[1].value)
        if is_symbol(words[0].value) and not english and not (self.is_first and not is_symbol(words[-1].value)):
            self.take(wants_operand=False)
        elif following.type == "NUMBER":
            self.loose = True
            self.blank(end)
        elif len(words) <= 2 or following.type in ("RELATION", "SIGN", "CLOSE"):
            if len(words) > 1 or len(words[0].value) > 3:
                phrase = "_".join(re.sub(r"[\W_]|\d+(?=\D)", "", word.value).translate(_LOWERED) for word in words)
                self.names.append(phrase)
                self.write(words[0].start, phrase.ljust(words[-1].end - words[0].start))
            self.index, self.wants_operand = end, False
        else:
            return False
        return True

    def breaks_phrase(self, index: int) -> bool:
        return self.pieces[index].value.lower() in CLAUSE_WORDS or units.operates(self.pieces, index)

    def after_operand(self) -> bool:
        before, piece = self.pieces[self.index - 1], self.pieces[self.index]
        if piece.type == "WORD" and units.operates(self.pieces, self.index):
            # Whether this x multiplies is the parser's to decide. Either way, the maths goes on.
            self.take(wants_operand=True)
        elif piece.type == "COMMA" or piece.value in ("or", "and", "to") or (piece.value == ";" and self.depth):
            return self.another_value()
        elif piece.value == "of" and self.is_share():
            self.write(piece.start, "× ")
            self.take(wants_operand=True)
        elif before.type in _QUANTITY_ENDS and self.has_unit():
            return self.unit()
        elif piece.type == "WORD":
            return self.word_as_factor(before, piece)
        elif piece.type == "OPEN":
            return self.bracket_after_operand(before, piece)
        elif piece.type == "NUMBER":
            goes_on = before.type == "NUMBER" and _FIGURES_GO_ON.match(self.line.text, before.end - 1)
            if not (
                goes_on
                or before.type == "CLOSE"
                or before.value == "!"
                or (before.type == "SUFFIX" and before.touches(piece))
            ):
                return False
            self.take(wants_operand=False)
        else:
            return self.sign_after_operand(before, piece)
        return True

    def sign_after_operand(self, before: Token, piece: Token) -> bool:
        if (
            piece.type == "DOTS"
            and before.touches(piece)
            and before.type == "NUMBER"
            and not self.is_tag(self.index + 1)
        ):
            self.blank(self.index + 1)
        elif piece.type == "BAR":
            closes = self.bars > 0
            if not closes and not any(later.type == "BAR" for later in self.pieces[self.index + 1 : self.index + 40]):
                return False
            self.bars += -1 if closes else 1
            self.take(wants_operand=not closes)
        elif piece.type == "CLOSE":
            if not self.depth and self.index == self.start + 1 + (self.pieces[self.start].type == "SIGN"):
                return False
            self.depth = max(0, self.depth - 1)
            self.take(wants_operand=False)
        elif piece.type == "OTHER":
            if at(self.pieces, self.index + 1).type not in ("NUMBER", "OPEN"):
                return False
            self.loose |= piece.value == ":"
            self.write(piece.start, piece.value.replace(":", "/"))
            self.take(wants_operand=True)
        elif piece.type in ("SIGN", "SUFFIX"):
            self.take(wants_operand=piece.type == "SIGN")
        elif piece.type in ("FUNCTION", "APPLIED"):
            self.wants_operand = True
        else:
            return False
        return True

    def is_share(self) -> bool:
        """Whether this `of` multiplies, as in `20% of 50` and `1/3 of 12`."""
        text = self.line.text[self.pieces[self.start].start : self.pieces[self.index].start]
        whole = at(self.pieces, self.index + 1)
        is_value = whole.type in ("NUMBER", "OPEN") or (whole.value in self.variables and whole.value not in "aI")
        return is_value and ends_in_a_share(text)

    def another_value(self) -> bool:
        piece = self.pieces[self.index]
        if not self.depth and (self.is_first or not _ANOTHER_VALUE.match(self.line.text, piece.start)):
            return False
        if at(self.pieces, self.index + 1).value in ("or", "and"):
            self.blank(self.index + 1)
        self.take(wants_operand=True)
        return True

    def has_unit(self) -> bool:
        piece, following = self.pieces[self.index], at(self.pieces, self.index + 1)
        if units.could_be_either(piece.value):
            self.either.append(piece)
        start = self.pieces[self.index - 1].start
        is_price = bool(_CURRENCY.match(self.line.text[start - 1 : start]))
        # In "a = 3 b = 4" the b is the next label.
        labels = not self.is_first and following.type == "RELATION" and piece.value in self.variables
        return not (labels and len(piece.value) > 1) and units.starts_unit(
            self.pieces, self.index, self.variables, is_price
        )

    def unit(self) -> bool:
        end = units.unit_end(self.pieces, self.index)
        if end == self.index:
            return False
        first, last = self.pieces[self.index], self.pieces[end - 1]
        # In "= 43.7 plug in x = 14" the words lead to another statement.
        is_label = last is not first and last.value in self.variables and self.pieces[end - 2].type == "WORD"
        if is_label and (not self.is_first or end - self.index > 2) and at(self.pieces, end).type == "RELATION":
            return False
        self.units[self.pieces[self.index - 1].end] = self.line.text[first.start : last.end]
        self.blank(end)
        self.complete = end
        if units.IN_TWO_PARTS.match(self.line.text, first.start):
            # There is no room for brackets, so beside other maths this sum may be misread.
            self.write(first.start, "+")
            self.wants_operand = self.loose = True
        return self.wants_operand or at(self.pieces, end).type != "NUMBER"

    def word_as_factor(self, before: Token, word: Token) -> bool:
        following = at(self.pieces, self.index + 1)
        if not before.touches(word) and word.value not in units.SUFFIX_WORDS:
            labels = not self.is_first and following.type == "RELATION" and self.index == self.start + 1
            english = word.value in "aI" and following.type == "WORD"
            if english or not is_symbol(word.value) or (labels and before.type == "NUMBER"):
                return False
        self.take(wants_operand=False)
        return True

    def bracket_after_operand(self, before: Token, piece: Token) -> bool:
        if not before.touches(piece) and self.is_tag(self.index) and not self.is_first and before.type != "CLOSE":
            return False
        last = closing(self.pieces[self.index : self.index + _LONGEST_REMARK], 0) + self.index
        inside, following = self.pieces[self.index + 1 : last], at(self.pieces, last + 1)
        words = sum(
            each.type == "WORD" and not is_symbol(each.value) and each.value not in self.variables for each in inside
        )
        counts = any(each.type == "NUMBER" for each in inside)
        goes_on = (
            following.type in ("SIGN", "RELATION", "SUFFIX", "OPEN", "CLOSE") or following.value in units.TIMES_WORDS
        )
        if piece.value != "⁅" and words and not any(each.type == "SIGN" for each in inside) and not counts:
            # The word of 12.5 + 2.4(age) may be a factor as well as a remark.
            self.loose |= (
                before.touches(piece) and before.type == "NUMBER" and len(inside) == 1 and self.index > self.start + 2
            )
            self.loose |= before.type == "CLOSE" and words == 1
            self.blank(last + 1)
            return True
        remark = words > before.touches(piece) or _PRECISION.search(self.line.text, piece.start, self.pieces[last].end)
        if remark and not goes_on and not self.is_first and not self.depth and piece.value != "⁅":
            return False
        is_last = not goes_on and not self.pieces[last].touches(following)
        is_a_factor = before.type == "CLOSE" and len(inside) == 1 and inside[0].value in self.variables
        if is_last and not (before.touches(piece) or is_a_factor or self.depth) and piece.value != "⁅":
            self.shorter.append(piece.start)
        self.wants_operand = True
        return True

    def is_tag(self, index: int) -> bool:
        """Whether this is the (2) that numbers an equation."""
        return index < len(self.pieces) and bool(_TAG.match(self.line.text, self.pieces[index].start))

    def take(self, *, wants_operand: bool) -> None:
        self.index += 1
        self.wants_operand = wants_operand

    def blank(self, end: int) -> None:
        start = self.pieces[self.index].start
        self.write(start, " " * (self.pieces[end - 1].end - start))
        self.index = end

    def write(self, start: int, text: str) -> None:
        self.edits.update(enumerate(text, start))

    def built(self) -> Member:
        start, end = self.pieces[self.start].start, self.pieces[self.complete - 1].end
        text = self.text(start, end, self.edits)
        places = self.line.places[start:end]
        member = Member(Plain(text, places), None, {at - start: unit for at, unit in self.units.items()}, self.names)
        member.loose = self.loose or (self.is_first and text[0] in "*/×÷^")
        for cut in self.shorter[:3]:
            member.others.append((Plain(text[: cut - start], places), "without the remark that follows it"))
        if self.either:
            blanked = self.either[0].start in self.edits
            flipped = {at: self.line.text[at] if blanked else " " for each in self.either for at in range(*each[2:])}
            words = f"with {self.either[0].value} as a {'letter' if blanked else 'unit'}"
            member.others.append((Plain(self.text(start, end, self.edits | flipped), places), words))
        return member

    def text(self, start: int, end: int, edits: dict[int, str]) -> str:
        text = self.line.text[start:end]
        if edits:
            text = "".join(edits.get(index, char) for index, char in enumerate(text, start))
        return _CURRENCY.sub(" ", text)
