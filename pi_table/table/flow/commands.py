"""What can be asked of the table. A command is a plain value, so anything with a way in can give one."""

from typing import Literal

from msgspec import Struct

from pi_table.games.inputs import Button
from pi_table.games.protocol import Value
from pi_table.table.buttons.debounce import Fault
from pi_table.table.buttons.selftest import SUBJECTS


class Command(Struct, frozen=True):
    """What it leads to depends on the screen that is up: see `Navigator.follow`."""


class Slap(Command, frozen=True):
    """A seat's button was hit."""

    seat: int


class GoOn(Command, frozen=True):
    """Yes, to whatever the screen proposes."""


class Back(Command, frozen=True):
    """To the screen before."""


class Leave(Command, frozen=True):
    """Give up the game, the practice or the test."""


class TimeOut(Command, frozen=True):
    """The screen has waited long enough."""


class GameOver(Command, frozen=True):
    """The game or the practice has its winners."""


class FallAsleep(Command, frozen=True):
    """Go dark and silent until a button is pressed."""


class Tell(Command, frozen=True):
    """Show what is wrong with the config."""

    message: str


class OpenMenu(Command, frozen=True):
    """The centre has been held."""


class OpenSettings(Command, frozen=True):
    """To volume, language, the voice, lights, the test and switching off."""


class OpenRobots(Command, frozen=True):
    """To putting robots in the empty seats."""


class OpenHandicaps(Command, frozen=True):
    """To the help that each player gets."""


class OpenCalls(Command, frozen=True):
    """To teaching the table one's calls."""


class OpenSeats(Command, frozen=True):
    """To changing players in mid-game."""


class OpenLeaving(Command, frozen=True):
    """To saying who leaves the game."""


class OpenCrowning(Command, frozen=True):
    """To saying who has won a game that the table can't follow."""


class OpenStandings(Command, frozen=True):
    """To the evening so far."""


class OpenPhone(Command, frozen=True):
    """Switch the page for phones on, and show its code."""


class TellNews(Command, frozen=True):
    """The rules or a handicap have been changed, and the game is between rounds."""


class OpenDial(Command, frozen=True):
    """To turning the row under the cursor up or down."""

    closes_menu: bool = False  # afterwards


class OfferHelp(Command, frozen=True):
    """This player keeps being too slow."""

    seat: int


class PickGame(Command, frozen=True):
    """Play this game."""

    game: str


class Teach(Command, frozen=True):
    """Go on, and explain these topics. With none, the group knows the game."""

    topics: tuple[str, ...]


class StepSeat(Command, frozen=True):
    """Give a seat to the next kind of player, or to nobody."""

    seat: int


class TellFault(Command, frozen=True):
    """A button in the game can't be played."""

    button: Button
    fault: Fault | Literal["voiding"]  # or it spoils round after round


class TellUnplugged(Command, frozen=True):
    """A button in the game has lost its controller."""

    button: Button


class Learn(Command, frozen=True):
    """Ask for each button's key in turn."""


class Assign(Command, frozen=True):
    """Make this key the button that is asked for, or else the centre."""

    device: int
    key: int


class HandOver(Command, frozen=True):
    """Let a robot play on in this seat."""

    seat: int


class Vacate(Command, frozen=True):
    """Move a player to an empty seat, or with none let them leave."""

    seat: int
    to: int | None = None


class SetRules(Command, frozen=True):
    """Give some of a game's settings these values."""

    game: str
    values: dict[str, Value]


class Prefer(Command, frozen=True):
    """Set a field of `Preferences`."""

    key: str
    value: Value


class UndoRound(Command, frozen=True):
    """Void the latest round, and play on."""


class StartTest(Command, frozen=True):
    """Begin the guided test."""

    stages: tuple[str, ...] = tuple(SUBJECTS)


class Answer(Command, frozen=True):
    """In the guided test, a button has been pressed and let go."""

    button: Button


class SwitchOff(Command, frozen=True):
    """Ask whether the Pi should really be switched off."""


class ShowConsole(Command, frozen=True):
    """Stop the table, and leave the Pi on."""
