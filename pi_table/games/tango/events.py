"""What the referee announces. `pi-table replay --json` prints these."""

from typing import Any, Literal

from msgspec import Struct

from pi_table.games.protocol import Event, Provisional, Undone

Reason = Literal[
    "false_slap", "wrong_place", "too_slow", "false_start", "slowest", "owned_up", "wrong_call", "out_of_turn"
]
Outcome = Literal["owned_up", "wrong_call", "out_of_turn", "failed", "undecided"]
Judge = Literal["player", "table", "vote"]


class Start(Event, frozen=True, tag="start"):
    """A simulated game begins."""

    game: str
    seats: tuple[int, ...]
    first: int


class Next(Struct, frozen=True):
    """Who owes the next card, where, and after what call."""

    seat: int
    side: int
    call: tuple[str, ...]


class CardLaid(Event, frozen=True, tag="card"):
    """A card was revealed. `next` is None after a tarantula or a player's last card."""

    seat: int
    card: str
    side: int
    next: Next | None


class Verdict(Provisional, frozen=True, tag="verdict", omit_defaults=True):
    """The round is over: who takes its cards, and why."""

    reason: Reason
    takers: tuple[int, ...]
    cards: int
    stacks: dict[int, int]
    slaps_us: dict[int, int] = {}  # in a race, each reaction time from the reveal
    gap_us: int | None = None  # between the last two slaps, after head starts
    closest: tuple[int, ...] = ()  # the seats of those two
    resolution_us: int = 0  # the slaps were polled this often; 0 is the kernel's stamps on pins


class Challenged(Provisional, frozen=True, tag="challenge"):
    """A player is charged with a mistake: by another, or by the table. `owed` is None with the printed deck."""

    by: int | None
    seat: int
    fault: Literal["wrong_call", "out_of_turn"]
    owed: tuple[str, ...] | None


class Settled(Provisional, frozen=True, tag="settled"):
    """How a challenge ended, who decided that, and who takes the cards. A vote of true says that it was wrong."""

    outcome: Outcome
    judge: Judge | None
    pays: int | None
    votes: dict[int, bool]


class Voided(Undone, frozen=True, tag="void"):
    """The round didn't count, and its cards went back."""

    stacks: dict[int, int]


class Joined(Event, frozen=True, tag="joined"):
    """A newcomer was dealt in."""

    seat: int
    stacks: dict[int, int]


class Helped(Event, frozen=True, tag="helped"):
    """A player's handicap was changed."""

    seat: int
    stacks: dict[int, int]


class Ruled(Event, frozen=True, tag="ruled"):
    """These of the game's options were changed."""

    options: dict[str, Any]


class TimeUp(Event, frozen=True, tag="time_up"):
    """With the printed deck: nobody laid a card in time."""


class RaceRun(Event, frozen=True, tag="race", omit_defaults=True):
    """With the printed deck. `last` is empty where too few slapped for it to be a race."""

    slaps_us: dict[int, int]  # from the first slap
    last: tuple[int, ...]
    gap_us: int | None
    resolution_us: int = 0  # as in a `Verdict`
