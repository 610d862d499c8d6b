"""Text: wrapped, shrunk and drawn. A name that is too long gives way to its sentence."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple
from unicodedata import category

import pygame

from pi_table.views.kit.artwork import font_file
from pi_table.views.kit.names import CLOSE, OPEN, with_names
from pi_table.views.kit.scene import LINE_HEIGHT, Text
from pi_table.views.kit.style import LARGE
from pi_table.views.render.fonts import RULER_PX, has_letters

if TYPE_CHECKING:
    from pi_table.views.render.fallback import Fallback

SHRINKS = (1, 0.92, 0.84, 0.76)
CACHED_SIZES = 16
HEADROOM = 0.3  # of the text's size, above and below: other scripts reach further than the table's font
_FOREIGN = re.compile(f"{OPEN}(.*?){CLOSE}")  # in a line that has been fitted, a name in other fonts


class Fit(NamedTuple):
    """A text as it will be drawn."""

    lines: list[str]
    size: float
    is_whole: bool  # but for its names


def clear(size: tuple[int, int], colour: str) -> pygame.Surface:
    """Transparent, but of the colour that will be drawn on it, or its edges would blend with black."""
    surface = pygame.Surface(size, pygame.SRCALPHA, 32)
    surface.fill(f"{colour}00")
    return surface


def _drawable(text: str, keep: str = "") -> str:
    return "".join(letter for letter in text if category(letter) not in ("Cc", "Cs") or letter in keep)


class Lettering:
    """Draws texts at one scale."""

    def __init__(self, scale: float) -> None:
        pygame.font.init()
        self._scale = scale
        # On a small display text is set larger and scaled down, or its spacing wobbles and turned edges fray.
        self._zoom = 2 if scale < 1.9 else 1
        self._font = self._ruler = pygame.font.Font(font_file(), RULER_PX)
        # A font forgets the letters that it has drawn when its size is changed, so each size has its own.
        self._font_of = lru_cache(CACHED_SIZES)(partial(pygame.font.Font, font_file()))
        self._width = lru_cache(1024)(self._measure)
        self._forms = lru_cache(64)(self._forms_of)

    @cached_property
    def _fallback(self) -> "Fallback":
        from pi_table.views.render.fallback import Fallback

        return Fallback()

    def fit(self, text: Text) -> Fit:
        """A text shrinks to keep its names whole, unless it could then no longer be read from every seat."""
        unnamed = self._shrunk(with_names(text.text, lambda name, colour: colour), text)
        if OPEN not in text.text:
            return unnamed
        whole = self._shrunk(self._with_names_within(None, text.text), text)
        if whole.is_whole and (text.size < LARGE or whole.size >= min(LARGE, unnamed.size)):
            return whole

        def within(room: int) -> Fit:
            return self._at(unnamed.size, self._with_names_within(room, text.text), text)

        rooms = range(round(text.width * RULER_PX / unnamed.size), -10, -10)
        fit = within(rooms[bisect_left(rooms[:-1], True, key=lambda room: within(room).is_whole)])
        return fit if fit.is_whole else unnamed

    def _with_names_within(self, room: int | None, text: str) -> str:
        def longest(name: str, colour: str) -> str:
            forms = self._forms(name) or [colour]
            if room is None or self._width(forms[0]) <= room:
                return forms[0]
            last = len(forms) - 1
            return forms[bisect_left(forms, True, min(1, last), last, key=lambda form: self._width(form) <= room)]

        return with_names(text, longest)

    def _forms_of(self, name: str) -> list[str]:
        """The whole name, and then ever shorter. None if it can't be drawn. No line breaks within it."""
        name = " ".join(_drawable(name).split())
        is_plain = has_letters(self._ruler, name)
        letters = list(name) if is_plain else self._fallback.letters(name)
        starts = ("".join(letters[:count]).strip() for count in range(len(letters), 0, -1))
        whole, *shorter = list(dict.fromkeys(filter(None, starts))) or [""]
        forms = [form.replace(" ", "\xa0") for form in (whole, *(f"{start}…" for start in shorter)) if form]
        return forms if is_plain else [OPEN + form + CLOSE for form in forms]

    def _shrunk(self, words: str, text: Text) -> Fit:
        for shrink in SHRINKS:
            if (fit := self._at(text.size * shrink, words, text)).is_whole:
                break
        return fit

    def _at(self, size: float, words: str, text: Text) -> Fit:
        room = text.width * RULER_PX / size
        lines = [line for part in _drawable(words, keep="\n").split("\n") for line in self._wrap(part, room)]
        is_whole = len(lines) <= text.lines and all(self._width(line) <= room for line in lines)
        return Fit(lines[: text.lines], size, is_whole)

    def _wrap(self, paragraph: str, room: float) -> list[str]:
        if self._width(paragraph) <= room:
            return [paragraph]
        lines: list[str] = []
        for word in paragraph.split(" "):
            if lines and self._width(f"{lines[-1]} {word}") <= room:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines

    def _measure(self, line: str) -> int:
        parts = _FOREIGN.split(line)
        return sum(self._ruler.size(part)[0] for part in parts[::2]) + sum(
            self._fallback.width(name) for name in parts[1::2]
        )

    def draw(self, text: Text) -> pygame.Surface:
        zoom = self._zoom
        lines, size, is_whole = self.fit(text)
        pixels = max(1, round(size * self._scale * zoom))
        self._font = self._font_of(pixels)
        has_foreign = any(map(_FOREIGN.search, lines))
        rows = [(self._mixed_row if has_foreign else self._row)(line, text.colour) for line in lines]
        step = round(pixels * LINE_HEIGHT)
        widest = max(row.width for row in rows)
        width = widest if text.align == "centre" else round(text.width * self._scale * zoom)
        # Letters are set on whole pixels, so a line may come out wider than the ruler said. The block is placed by
        # its middle, and so grows on both sides.
        overhang = max(0, widest - width) if is_whole else 0
        block = clear((max(zoom, width + 2 * overhang), step * (len(rows) - 1) + rows[0].height), text.colour)
        for number, row in enumerate(rows):
            spare = width - row.width
            block.blit(row, (overhang + {"left": 0, "centre": spare // 2, "right": spare}[text.align], number * step))
        if text.angle:
            block = pygame.transform.rotozoom(block, -text.angle, 1)
        return pygame.transform.smoothscale(block, (block.width // zoom, block.height // zoom)) if zoom > 1 else block

    def _row(self, line: str, colour: str) -> pygame.Surface:
        # SDL refuses to draw a line of no width, such as a lone accent.
        return self._font.render(line if self._font.size(line)[0] else "", True, colour)

    def _mixed_row(self, line: str, colour: str) -> pygame.Surface:
        pieces, headroom = list(self._pieces(line, colour)), round(HEADROOM * self._font.point_size)
        row = clear((sum(piece.width for piece, _ in pieces), self._font.get_height() + 2 * headroom), colour)
        x = 0
        for piece, baseline in pieces:
            row.blit(piece, (x, headroom + self._font.get_ascent() - baseline))
            x += piece.width
        return row

    def _pieces(self, line: str, colour: str) -> Iterator[tuple[pygame.Surface, int]]:
        """From the left, each with how far down it the baseline is."""
        for at, part in enumerate(_FOREIGN.split(line)):
            if at % 2 == 0:
                yield self._row(part, colour), self._font.get_ascent()
                continue
            for large, baseline, scale in self._fallback.draw(part, colour):
                scale *= self._font.point_size / RULER_PX
                size = [max(1, round(length * scale)) for length in large.size]
                yield pygame.transform.smoothscale(large, size), round(baseline * scale)
