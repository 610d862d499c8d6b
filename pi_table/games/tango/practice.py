"""A practice round: a script of steps, with no clock and no penalty."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from pi_table.games.abilities import RecordsEveryInput
from pi_table.games.inputs import MS, Button, Line, Pause, Press
from pi_table.games.protocol import Event
from pi_table.games.tango.cards import CARDS, Call, Card, Laid, Owed, owed_after
from pi_table.games.tango.controls.holds import Holds
from pi_table.games.tango.options import Options
from pi_table.games.tango.phases import Rest

LESSONS = {
    "basic": ("dog-1", "cat-0", "cow-2", "goat-double", "parrot-1", "donkey-1"),
    "donkey": ("donkey-0", "cat-1", "donkey-double", "goat-0", "donkey-1"),
    "dog": ("cat-0", "dog-0", "goat-1", "dog-1", "cat-0"),
    "cow": ("cow-0", "cat-0", "cow-1", "cow-double", "goat-0"),
    "parrot": ("cat-1", "parrot-0", "parrot-double", "goat-0", "parrot-0", "parrot-1"),
}


class Explain(Struct, frozen=True):
    """A step that explains a rule."""

    topic: str  # a lesson, "settle" or "done"


class Follow(Struct, frozen=True):
    """A step that shows a card, and what is owed after it."""

    top: Laid
    owed: Owed


class SlapTogether(Struct, frozen=True):
    """A step in which everybody slaps at a tarantula."""


class Slapped(Struct, frozen=True):
    """A step that shows who was last to slap."""

    slaps: dict[int, int]
    resolution_us: int = 0  # as in a `Verdict`


class Object(Struct, frozen=True):
    """A step in which the table makes a wrong call, and everybody holds their button to challenge it."""

    card: Card = CARDS["cow-1"]
    said: Call = ("cat",)


Step = Explain | Follow | SlapTogether | Slapped | Object


def _lesson(topic: str, seats: tuple[int, ...], options: Options) -> Iterator[Step]:
    yield Explain(topic)
    owed = Owed.lead(seats[0])
    for name in LESSONS[topic]:
        animal, _, kind = name.partition("-")
        if animal in options.expert and animal != topic:  # its rule has a lesson of its own
            name = f"{'cat' if kind == '1' else 'goat'}-{kind}"
        top = Laid(CARDS[name], owed)
        owed = owed_after(top, seats, options)
        yield Follow(top, owed)


class Practice(RecordsEveryInput):
    """The lessons that the group asked for, then a race and a challenge. Everybody wins it."""

    def __init__(self, seats: tuple[int, ...], topics: tuple[str, ...], options: Options, robots: int = 0) -> None:
        self.seats = seats
        self.players = len(seats) + robots  # in the game that follows
        self.options = replace(options, pause_ms=options.guard_ms)
        self.winners: tuple[int, ...] = ()
        lessons = [step for topic in topics for step in _lesson(topic, seats, options)]
        self._steps = iter([*lessons, SlapTogether(), Object(), Explain("settle"), Explain("done")])
        self._begin(next(self._steps), 0)

    def _begin(self, step: Step, us: int) -> None:
        self.step = step
        self.rest = Rest(self.options, us)
        self._holds = Holds()
        self.done: dict[int, int] = {}  # who has slapped or held, and after how long
        self._resolution_us = 0
        self.taps = 0
        self.miscounts = 0

    @property
    def objections(self) -> dict[int, int]:
        holds = self._holds.of_seats if isinstance(self.step, Object) else {}
        return {seat: us for seat, us in holds.items() if seat not in self.done}

    @property
    def deadline(self) -> int | None:
        return min(self.objections.values(), default=None)

    @property
    def menu_at(self) -> int | None:
        return self._holds.get(Button.CENTRE)

    def apply(self, line: Line) -> list[Event]:
        self.done |= {seat: us for seat, us in self.objections.items() if us < line.us}
        match line:
            case Pause():
                self._holds.clear()
            case Press(button=button) if not button.seat or button.seat in self.seats:
                self._press(line)
        if len(self.done) == len(self.seats):
            slapped = Slapped(self.done, self._resolution_us)
            self._begin(slapped if isinstance(self.step, SlapTogether) else next(self._steps), line.us)
        return []

    def _press(self, press: Press) -> None:
        seat = press.button.seat
        goes_on = self._holds.end_short(press) and not seat
        if press.down and press.us >= self.rest.listens_from:
            self._holds[press.button] = press.us + self.options.hold_ms * MS
        counts_sides = self.options.controls == "steps"
        match self.step:
            case SlapTogether() if press.down and seat:
                self.done.setdefault(seat, press.us - self.rest.since)
                self._resolution_us = max(self._resolution_us, press.resolution_us)
            case Follow(owed=owed) if counts_sides and press.down and seat == owed.seat:
                self.taps += 1
            case Follow(owed=owed) if counts_sides and goes_on and self.taps != owed.steps:
                self.taps, self.miscounts = 0, self.miscounts + 1
            case Explain(topic="done") if goes_on:
                self.winners = self.seats
            case Explain() | Follow() | Slapped() if goes_on:
                self._begin(next(self._steps), press.us)
