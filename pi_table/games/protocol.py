"""All that the table knows of a game: a `Box` that deals and opens it, and the `Game` itself.

A live game is driven as `for line in game.interpret(input, rng): game.apply(line)`, and each line is recorded.
A replay is `apply` alone. So the two can't differ, and chance, which only `interpret` may use, is in the record.
What only some games have is in `abilities`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from random import Random
from typing import Annotated, Any, ClassVar, Generic, Literal, Protocol, TypeVar

from msgspec import Meta, Struct

from pi_table.games.inputs import MS, Button, Line

T = TypeVar("T")
Value = bool | int | str
Header = dict[str, Any]
Strength = Literal["easy", "medium", "hard"]  # of the robots; a header has it as `bot_strength`, unless it is medium
STRENGTHS: tuple[Strength, ...] = ("easy", "medium", "hard")
HELP_LEVELS = 4  # none, a little, more, and a lot
FITTED = 4  # the level of help that follows a player's own pace. Its handicap is `{"fitted": True}`
LATEST_TURNS, LATEST_SLAPS = 60, 20  # that a pace holds


class RuleError(ValueError):
    """A header or a line that the rules don't allow. The message says why."""


class Event(Struct, frozen=True, tag_field="event"):
    """Something that the rules decided. Subclasses set `tag`."""

    us: int


class Win(Event, frozen=True, tag="win"):
    """The game is over. Several seats may share the win."""

    seats: tuple[int, ...]


class Provisional(Event, frozen=True):
    """An event that an `Undone` can take back, with its attempts, until any other kind of event has followed it."""


class Undone(Event, frozen=True, kw_only=True, omit_defaults=True):
    """The round didn't count."""

    line: Button | None = None  # whose fault spoilt it


class Vacated(Event, frozen=True, tag="vacated"):
    """A player has moved to an empty seat, or has left the game."""

    seat: int
    to: int | None


class Attempt(Struct, frozen=True):
    """A candidate for an all-time best. The table drops those that involve a robot."""

    name: str
    value: int
    seats: tuple[int, ...]
    lower_is_better: bool


class Award(Struct, frozen=True):
    """Something that a player can be praised for when the evening ends."""

    name: str
    icon: str
    lower_is_better: bool = False  # and then the least of a player's counts stands, not their sum


class AwardCount(Struct, frozen=True):
    """What an event counts toward the award of this name."""

    name: str
    seat: int
    value: int = 1


class Setting(Struct, frozen=True):
    """A row of the lobby's rules menu.

    One that is `per_seat` has no row. It is part of the handicap, with a rising value for each of the `HELP_LEVELS`.
    """

    key: str
    values: tuple[Value, ...]
    icon: str = "gear"
    stars: int = 0  # how hard it makes the game
    per_seat: bool = False
    implies: tuple[tuple[str, Value], ...] = ()  # chosen along with any value but the default
    retired: tuple[Value, ...] = ()  # no longer offered, but honoured where they were stored
    least_people: int = 0  # with fewer it has its default, whatever is chosen
    is_mode: bool = False  # it changes the game so much that "Play!" names it
    default_at: int = 0  # among the `values`

    @property
    def default(self) -> Value:
        return self.values[self.default_at]

    def value_for(self, stored: Value | None) -> Value:
        """The default, for what is none of its values."""
        return next((value for value in (*self.values, *self.retired) if value == stored), self.default)


class Rung(Struct, frozen=True):
    """A step of a game's ladder. It has the rules of the steps below it too."""

    name: str
    icon: str
    adds: tuple[tuple[str, Value], ...] = ()  # values of settings, by their keys


class Pace(Struct):
    """How long a player's latest turns and slaps took, the oldest first."""

    turns_ms: list[Annotated[int, Meta(ge=0, le=2**40)]] = []
    slaps_ms: list[Annotated[int, Meta(ge=0, le=2**40)]] = []

    def note_turn(self, us: int) -> None:
        self.turns_ms = [*self.turns_ms, us // MS][-LATEST_TURNS:]

    def note_slap(self, us: int) -> None:
        self.slaps_ms = [*self.slaps_ms, us // MS][-LATEST_SLAPS:]

    def followed_by(self, later: "Pace") -> "Pace":
        return Pace((self.turns_ms + later.turns_ms)[-LATEST_TURNS:], (self.slaps_ms + later.slaps_ms)[-LATEST_SLAPS:])


class Setup(Struct, frozen=True):
    """What the lobby settled."""

    seats: tuple[int, ...]
    first: int
    robots: frozenset[int] = frozenset()
    rules: Mapping[str, Value] = {}  # by `Setting.key`; a missing one has its default
    seat_rules: Mapping[str, Mapping[int, Value]] = {}
    teach: tuple[str, ...] = ()  # those of `Box.topics` that somebody here hasn't had


class Game(Protocol):
    """One game under way. Its times are microseconds from its start."""

    @property
    def seats(self) -> tuple[int, ...]: ...

    @property
    def winners(self) -> tuple[int, ...]:
        """Empty until the game is over and has shown how it ended."""

    @property
    def deadline(self) -> int | None:
        """Once time has passed this, something happens with no press."""

    @property
    def menu_at(self) -> int | None:
        """When the centre press under way becomes a hold, which opens the table's menu.

        Each game keeps this itself: a second after the centre goes down, and None once it is up or after a `Pause`.
        """

    def interpret(self, happened: Line, rng: Random) -> Iterator[Line]:
        """The record's lines for an input. Each is applied before the next is asked for."""

    def apply(self, line: Line) -> list[Event]:
        """Judge one line, of any kind, or raise `RuleError`."""


class Migration(Struct, frozen=True):
    """A record of an earlier format, being read as one of today's."""

    header: Header  # today's
    game: Game  # as that opens it
    kinds: Mapping[str, type[Line]]  # of the old lines, as in `Box.lines`
    lines_for: Callable[[Line], Iterator[Line]]  # today's for an old one; each is applied before the next is asked for


G_co = TypeVar("G_co", bound=Game, covariant=True)


class FileReader(Protocol):
    """Loads a TOML file that the config names, or with no path the game's own file `standard`."""

    def __call__(self, path: str, shape: type[T], /, *, standard: str) -> T: ...


class NoConfig(Struct, frozen=True):
    """The config's section for a game that has no keys."""


class Box(ABC, Generic[G_co]):
    """A game as it stands on the shelf, with the config's house rules. Only the abstract methods are required."""

    Config: ClassVar[type[Struct]] = NoConfig  # its section of the config file
    settings: ClassVar[tuple[Setting, ...]] = ()
    ladder: ClassVar[tuple[Rung, ...]] = ()  # the easiest first. The settings that it sets have their rows deeper in
    fits_help: ClassVar[bool] = False  # its game `FitsHelp`
    awards: ClassVar[tuple[Award, ...]] = ()  # the grandest first
    lines: ClassVar[Mapping[str, type[Line]]] = {}  # its own kinds of line, by a key that only that kind has
    record_format: ClassVar[int] = 1  # count it up with a `migration`

    def __init__(self, config: Any, read: FileReader) -> None:
        self.config = config

    @abstractmethod
    def deal(self, setup: Setup, rng: Random) -> Header:
        """A new game's header, as JSON values, less `format`, `game`, `bots` and `bot_strength`."""

    @staticmethod
    @abstractmethod
    def open(header: Header) -> G_co:
        """Raises `ValueError` (msgspec's `ValidationError` is one) for a header that can't be played."""

    @abstractmethod
    def simulate(self, seats: tuple[int, ...], rng: Random) -> list[Event]:
        """One game between robots at full speed, opening with a `start` event."""

    @staticmethod
    @abstractmethod
    def summarise(games: Iterable[list[Event]]) -> dict[str, str]:
        """Figures about simulated games, by their label."""

    @staticmethod
    def migration(header: Header) -> Migration:
        """For a record of an earlier format. Raises `ValueError` as `open` does."""
        raise RuleError(f"there is no format {header['format']}")

    def amendable(self, setup: Setup) -> dict[str, Any]:
        """The rules that can change between rounds, as JSON values. When any does, the game is sent an `Amending`."""
        return {}

    def topics(self, setup: Setup) -> tuple[str, ...]:
        """The lessons of a game that `Teaches`."""
        return ()

    def calls(self, setup: Setup) -> tuple[str, ...]:
        """Those that each player may teach the table's ears."""
        return ()

    @staticmethod
    def attempts(event: Event) -> list[Attempt]:
        return []

    @staticmethod
    def award_counts(event: Event) -> list[AwardCount]:
        return []

    @staticmethod
    def reactions(event: Event) -> Mapping[int, int]:
        """How quick each seat was, in microseconds, for the chart of a person's progress."""
        return {}

    @staticmethod
    def too_slow(event: Event) -> tuple[int, ...] | None:
        """For a verdict, who lost it by being slow, if anybody. The table offers help to whoever keeps doing so."""
        return None


Boxes = Mapping[str, Box[Game]]  # by the game's name
