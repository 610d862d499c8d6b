"""Names that the table's own font can't spell, in the system's fonts. This is imported when the first turns up.

systemd/fonts.txt lists the Debian packages. Without them there is pygame's font, with most Latin, Greek and Cyrillic.
"""

import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import pygame

from pi_table.views.kit.artwork import font_file
from pi_table.views.render import scripts
from pi_table.views.render.fonts import RULER_PX, has_letters
from pi_table.views.render.scripts import COMMON, EMOJI, Run

FOLDERS = [Path("/usr/share/fonts"), Path("/usr/local/share/fonts")]
EMOJI_FONT = "NotoColorEmoji.ttf"
GENERAL_FONTS = ("NotoSans-Bold.ttf", "DejaVuSans-Bold.ttf", "NotoSansCJK-Bold.ttc", "wqy-microhei.ttc")
PYGAMES_FONT = Path(pygame.__file__).with_name("freesansbold.ttf")
PYGAMES_SCRIPTS = ("Latin", "Greek", "Cyrillic")  # it claims a few Arabic letters too, wrongly
EMOJI_HEIGHT = 1.05  # of the text's size. They are bitmaps, of one size whatever is asked for

_Set = list[tuple[Run, pygame.font.Font]]


class Fallback:
    """Measures and draws at `RULER_PX`."""

    def __init__(self) -> None:
        self._files = {path.name: path for folder in FOLDERS for path in folder.rglob("*.[to]t[fc]")}
        self._open = lru_cache(16)(_open)
        self._set = lru_cache(256)(self._set_in_type)

    def letters(self, name: str) -> list[str]:
        """Those to draw. An accent or a picture can be done without, but if a letter is missing there are none."""
        letters = []
        for letter in filter(scripts.visible, scripts.graphemes(name)):
            script, bare = scripts.script_of(letter), unicodedata.normalize("NFKD", letter)[0]
            if self._font(letter, script):
                letters.append(letter)
            elif (alphabet := scripts.script_of(bare)) in PYGAMES_SCRIPTS and self._font(bare, alphabet):
                letters.append(bare)
            elif script not in (COMMON, EMOJI):
                return []
        return letters

    def width(self, name: str) -> int:
        return sum(round(_aimed(font, run).size(run.text)[0] * _scale(font)) for run, font in self._set(name))

    def draw(self, name: str, colour: str) -> Iterator[tuple[pygame.Surface, float, float]]:
        """Each run from the left, with how far down it the baseline is, and by how much to scale both."""
        for run, font in self._set(name):
            if _aimed(font, run).size(run.text)[0]:
                tops = (glyph[3] for glyph in font.metrics(run.text) if glyph)  # SDL makes room for a tall one
                yield font.render(run.text, True, colour), max(font.get_ascent(), *tops, 0), _scale(font)

    def _set_in_type(self, name: str) -> _Set:
        """All that is in one script gets one font, if any has it all."""
        runs, placed = scripts.runs(scripts.graphemes(name.replace("\xa0", " "))), _Set()
        for run in runs:
            all_of_it = "".join(other.text for other in runs if other.script == run.script)
            if font := self._font(all_of_it, run.script):
                placed.append((run, font))
                continue
            letters = scripts.graphemes(run.text)[:: -1 if run.right_to_left else 1]
            placed += [(run._replace(text=each), font) for each in letters if (font := self._font(each, run.script))]
        return placed

    def _font(self, text: str, script: str) -> pygame.font.Font | None:
        fonts = filter(None, map(self._open, self._candidates(script)))
        return next((font for font in fonts if has_letters(font, scripts.visible(text))), None)

    def _candidates(self, script: str) -> list[Path]:
        own = [EMOJI_FONT] if script == EMOJI else [f"NotoSans{script}-Bold.ttf", f"NotoSans{script}-Regular.ttf"]
        names = [*own, f"NotoSerif{script}-Bold.ttf", *GENERAL_FONTS, EMOJI_FONT]
        fonts = [self._files[name] for name in names if name in self._files]
        if script in ("Latin", COMMON):
            fonts.insert(0, font_file())
        if script in PYGAMES_SCRIPTS:
            fonts.append(PYGAMES_FONT)
        return fonts


def _open(path: Path) -> pygame.font.Font | None:
    with suppress(OSError, pygame.error):  # a damaged font is as none
        return pygame.font.Font(path, RULER_PX)
    return None


def _aimed(font: pygame.font.Font, run: Run) -> pygame.font.Font:
    font.set_script(scripts.tag(run.script))
    font.set_direction(pygame.DIRECTION_RTL if run.right_to_left else pygame.DIRECTION_LTR)
    return font


def _scale(font: pygame.font.Font) -> float:
    return EMOJI_HEIGHT * RULER_PX / font.get_height() if "Emoji" in font.name else 1
