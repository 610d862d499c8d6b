"""What the table asks of a game's view, which is the package views/GAME/.

It holds the game's pictures in art/, and its texts in words/LANGUAGE.toml. Of those the table itself reads `name`,
`blurb`, and for each of the box's settings `setting.KEY.name`, `setting.KEY.help` and, unless it is a switch,
`setting.KEY.VALUE`; for a ladder `setting.level.name`, and `setting.level.RUNG` and `setting.RUNG.help` for each rung
and `setting.level.own` for a mix; `handicap.LEVEL` if any are for a seat; `house.KEY` for each key of its config;
`best.NAME` for each all-time best; and `award.NAME.best` and `award.NAME.good` for each award. What it says aloud is in
speech/LANGUAGE.toml, which must have the awards' two keys as well.
"""

from typing import Protocol, TypeVar

from pi_table.games.protocol import Event, Game
from pi_table.views.kit.frame import Frame, ViewContext
from pi_table.views.kit.texts import Texts

G_contra = TypeVar("G_contra", bound=Game, contravariant=True)


class View(Protocol[G_contra]):
    """How a game looks, sounds and reads. The package itself fits this, so these are its functions."""

    EMBLEM: str  # the picture that stands for the game in the lobby: "GAME/NAME" is its own art/NAME.svg

    def show(self, game: G_contra, context: ViewContext) -> Frame:
        """The game at `context.now`. The table draws the winner's screen."""

    def narrate(self, event: Event, say: Texts) -> str:
        """One readable line, for `replay` and the terminal."""

    def amount(self, name: str, value: int, say: Texts) -> str:
        """The value of an all-time best or an award, with its unit."""
