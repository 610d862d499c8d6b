"""For owners of the boxed game: the table holds no cards, and is only clock and judge."""

from pi_table.games.abilities import (
    ChangesHandicaps,
    IsToldItsWinners,
    LetsPlayersGo,
    RecordsEveryInput,
    SeatsNewcomers,
    TimesRounds,
)
from pi_table.games.inputs import (
    MS,
    SEATS,
    Button,
    Crowning,
    Doubt,
    Helping,
    Line,
    Pause,
    Press,
    Seating,
    Vacating,
    Void,
)
from pi_table.games.protocol import Event, RuleError, Vacated, Win
from pi_table.games.tango.events import Helped, RaceRun, TimeUp, Voided
from pi_table.games.tango.options import Options
from pi_table.games.tango.phases import Clocked, Race
from pi_table.games.tango.rest import Rest


class PrintedDeck(RecordsEveryInput, TimesRounds, SeatsNewcomers, LetsPlayersGo, ChangesHandicaps, IsToldItsWinners):
    """A game of Tango with real cards: the centre restarts the clock, and the first slap begins a race."""

    def __init__(self, seats: tuple[int, ...], options: Options) -> None:
        self.seats = seats
        self.winners: tuple[int, ...] = ()
        self.options = options
        self.phase: Clocked | Rest = Rest(options, pause=False)
        self.outcome: TimeUp | RaceRun | Voided | None = None

    @property
    def open_seats(self) -> tuple[int, ...]:
        return tuple(seat for seat in SEATS if seat not in self.seats)

    @property
    def free_seats(self) -> tuple[int, ...]:
        return self.open_seats

    @property
    def deadline(self) -> int | None:
        return None if isinstance(self.phase, Rest) else self.phase.ends_at

    @property
    def menu_at(self) -> int | None:
        return self.phase.menu_at if isinstance(self.phase, Rest) else None

    @property
    def mid_round(self) -> bool:
        return not isinstance(self.phase, Rest)

    def apply(self, line: Line) -> list[Event]:
        events: list[Event] = []
        if self.winners:
            return events
        if self.deadline is not None and self.deadline < line.us:
            events = self._time_up(self.deadline)
        match line, self.phase:
            case Press(button=button), _ if button.seat and button.seat not in self.seats:
                pass
            case Press() as press, Rest() as rest:
                if rest.goes_on(press):
                    self._restart(press.us)
            case Pause(), Rest() as rest:
                rest.holds_at.clear()
            case Doubt() as doubt, Clocked() as clock:
                clock.doubt(doubt)
            case Press(down=True, button=Button.CENTRE) as press, Clocked() as turn:
                turn.seen(press)
                if not isinstance(turn, Race) and line.us - turn.revealed_at >= self.options.guard_ms * MS:
                    self._restart(line.us)
            case Press(down=True, button=Button(seat=int(seat))) as press, Clocked() as clock:
                events += self._slap(seat, press, clock)
            case Seating(seat=seat, robot=robot), Rest():  # a robot can't hold cards, so its seat is simply left
                self.seats = tuple(sorted({*self.seats} - {seat} if robot else {*self.seats, seat}))
                self.outcome = None
            case Vacating(seat=seat, to=to), Rest() if seat in self.seats:
                self.seats = tuple(sorted({*self.seats, to or seat} - {seat}))
                self.options = self.options.with_seat_moved(seat, to) if to else self.options
                self.outcome = None
                events.append(Vacated(line.us, seat, to))
            case Helping(seat=seat, rules=rules), Rest() if seat in self.seats:
                self.options = self.options.with_handicap(seat, rules)
                events.append(Helped(line.us, seat, {}))
            case Crowning(seats=seats), _:
                if not seats or not set(seats) <= set(self.seats):
                    raise RuleError("`crowns` must list one or more of the seats in the game")
                self.winners = tuple(sorted(set(seats)))
                events.append(Win(line.us, self.winners))
            case Void(void=True, line=at_fault), Clocked():
                events += self._end(Voided(line.us, {}, line=at_fault or None))
        return events

    def _time_up(self, us: int) -> list[Event]:
        if isinstance(self.phase, Race):
            return self._close(self.phase, us)
        unsure = self.phase.doubted([Button.CENTRE]) if isinstance(self.phase, Clocked) else None
        return self._end(Voided(us, {}, line=unsure) if unsure else TimeUp(us))

    def _restart(self, us: int) -> None:
        # Whose turn it is can't be known, so everybody gets the longest extra time.
        extra_ms = max(self.options.extra_ms.values(), default=0)
        self.phase = Clocked(us, (self.options.limit_ms + extra_ms) * MS)

    def _slap(self, seat: int, press: Press, clock: Clocked) -> list[Event]:
        self.phase = race = clock if isinstance(clock, Race) else clock.as_race(press.us, self.options.limit_ms * MS)
        if seat not in race.slaps:
            race.slap(seat, press)
        return self._close(race, press.us) if len(race.slaps) == len(self.seats) else []

    def _close(self, race: Race, us: int) -> list[Event]:
        missing = tuple(seat for seat in self.seats if seat not in race.slaps)
        contested = len(race.slaps) > 1 and not missing
        if unsure := race.too_close_to_call(self.options) if contested else race.doubted(map(Button.of, missing)):
            return self._end(Voided(us, {}, line=unsure))
        if not contested:
            return self._end(RaceRun(us, race.slaps, missing if len(race.slaps) > 1 else (), None, race.resolution_us))
        last, gap_us = race.slowest(self.options)
        return self._end(RaceRun(us, race.slaps, tuple(last), gap_us, race.resolution_us))

    def _end(self, outcome: TimeUp | RaceRun | Voided) -> list[Event]:
        self.outcome = outcome
        self.phase = Rest(self.options, outcome.us)
        return [outcome]
