"""What a screen is, and what it can answer. Each holds state, and views/lobby draws it."""

from collections.abc import Callable
from enum import Enum, auto

from msgspec import Struct

from pi_table.games.inputs import Button, Press
from pi_table.table.buttons.buttons import Buttons
from pi_table.table.buttons.controllers import KeyGone
from pi_table.table.buttons.gestures import RUN_GAP_US, Gesture, Gestures
from pi_table.table.timeline import Happening


class Go(Enum):
    """Where each leads from a screen is in the navigator's `ROUTES`. On a detour, the first two lead back."""

    ON = auto()
    BACK = auto()
    LEAVE = auto()  # give up the game or the joining
    OVER = auto()  # the game has its winners
    JOIN = auto()
    GAMES = auto()
    AWARDS = auto()
    HOME = auto()


class Open(Struct, frozen=True):
    """Take a detour to this screen. If it `closes` the one that is up, it leads back to the screen behind that."""

    screen: "Screen"
    closes: bool = False


class Return(Struct, frozen=True):
    """Put up again a screen that has been up before, or that is up now."""

    screen: "Screen"


Command = Go | Open | Return
Action = Command | Callable[[], Command | None]


class Row(Struct, frozen=True):
    """One choice in a list. `label`, `help` and a `value` that is a string are keys of texts; a number is a level."""

    label: str
    icon: str
    action: Action
    value: str | bool | int | None = None
    help: str = ""
    seat: int | None = None  # whose mark stands in place of the icon
    stars: int = 0
    game: str = ""  # whose emblem does
    detail: str = ""  # for a blank in `help` or `value`
    tries_sound: bool = False
    turns: tuple[Action, ...] = ()  # on its dial: down, and up


def act(action: Action) -> Command | None:
    return action() if callable(action) else action


class Screen:
    """What the table is doing. It takes what happens, names its deadline, and may answer either with a command.

    It is given the parts of the table that it declares, as in `people: People`, before `prepare` is called.
    """

    back_to: "Screen | None" = None  # what it interrupts, if it is a detour
    since = 0  # when it was last put up
    awake = True
    slap_gap_us = RUN_GAP_US  # slaps that follow each other more quickly are one run
    urgent = False  # its picture may never be held back
    listens = False  # it has use for the microphone
    seats_robots = False  # a phone may add a robot, or take one away

    @property
    def name(self) -> str:
        """`JoinScreen` is "join", in the log and in a menu's title."""
        return type(self).__name__.removesuffix("Screen").lower()

    @property
    def root(self) -> "Screen":
        """Where all the detours lead back to."""
        return self.back_to.root if self.back_to else self

    @property
    def is_needed(self) -> bool:
        """If it isn't, the table goes on past it."""
        return True

    @property
    def mid_round(self) -> bool:
        """Whether the players are against the clock, and mustn't be distracted."""
        return False

    @property
    def may_sleep(self) -> bool:
        return self.awake

    @property
    def deadline(self) -> int | None:
        """Once the table's time has passed this, `time_out` is called."""
        return None

    @property
    def menu_at(self) -> int | None:
        """When the centre press under way opens the menu."""
        return None

    def menu_rows(self) -> list[Row]:
        """Its own rows in that menu. With none, holding the centre opens the settings."""
        return []

    def prepare(self) -> None:
        """Once, before it is first put up."""

    def enter(self, now: int) -> None:
        self.since = now

    def leave(self, now: int) -> None:
        """Another screen is put up. This one may come back."""

    def take(self, happening: Happening) -> Command | None:
        return None

    def time_out(self, present: int) -> Command | None:
        """`present` is how far the table is about to advance: after a stall, far beyond the deadline."""
        return Go.LEAVE

    def inspect(self, buttons: Buttons, now: int) -> Command | None:
        """Called once all that has happened has been taken."""
        return None

    def drawn(self) -> None:
        """All that has happened so far is on its way to the display."""


class Prompt(Screen):
    """Any screen outside a game, where the buttons always mean the same: a slap picks, and the centre goes on."""

    deaf_us = 0  # presses this soon are left over from the screen before
    pressed_at = 0  # the time of the press that is being answered

    @property
    def has_menu(self) -> bool:
        return not self.back_to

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
            self.pressed_at = happening.us
            return self.on_gesture(gesture, happening.button)
        return None

    def on_gesture(self, gesture: Gesture, button: Button) -> Command | None:
        if gesture is Gesture.SLAP and button.seat:
            return self.slap(button.seat)
        return self.centre() if gesture is Gesture.CENTRE else None

    def slap(self, seat: int) -> Command | None:
        return None

    def centre(self) -> Command | None:
        return Go.ON
