"""What each word is: a function, an operator, a name, or several names multiplied."""

import re
from collections.abc import Callable, Collection

from stepsolver.expression import FUNCTIONS
from stepsolver.expression.names import APPLIED, GREEK, key, parts, spelled
from stepsolver.reading.tokens import OPERAND_ENDS, OPERAND_STARTS, Doubt, Scan, Token, at, closing

OPERATOR_WORDS = {
    "times": ("TIMES", "×"),
    "multiplied by": ("TIMES", "×"),
    "divided by": ("OVER", "/"),
    "plus": ("SIGN", "+"),
    "minus": ("SIGN", "-"),
    "squared": ("SUPERSCRIPT", "²"),
    "cubed": ("SUPERSCRIPT", "³"),
    "percent": ("SUFFIX", "%"),
    "deg": ("SUFFIX", "°"),
    "degrees": ("SUFFIX", "°"),
    "to": ("TO", "to"),
    "or": ("JOIN", "or"),
    "and": ("JOIN", "and"),
}
FUNCTION_NAMES = frozenset(name for name, _ in FUNCTIONS)

_LETTER = re.compile(r"[Δ∆]?[^\W\d_ᵢⱼ₀-ₜ][\u0302-\u0305]?(?:_.*|[\dᵢⱼ₀-ₜ]*)['′’″]*")
_MARKED = re.compile("[α-ωµΔ∆\u0304\u0305ȲȳāĀ]")
GLUED = re.compile(r"(sin|cos|tan|ln|log|sqrt)([xyθαβA-C])")
_LOG_BASE = re.compile(r"log([_₀-₉].*)")
_SHARE = re.compile(r"(%|percent|/ ?\d+|[¼-¾⅐-⅞⁆)])\s+$")
_SHARE_AS_DIVISOR = re.compile(r"[/÷] ?[\d.]+ ?(%|percent|/ ?\d+)\s+$")
_ACCENT_MARKS = "\u0302\u0303\u0304\u0305"
_LONGEST_PRODUCT = 16


def classify_words(tokens: list[Token], scan: Scan, free: Collection[str]) -> list[Token]:
    """The tokens with every word settled. `free` are the names that stand by themselves in the text."""
    settled: list[Token] = []
    index = 0
    while index < len(tokens):
        token = tokens[index]
        if token.type in ("WORD", "PHRASE"):
            after_operand = bool(settled) and settled[-1].type in OPERAND_ENDS
            found = (
                _times_sign(tokens, index, scan, after_operand)
                or _applied_name(tokens, index, scan, known_only=True)
                or _function(tokens, index, scan)
                or _operator(token, scan, after_operand)
                or _of(token, scan)
                or _applied_name(tokens, index, scan)
                or _names(tokens, index, scan, free)
            )
            settled += found
            while index < len(tokens) and tokens[index].start < found[-1].end:
                index += 1
        else:
            settled.append(token)
            index += 1
    return settled


def _times_sign(tokens: list[Token], index: int, scan: Scan, after_operand: bool) -> list[Token]:
    token, following = tokens[index], at(tokens, index + 1)
    if token.value not in ("x", "X") or not after_operand:
        return []
    before = tokens[index - 1]
    if following.type == "SIGN" and following.value in "-−–":
        # 3 x -2 and 3x-2 differ only in their spaces.
        if before.type not in ("NUMBER", "CLOSE") or not following.touches(at(tokens, index + 2)):
            return []
        if sum(other.value == token.value for other in tokens) > 1 and before.touches(token):
            return []
        times = not before.touches(token) and not token.touches(following) and token.value not in scan.known
    elif following.type not in OPERAND_STARTS or following.value.lower() in OPERATOR_WORDS:
        return []
    elif following.type in ("NUMBER", "COUNTING"):
        lone_digit = token.touches(following) and len(following.value) == 1
        name = key(token.value + following.value) in scan.known
        times = not (name or (lone_digit and (token.value in scan.known or _is_letter_elsewhere(tokens, token))))
    else:
        times = token.value not in scan.known and not _is_letter_elsewhere(tokens, token)
    if times != scan.flips(Doubt.X_TIMES if times else Doubt.X_LETTER, token, token):
        return [token.retyped("TIMES", "×")]
    return []


def _is_letter_elsewhere(tokens: list[Token], letter: Token) -> bool:
    return any(
        token.value == letter.value
        and (
            at(tokens, index - 1).type not in OPERAND_ENDS | {"WORD"}
            or at(tokens, index + 1).type in ("", "CLOSE", "RAISE", "SUPERSCRIPT", "RELATION", "TIMES", "OVER")
        )
        for index, token in enumerate(tokens)
    )


def _function(tokens: list[Token], index: int, scan: Scan) -> list[Token]:
    token, following = tokens[index], at(tokens, index + 1)
    word = token.value if token.value in FUNCTION_NAMES else token.value.lower().removesuffix(" of")
    if glued := GLUED.fullmatch(token.value):
        letter = Token("NAME", spelled(glued[2]), token.end - 1, token.end)
        return [] if key(token.value) in scan.known else [token.retyped("FUNCTION", glued[1]), letter]
    if base := _LOG_BASE.fullmatch(word):
        return [token.retyped("FUNCTION", "log"), token.retyped("BASE", key(token.value[base.start(1) :]))]
    # C(10, 3) counts, even where C is a letter too.
    is_pair = following.type == "OPEN" and at(tokens, index + 3).type == "JOIN"
    if word not in FUNCTION_NAMES or (key(token.value) in scan.known and not is_pair):
        return []
    if (
        word == "log"
        and token.touches(following)
        and following.value.isdecimal()
        and at(tokens, index + 2).type == "OPEN"
    ):
        return [token.retyped("FUNCTION", word), following.retyped("BASE")]
    if following.type == "OPEN":
        inside = tokens[index + 2 : closing(tokens, index + 1)]
        needs_list = (word, 1) not in FUNCTIONS and len(word) == 1
        applies = not needs_list or any(part.type == "JOIN" for part in inside)
    else:
        # Without a bracket, a function that is also an everyday word is more likely a name.
        bare = (word, 1) in FUNCTIONS and word not in ("sum", "root", "floor", "ceiling", "degrees")
        applies = bare and following.type in OPERAND_STARTS | {"RAISE", "SUPERSCRIPT", "SIGN", "BAR"}
    return [token.retyped("FUNCTION", word)] if applies else []


def _operator(token: Token, scan: Scan, after_operand: bool) -> list[Token]:
    meaning = OPERATOR_WORDS.get(token.value.lower())
    if meaning and after_operand and token.value not in scan.known:
        return [token.retyped(*meaning)]
    return []


def ends_in_a_share(text: str) -> bool:
    """Whether an `of` after this text multiplies, as in `20% of 50` and `1/3 of 12`, but not in `3 of 20`."""
    return bool(_SHARE.search(text[-20:]))


def _of(token: Token, scan: Scan) -> list[Token]:
    if token.value != "of" or "of" in scan.known or not ends_in_a_share(before := scan.text[: token.start]):
        return []
    if _SHARE_AS_DIVISOR.search(before):
        hint = "Use brackets to show what you mean, as in 60/(15% of 80)."
        raise scan.error("ambiguous", "It is not clear whether this “of” is part of the divisor.", token, hint)
    return [token.retyped("TIMES", "×")]


def _applied_name(tokens: list[Token], index: int, scan: Scan, known_only: bool = False) -> list[Token]:
    """`P(A|B)` or `f(a)` as one name. With a sum inside, or a value for P, it is a product."""
    token, following = tokens[index], at(tokens, index + 1)
    if following.value not in ("(", "[") or not token.touches(following):
        return []
    last = closing(tokens, index + 1)
    name = token._replace(type="NAME", value=spelled(scan.text[token.start : tokens[last].end]), end=tokens[last].end)
    if tokens[last].type != "CLOSE":
        return []
    if key(name.value) in scan.known:
        return [name.retyped("NAME", scan.known[key(name.value)])]
    if known_only:
        return []
    kinds = {part.type for part in tokens[index + 2 : last]}
    arithmetic = "RELATION" not in kinds and kinds & {"SIGN", "TIMES", "OVER"}
    return [name] if token.value in APPLIED and token.value not in scan.known and not arithmetic else []


def _names(tokens: list[Token], index: int, scan: Scan, free: Collection[str]) -> list[Token]:
    word = tokens[index]
    digits = at(tokens, index + 1)
    if word.touches(digits) and digits.value.isdecimal() and word.value.rstrip(_ACCENT_MARKS)[-1:].isalpha():
        whole = Token("WORD", word.value + digits.value, word.start, digits.end)
        unknown = key(whole.value) not in scan.known
        if unknown and digits.value in ("2", "3") and scan.flips(Doubt.NAMED_POWER, word, digits):
            return [*_factors(word, scan, free), digits.retyped("SUPERSCRIPT")]
        word = whole
        while word.touches(more := at(tokens, index + 2)) and (more.type == "WORD" or more.value.isdecimal()):
            word, index = Token("WORD", word.value + more.value, word.start, more.end), index + 1
    stands_alone = word is tokens[0] and at(tokens, index + 1).type == "RELATION"
    if stands_alone and _holds_the_unknown(word, scan):
        return [
            _name(Token("NAME", letter, place, place + 1), scan) for place, letter in enumerate(word.value, word.start)
        ]
    return [_name(word, scan)] if stands_alone and _is_subject(word.value, scan, free) else _factors(word, scan, free)


def _holds_the_unknown(word: Token, scan: Scan) -> bool:
    """Whether this is the PV of PV = nRT, where only V lacks a value, and P has nowhere else to stand."""
    others = set(filter(str.isalpha, scan.text[word.end :]))
    lacking = [letter for letter in word.value if letter not in scan.known]
    is_pair = len(word.value) == 2 and word.value.isupper() and word.value.isalpha() and word.value not in scan.known
    return is_pair and len(lacking) == 1 and others <= scan.known.keys() and others.isdisjoint(word.value)


def _is_subject(text: str, scan: Scan, free: Collection[str]) -> bool:
    """Whether a word that is a whole left side is one name, as in `pH = −log(H)` but not in `mgh = m×v²/2`."""
    letters = [key(letter) for letter in _LETTER.findall(text)]
    if all(letter in scan.known or letter in free for letter in letters):
        return len(text) > 2 and len(set(letters)) < len(letters)
    # In `ax = b`, an x that is known has nowhere else to stand.
    return len(text) > 2 or (not _MARKED.search(text) and any(letter in free for letter in letters))


def _factors(word: Token, scan: Scan, free: Collection[str]) -> list[Token]:
    text = word.value
    # Where r, k and r_k are all in use, rk is a product.
    is_rival = len(text) == 2 and "_" in scan.known.get(text, "") and all(letter in scan.known for letter in text)
    if len(text) == 1 or len(text) > _LONGEST_PRODUCT or (key(text) in scan.known and not is_rival) or text in GREEK:
        return [_name(word, scan)]
    letters = _LETTER.findall(text)
    pieces = _known_pieces(
        text, lambda name: name != key(text) and (name in scan.known or name in free or name == "pi")
    )
    if not pieces and len(letters) > 1 and "".join(letters) == text:
        strangers = sum(key(letter) not in scan.known and key(letter) not in free for letter in letters)
        one_letter = parts(spelled(text)).is_letter and not (text[0] == "π" or text[0] in scan.known)
        # mx, where m has a value, is a product; a word such as BMI or age is not.
        likely = len(letters) <= 3 and strangers == 1 and not text.isupper() and text != "df"
        likely = not one_letter and (likely or bool(_MARKED.search(text)))
        if likely or (len(letters) <= 4 and scan.flips(Doubt.LETTERS, word, word)):
            pieces = letters
    factors, start = [], word.start
    for piece in pieces or [text]:
        factor = Token("NAME", piece, start, start + len(piece))
        factors += _factors(factor, scan, free) if len(pieces) > 1 else [_name(factor, scan)]
        start += len(piece)
    return factors


def _known_pieces(text: str, is_known: Callable[[str], bool]) -> list[str]:
    """The fewest known names that spell the text, or none."""
    best: dict[int, list[str]] = {0: []}
    for end in range(1, len(text) + 1):
        ways = [[*best[start], text[start:end]] for start in best if is_known(key(text[start:end]))]
        if ways:
            best[end] = min(ways, key=len)
    return best.get(len(text), [])


def _name(word: Token, scan: Scan) -> Token:
    return word.retyped("NAME", scan.known.get(key(word.value)) or spelled(word.value))
