"""The one way into the table, and the one way out. Add a type to either union, and mypy names what must handle it."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from pi_table.games.inputs import Heard, Line, Shown, Span
from pi_table.games.protocol import Box, Event, Game, Header
from pi_table.table.buttons.keymap import Keymap
from pi_table.table.buttons.selftest import Result, Step
from pi_table.table.buttons.signals import ButtonTrouble, Edge, FromController, Wiring
from pi_table.table.display import Mounting
from pi_table.table.people.roster import Roster
from pi_table.table.requests import Reason, TableChange, When
from pi_table.table.scoring.scores import Scores
from pi_table.table.settings.preferences import Preferences


class Alert(Struct, frozen=True):
    """Something that the players should be warned of has begun, or is over."""

    text: str  # its key among the texts
    raised: bool


SpeakerKind = Literal["usb", "tv", "amplifier", "other", "jack", "screen"]


class SpeakerChoice(Struct, frozen=True):
    """Somewhere that the sound can be sent."""

    card: str
    kind: SpeakerKind
    name: str


class Speakers(Struct, frozen=True):
    """These are there now."""

    choices: tuple[SpeakerChoice, ...]


class DisplaySize(Struct, frozen=True):
    """The picture is on a display of this many pixels now."""

    size: tuple[int, int]


class Microphone(Struct, frozen=True):
    """Whether there is one, which is known without opening it, and whether sound is coming from it now."""

    is_there: bool
    is_open: bool = False


class CallLearned(Struct, frozen=True):
    """The answer to a `LearnCall`."""

    is_usable: bool
    alike: tuple[tuple[str, str], ...] = ()  # the pairs of calls that this voice makes too alike so far


class NewBox(Struct, frozen=True):
    """A game under other house rules, which have passed the config's check."""

    game: str
    box: Box[Game]


class Asked(Struct, frozen=True):
    """A phone wants a change. It is `Answered` under this ticket."""

    ticket: int
    change: TableChange | NewBox


PageTrouble = Literal["", "no_network", "port_taken", "no_socket"]


class PageServed(Struct, frozen=True):
    """Where the page for phones is, with its key, or why it is nowhere."""

    url: str = ""
    trouble: PageTrouble = ""


FromEars = Microphone | CallLearned | Heard
FromPhones = Asked | PageServed
Input = Edge | Wiring | FromController | FromEars | FromPhones | Shown | Alert | Speakers | DisplaySize | Mounting


class RecordBegun(Struct, frozen=True):
    """A game has been dealt. The lines that follow are its record."""

    header: Header


class ScreenChanged(Struct, frozen=True):
    """Another kind of screen is up."""

    name: str


class SelfTestProgress(Struct, frozen=True):
    """The guided test has begun, moved on or ended."""

    result: Result | None  # of the step just answered
    step: Step | None  # the next one, if the test goes on


class PowerOff(Struct, frozen=True):
    """Somebody has asked, and confirmed, that the Pi be switched off."""


class ConsoleWanted(Struct, frozen=True):
    """A maker has asked that the table stop, and give the screen back to the text console."""


class Listen(Struct, frozen=True):
    """Open the microphone, or close it and drop its sound. Every voice but these is to be forgotten."""

    on: bool
    voices: frozenset[int] = frozenset()  # a number for each person who has been heard, never used again


class LearnCall(Struct, frozen=True):
    """In this span, somebody has made this call for the table to learn. It replaces that take."""

    voice: int
    call: str
    take: int
    span: Span


class JudgeTurn(Struct, frozen=True):
    """In this span, somebody owed these calls. The answer is a `Heard`. A span may end a little in the future."""

    voice: int
    turn: int
    owed: tuple[str, ...]
    span: Span


class Answered(Struct, frozen=True):
    """What came of the change that was `Asked` for."""

    ticket: int
    when: When = "now"
    player: int | None = None  # the number of one who was added
    refusal: Reason | None = None


class PageSwitched(Struct, frozen=True):
    """Somebody at the table wants the page for phones served, or not."""

    on: bool


ForEars = Listen | LearnCall | JudgeTurn
ForPhones = Answered | PageSwitched
Effect = (
    RecordBegun
    | Line
    | Event
    | Preferences
    | Scores
    | Roster
    | Keymap
    | ScreenChanged
    | ButtonTrouble
    | SelfTestProgress
    | PowerOff
    | ConsoleWanted
    | ForEars
    | ForPhones
)
Subscriber = Callable[[Effect], None]
