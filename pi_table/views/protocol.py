"""What the table asks of a game's view, which is the package views/GAME/.

Its texts are words/GAME.LANGUAGE.toml. The table itself reads `name`, `blurb`, and for each of the box's
settings `setting.KEY.name`, `setting.KEY.help` and, unless it is a switch, `setting.KEY.VALUE`; and `feat.NAME`
for each feat.
"""

from importlib import import_module
from typing import Any, Protocol, cast

from pi_table.games.protocol import Event, Setup
from pi_table.views.frame import Frame, ViewContext
from pi_table.views.scene import Scene
from pi_table.views.texts import Texts


class View(Protocol):
    EMBLEM: str  # the picture that stands for the game in the lobby

    def briefing(self, setup: Setup, context: ViewContext) -> Scene:
        """What to know just before playing. The lobby puts its hint below y = 208."""

    def show(self, game: Any, context: ViewContext) -> Frame:
        """The game, or its practice, at `context.now`. The table draws the winner's screen."""

    def narrate(self, event: Event, say: Texts) -> str:
        """One readable line, for `replay` and the terminal."""

    def feat(self, name: str, value: int, say: Texts) -> str:
        """An all-time best's value with its unit."""


def view_of(game: str) -> View:
    return cast(View, import_module(f"pi_table.views.{game}"))
