"""What only some games have. A game inherits those that it wants, and mypy holds it to them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from random import Random
from typing import Self

from msgspec import Struct

from pi_table.games.inputs import Button, EarsMode, Span
from pi_table.games.protocol import Pace, Value


class Tap(Struct, frozen=True):
    """A press that a robot means to make."""

    us: int
    button: Button


class TurnToHear(Struct, frozen=True):
    """A turn that is over: when its calls were to be made, and by whom."""

    turn: int
    seat: int
    calls: tuple[str, ...]
    span: Span


class PlaysRobots(ABC):
    """A game that robots can play."""

    moment: int = 0  # count it up whenever the robots should drop their plans and think again

    @abstractmethod
    def plan(self, seat: int, now: int, rng: Random) -> list[Tap]:
        """What a robot in `seat` will press if nothing else happens first."""


class TimesRounds(ABC):
    """A game played against the clock. It is sent a `Void` if a power cut or a bad line spoils a round."""

    @property
    @abstractmethod
    def mid_round(self) -> bool: ...

    @property
    def takes_changes(self) -> bool:
        """Whether help, rules or seats can be changed now, with no card lost and no result touched."""
        return not self.mid_round

    @property
    def goes_on_from(self) -> int:
        """Between rounds: when the centre can begin the next one."""
        return 0


class KnowsNextReveal(ABC):
    """A game that knows what the centre will reveal, so that the display can have it painted beforehand."""

    @abstractmethod
    def after_next_reveal(self, us: int) -> Self | None:
        """A copy of the game as it would be after a reveal at `us`, or None if none can come next."""


class UndoesRounds(ABC):
    """A game whose latest round can be undone from the menu, which sends it a `Void`."""

    @property
    @abstractmethod
    def voidable(self) -> bool: ...


class SeatsNewcomers(ABC):
    """A game that can be joined under way. It is sent a `Seating` for the empty seat."""

    @property
    @abstractmethod
    def open_seats(self) -> tuple[int, ...]:
        """The empty seats that a newcomer could take now."""


class LetsPlayersGo(ABC):
    """A game in which a player can move to an empty seat, or leave if two stay. It is sent a `Vacating`."""

    @property
    @abstractmethod
    def free_seats(self) -> tuple[int, ...]:
        """The empty seats that a player could move to now."""


class Listens(ABC):
    """A game that has use for a microphone. It is sent a `Listening`, and a `Heard` for each turn that is judged."""

    @property
    @abstractmethod
    def ears(self) -> EarsMode:
        """As it was last told."""

    @property
    def turns_to_hear(self) -> list[TurnToHear]:
        """The latest turns that it would like an opinion of."""
        return []


class ChangesHandicaps(ABC):
    """A game whose handicaps can be changed under way. It is sent a `Helping`."""

    @abstractmethod
    def handicap(self, seat: int) -> Mapping[str, Value]:
        """As it was dealt, or last told."""


class FitsHelp(ChangesHandicaps):
    """A game that works out a handicap of `{"fitted": True}` for itself, and records each change as a `Helping`."""

    paces: Mapping[int, Pace] = {}  # by seat. The table keeps each player's, and the game adds what it measures


class Teaches(ABC):
    """A game that gives the lessons of `Setup.teach` as they come up."""

    untaught: frozenset[str] = frozenset()

    @property
    @abstractmethod
    def offers_to_skip(self) -> bool:
        """Whether a lesson is on show. A seat's button that is then held sends the game a `Skipping`."""


class RanksPlayers(ABC):
    """A game that can tell second place from third. Without this, all who didn't win come second."""

    @abstractmethod
    def merit(self, seat: int) -> int:
        """How well a seat has done. More is better."""


class IsToldItsWinners:
    """A game that can't see who has won. It is sent a `Crowning`."""
