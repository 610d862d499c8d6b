"""Laying things out one under another, on a page whose shape depends on who reads it."""

import textwrap
from collections.abc import Sequence

from msgspec.structs import replace

from pi_table.views.kit.names import with_names
from pi_table.views.kit.scene import LINE_HEIGHT, MID_X, MID_Y, Colour, Drawable, Page, Picture, Text

LETTER_WIDTH = 0.55  # of the text's size: a little over the average, since views can't measure
NAME_LETTERS = 12  # the most that room is made for

Band = tuple[float, list[Drawable]]  # a height, and shapes laid out about a `y` of 0


def paragraph(text: str, size: float, colour: Colour, width: float) -> Band:
    letters = int(width / size / LETTER_WIDTH)
    parts = with_names(text, lambda name, word: "x" * max(len(word), min(len(name), NAME_LETTERS))).split("\n")
    lines = sum(len(textwrap.wrap(part, letters, break_long_words=False)) or 1 for part in parts)
    return lines * size * LINE_HEIGHT, [Text(text, MID_X, 0, size, colour, width, lines)]


def picture(name: str, size: float) -> Band:
    return size, [Picture(name, MID_X, 0, size)]


def column(page: Page, bands: Sequence[Band], below: float = 0) -> list[Drawable]:
    """Spread evenly down the page, leaving `below` free at the bottom."""
    gap = (page.height - below - sum(height for height, _ in bands)) / (len(bands) + 1)
    y, placed = MID_Y - page.height / 2, list[Drawable]()
    for height, shapes in bands:
        placed += [replace(shape, y=round(y + gap + height / 2) + shape.y) for shape in shapes]
        y += gap + height
    return placed
