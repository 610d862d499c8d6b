"""What a screen is, and those that only wait for a slap or the centre. Each holds state; views/ draws it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from pi_table.games.inputs import SECOND, Button, Press
from pi_table.games.protocol import Setup
from pi_table.table.buttons.buttons import Buttons
from pi_table.table.buttons.controllers import KeyGone
from pi_table.table.buttons.gestures import Gesture, Gestures
from pi_table.table.flow.commands import Command, GoOn, Slap, TimeOut
from pi_table.table.people.players import Players
from pi_table.table.timeline import Happening

DESERTED_US = 20 * SECOND


class Screen(ABC):
    """What the table is doing. It takes what happens, names its deadline, and answers either with a command."""

    since = 0  # when it was last put up
    awake = True
    urgent = False  # its picture may never be held back
    listens = False  # it has use for the microphone

    @property
    def name(self) -> str:
        """`JoinScreen` is "join", in the log and in a menu's title."""
        return type(self).__name__.removesuffix("Screen").lower()

    @property
    def mid_round(self) -> bool:
        """Whether the players are against the clock, and mustn't be distracted."""
        return False

    @property
    def may_sleep(self) -> bool:
        return self.awake

    @property
    def game_waits(self) -> bool:
        """Whether leaving this screen for good would abandon a game."""
        return False

    @property
    def root(self) -> "Screen":
        """Where all the detours lead back to."""
        return self

    @property
    def deadline(self) -> int | None:
        """Once the table's time has passed this, `time_out` is called."""
        return None

    @property
    @abstractmethod
    def menu_at(self) -> int | None:
        """When the centre press under way opens the menu."""

    @abstractmethod
    def take(self, happening: Happening) -> Command | None: ...

    def time_out(self, present: int) -> Command | None:
        """`present` is how far the table is about to advance: after a stall, far beyond the deadline."""
        return TimeOut()

    def inspect(self, buttons: Buttons, now: int) -> Command | None:
        """Called once all that has happened has been taken."""
        return None

    def enter(self, now: int) -> None:
        self.since = now

    def leave(self, now: int) -> None:  # noqa: B027
        """Another screen is put up. This one may come back."""

    def drawn(self) -> None:  # noqa: B027
        """All that has happened so far is on its way to the display."""


class Prompt(Screen):
    """Any screen outside a game, where the buttons always mean the same."""

    deaf_us = 0  # presses this soon are left over from the screen before
    has_menu = True

    @property
    def menu_at(self) -> int | None:
        return self._gestures.hold_at if self.has_menu else None

    def enter(self, now: int) -> None:
        super().enter(now)
        self._gestures = Gestures(listens_from=now + self.deaf_us)

    def take(self, happening: Happening) -> Command | None:
        if isinstance(happening, KeyGone):
            self._gestures.cancel(happening.button)
        if isinstance(happening, Press) and (gesture := self._gestures.recognise(happening)):
            return self.on_gesture(gesture, happening.button)
        return None

    def on_gesture(self, gesture: Gesture, button: Button) -> Command | None:
        if gesture is Gesture.SLAP and button.seat:
            return Slap(button.seat)
        return GoOn() if gesture is Gesture.CENTRE else None


@dataclass
class Detour(Prompt):
    """A screen that interrupts another, and leads back to it."""

    back_to: Screen
    has_menu = False

    @property
    def game_waits(self) -> bool:
        return self.back_to.game_waits

    @property
    def root(self) -> Screen:
        return self.back_to.root


class AttractScreen(Prompt):
    """Nobody is here: a little show invites a slap."""


@dataclass
class JoinScreen(Prompt):
    """A slap takes a seat, and another leaves it."""

    players: Players
    slapped: int | None = None  # the seat that has just done so

    @property
    def deadline(self) -> int | None:
        return None if self.players else self.since + DESERTED_US


@dataclass
class BriefingScreen(Prompt):
    """What to know just before playing."""

    game: str
    setup: Setup


@dataclass
class YoungestScreen(Prompt):
    """The youngest slaps, and begins."""

    game: str
    setup: Setup


@dataclass
class OverScreen(Prompt):
    """The winners, and then the evening so far."""

    game: str
    winners: tuple[int, ...]
    deaf_us = 3 * SECOND


class AsleepScreen(Detour):
    """Dark and silent."""

    awake = False


@dataclass
class NoticeScreen(Detour):
    """What is wrong with the config."""

    message: str
