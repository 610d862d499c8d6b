"""Names in the display's texts. Views can't measure, so they mark each name, and the renderer makes it fit."""

import re
from collections.abc import Callable

from pi_table.views.kit.texts import Texts

# Unicode's isolates, which no text of ours has, with a unit separator between the name and its stand-in.
OPEN, BETWEEN, CLOSE = "\u2068", "\x1f", "\u2069"
_MARKED = re.compile(f"{OPEN}([^{BETWEEN}]*){BETWEEN}([^{CLOSE}]*){CLOSE}")
_MARKS = dict.fromkeys(map(ord, OPEN + BETWEEN + CLOSE))


class DisplayTexts(Texts):
    """A name comes with its seat's colour, which stands in if no font has its letters."""

    def player(self, seat: int, name: str | None) -> str:
        colour = super().player(seat, None)
        return f"{OPEN}{name.translate(_MARKS)}{BETWEEN}{colour}{CLOSE}" if name else colour


def with_names(text: str, put: Callable[[str, str], str] = lambda name, colour: name) -> str:
    """With each marked name replaced: by default, by itself."""
    return _MARKED.sub(lambda found: put(found[1], found[2]), text)
