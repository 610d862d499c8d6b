"""What a game of Tango can be in: a turn or a race, whose clock runs, a stop, or a rest."""

from collections.abc import Iterable
from itertools import product

from msgspec import Struct

from pi_table.games.inputs import MS, Button, Doubt
from pi_table.games.tango.cards import Call, Owed
from pi_table.games.tango.events import Challenged, Voided
from pi_table.games.tango.lines import Slap
from pi_table.games.tango.options import Options


class Clocked:
    """A time limit that runs from a card's reveal."""

    def __init__(self, revealed_at: int, limit_us: int) -> None:
        self.revealed_at = revealed_at
        self.limit_us = limit_us
        self.ends_at = revealed_at + limit_us
        self.is_resumed = False
        self.lessons: tuple[str, ...] = ()  # while it has any, nothing can be lost in it
        self._shown = False
        self._doubts: dict[Button, tuple[int, int]] = {}  # when a slap that hasn't been seen may have begun
        self._noisy: set[Button] = set()  # those whose doubt is more than a bounce

    def show(self, us: int) -> None:
        """The limit starts again when the card first reaches the display, so a slow frame costs nothing."""
        if not self._shown:
            self._shown = True
            self.ends_at = us + self.limit_us

    def doubt(self, doubt: Doubt) -> None:
        times = (*doubt.span, *self._doubts.get(doubt.button, ()))
        self._doubts[doubt.button] = min(times), max(times)
        if not doubt.is_bounce:
            self._noisy.add(doubt.button)

    def as_race(self, us: int, limit_us: int) -> "Race":
        """With the printed deck, where only a slap tells that the card was a tarantula. The doubts carry over."""
        race = Race(us, limit_us)
        race._doubts, race._noisy = self._doubts, self._noisy
        return race


class Turn(Clocked):
    """One player owes a call and a card."""

    def __init__(self, revealed_at: int, limit_us: int, owed: Owed) -> None:
        super().__init__(revealed_at, limit_us)
        self.owed = owed
        self.steps = 0  # that the card was laid after
        self.miscall: Call | None = None  # a robot's

    @property
    def call(self) -> Call:
        """The one that a robot makes."""
        return self.owed.call if self.miscall is None else self.miscall


class Race(Clocked):
    """A tarantula is up, and everybody must slap."""

    def __init__(self, revealed_at: int, limit_us: int) -> None:
        super().__init__(revealed_at, limit_us)
        self.slaps: dict[int, int] = {}  # reaction times
        self.spans: dict[int, tuple[int, int]] = {}  # the least and the most that each can have been
        self.resolution_us = 0  # of the coarsest slap, which widens the tie

    def doubt(self, doubt: Doubt) -> None:
        if not doubt.is_bounce or doubt.button.seat not in self.slaps:  # or it is only a hand that drums
            super().doubt(doubt)

    def slap(self, slap: Slap) -> None:
        """It answers its line's doubts."""
        times = (slap.us - slap.late_us, *self._doubts.pop(Button.of(slap.seat), ()))
        self.slaps[slap.seat] = max(0, times[0] - self.revealed_at)
        self.spans[slap.seat] = min(times) - self.revealed_at, max(times) - self.revealed_at
        self.resolution_us = max(self.resolution_us, slap.resolution_us)

    def missing(self, seats: Iterable[int]) -> tuple[int, ...]:
        return tuple(seat for seat in seats if seat not in self.slaps)

    def doubted(self, seats: Iterable[int]) -> Button | None:
        """The button of one of them who may have slapped unseen."""
        return next((button for button in map(Button.of, seats) if button in self._doubts), None)

    def cannot_matter(self, doubt: Doubt, seats: Iterable[int], options: Options) -> bool:
        """Whether a slap in that span would come too late to change whom the race names. It is then not recorded."""
        seat = doubt.button.seat
        if seat in self.slaps:
            return True
        if not seat or not self.slaps or self.missing(seats) != (seat,):
            return False
        return self.names(self.slaps | {seat: doubt.span[0] - self.revealed_at}, options) == {seat}

    def slowest(self, options: Options) -> tuple[list[int], int]:
        return options.slowest(self.slaps, self.resolution_us)

    def too_close_to_call(self, options: Options) -> Button | None:
        """The line that it hangs on, if within the doubts the race may have named somebody else."""
        named = self.names(self.slaps, options)
        for times in product(*map(set, self.spans.values())):
            if at_stake := named ^ self.names(dict(zip(self.spans, times, strict=True)), options):
                blamed = (named | at_stake) & self.spans.keys()
                return Button.of(max(blamed, key=lambda seat: self.spans[seat][1] - self.spans[seat][0]))
        return None

    def voided(self, us: int, unsure_of: Button) -> Voided:
        return Voided(us, {}, line=unsure_of) if unsure_of in self._noisy else Voided(us, {}, too_close=True)

    def names(self, slaps: dict[int, int], options: Options) -> set[int]:
        return set(options.slowest(slaps, self.resolution_us)[0])


class Decider(Race):
    """One tarantula settles a tie. It begins before the reveal, so that nobody can time their slap."""

    def __init__(self, since: int, after_us: int, limit_us: int, seats: tuple[int, ...]) -> None:
        super().__init__(since + after_us, limit_us)
        self.since = since
        self.seats = seats

    def cannot_matter(self, doubt: Doubt, seats: Iterable[int], options: Options) -> bool:
        if not (seat := doubt.button.seat) or seat in self.slaps:
            return True
        since = max(doubt.span[0] - self.revealed_at, options.false_start_ms * MS)
        return seat not in self.names(self.slaps | {seat: since}, options)

    def too_early(self, options: Options) -> list[int]:
        return [seat for seat, us in self.slaps.items() if us < options.false_start_ms * MS]

    def names(self, slaps: dict[int, int], options: Options) -> set[int]:
        """The first to slap. If nobody did so fairly, those who weren't too early, or else all of them."""
        fair = {seat: us for seat, us in slaps.items() if us >= options.false_start_ms * MS}
        return set(options.fastest(fair, self.resolution_us) or self.missing(self.seats) or self.seats)


class Stopped(Struct):
    """A round waits to hear who was wrong, if anybody."""

    since: int
    by: int | None  # none is the table
    clock: Clocked | None  # none if the round had ended
    challenge: Challenged | None = None


class Rest:
    """The time between rounds. While it `is_open`, the round before it can be challenged."""

    def __init__(
        self, options: Options, since: int = 0, *, pause: bool = True, is_open: bool = False, is_last: bool = False
    ) -> None:
        self.since = since
        self.is_open = is_open
        self.listens_from = since + (options.pause_ms * MS if pause else 0)
        self.goes_on_from = max(self.listens_from, since + (options.object_ms * MS if is_open and is_last else 0))


Phase = Clocked | Stopped | Rest
