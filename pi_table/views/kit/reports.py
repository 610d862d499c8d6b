"""A game as the page tells it. Nothing here gives away what is still to come, so it is safe in mid-game."""

from typing import Protocol, TypeVar, runtime_checkable

from msgspec import Struct

from pi_table.games.protocol import Event, Game
from pi_table.views.kit.texts import Texts

G_contra = TypeVar("G_contra", bound=Game, contravariant=True)


class Finish(Struct, frozen=True):
    """A race, for drawing on a time axis."""

    slaps_us: dict[int, int]  # by seat. Whoever didn't slap is left out
    head_starts_us: dict[int, int]  # taken off before the times are compared
    gap_us: int | None  # between the last two, after head starts
    resolution_us: int  # the slaps were polled this often; 0 is the kernel's stamps
    from_reveal: bool  # or from the first slap, with the printed deck


class Outcome(Struct, frozen=True):
    """How a round, or a turn, came out."""

    text: str
    seats: tuple[int, ...]  # whom it befell
    finish: Finish | None = None
    picture: str = ""  # of what befell them
    is_verdict: bool = False  # it says who lost the round, in place of any verdict before it
    undone: bool = False  # in History: the round was void, or a later verdict replaced this one


@runtime_checkable
class Reports(Protocol[G_contra]):
    """A view whose game can be followed on the page. Without this, the page shows only who plays and who won."""

    def score(self, game: G_contra) -> dict[int, int]:
        """By seat, if it keeps one. The text `score` says what is counted."""

    def outcome(self, event: Event, game: G_contra, say: Texts) -> Outcome | None:
        """Just after the event, unless it is routine, as a card or a walk is."""

    def progress(self, game: G_contra) -> int:
        """How far the round has come, on any scale. It falls when the next begins."""


def is_change(event: Event) -> bool:
    """Whether it changed the rules, somebody's help, or who plays. Games call these by the same tags."""
    return event.__struct_config__.tag in ("ruled", "helped", "joined", "vacated")
