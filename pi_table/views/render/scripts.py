"""A name as runs of one script and one direction. SDL shapes such a run, but neither finds nor orders them."""

import unicodedata
from itertools import groupby
from typing import NamedTuple

import regex

COMMON, EMOJI = "Common", "Emoji"  # digits, spaces and signs; and pictures
MOST_MARKS = 4  # on one letter. More is a tower that reaches out of the line
_EMOJI = regex.compile(r"\p{Emoji_Presentation}|\p{Emoji}\ufe0f|\p{Extended_Pictographic}[\u200d\p{Emoji_Modifier}]")
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_TOWER = regex.compile(rf"(\p{{M}}{{{MOST_MARKS}}})\p{{M}}+")
# A script's ISO 15924 tag is the start of its name, but for these and some that need no shaping.
_TAGS = {
    "Gujarati": "Gujr",
    "Gurmukhi": "Guru",
    "Kannada": "Knda",
    "Khmer": "Khmr",
    "Lao": "Laoo",
    "Latin": "Latn",
    "Malayalam": "Mlym",
    "Myanmar": "Mymr",
    "Nko": "Nkoo",
    "Oriya": "Orya",
    "Syriac": "Syrc",
    "Tamil": "Taml",
    "Tibetan": "Tibt",
}


class Run(NamedTuple):
    """Letters in the order in which they are read."""

    text: str
    script: str
    right_to_left: bool


def graphemes(name: str) -> list[str]:
    """What a reader takes for its letters."""
    return list(regex.findall(r"\X", _TOWER.sub(r"\1", name)))


def visible(text: str) -> str:
    """Without joiners and the like, for which a font needs no glyph."""
    return str(_INVISIBLE.sub("", text))


def script_of(grapheme: str) -> str:
    """The first word of its Unicode name, such as "Arabic" or "Cjk"."""
    if _EMOJI.match(grapheme):
        return EMOJI
    first = grapheme[0]
    if first.isascii() and not first.isalpha():
        return COMMON
    is_of_a_script = first.isalpha() or first.isdecimal() or unicodedata.bidirectional(first) in ("L", "R", "AL")
    return unicodedata.name(first, "Unknown").split()[0].title() if is_of_a_script else COMMON


def tag(script: str) -> str:
    return _TAGS.get(script, script[:4].ljust(4, "x"))


def runs(letters: list[str]) -> list[Run]:
    """From left to right. It is Unicode's bidirectional algorithm, as far as a name with no controls needs it."""
    levels = _levels(letters)
    found = [
        (level, Run("".join(letter for _, letter in run), script, level == 1))
        for (level, script), run in groupby(
            zip(levels, letters, strict=True), lambda pair: (pair[0], script_of(pair[1]))
        )
    ]
    return [run for _, run in _turned(_turned(found, 2), 1)]


def _turned(found: list[tuple[int, Run]], level: int) -> list[tuple[int, Run]]:
    """With each stretch of that level or more reversed."""
    stretches = groupby(found, lambda pair: pair[0] >= level)
    return [pair for turns, stretch in stretches for pair in list(stretch)[:: -1 if turns else 1]]


def _levels(letters: list[str]) -> list[int]:
    """0 runs to the right, 1 to the left, and 2 to the right again within that."""
    kinds = [unicodedata.bidirectional(letter[0]) for letter in letters]
    strong = [{"L": False, "R": True, "AL": True}.get(kind) for kind in kinds]
    base = next((leftward for leftward in strong if leftward is not None), False)

    def last(sides: list[bool | None]) -> bool:
        return next((side for side in reversed(sides) if side is not None), base)

    # To the spaces beside it, a number counts as the letters before it.
    sides = [last(strong[:at]) if kind in ("EN", "AN") else strong[at] for at, kind in enumerate(kinds)]
    levels = []
    for at, side in enumerate(sides):
        before, after = last(sides[:at]), last(sides[:at:-1])
        leftward = side if side is not None else before if before == after else base
        levels.append(1 + (kinds[at] in ("EN", "AN")) if leftward else 2 * base)
    return levels
