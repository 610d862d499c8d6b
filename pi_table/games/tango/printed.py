"""For owners of the boxed game: the table holds no cards, and is only clock and judge."""

from msgspec.structs import replace

from pi_table.games.abilities import (
    ChangesHandicaps,
    IsToldItsWinners,
    LetsPlayersGo,
    Listens,
    RecordsEveryInput,
    SeatsNewcomers,
    TimesRounds,
)
from pi_table.games.inputs import (
    MS,
    SEATS,
    Amending,
    Button,
    Crowning,
    Doubt,
    EarsMode,
    Helping,
    Line,
    Pause,
    Press,
    Seating,
    Vacating,
    Void,
    in_turn_after,
    soonest,
)
from pi_table.games.protocol import Event, RuleError, Vacated, Value, Win
from pi_table.games.tango.challenge import Challenge
from pi_table.games.tango.events import Helped, RaceRun, Ruled, Settled, TimeUp, Voided
from pi_table.games.tango.options import Options
from pi_table.games.tango.phases import Clocked, Race
from pi_table.games.tango.rest import Rest
from pi_table.games.tango.witness import Called, Charge, Witness


class PrintedDeck(
    RecordsEveryInput, TimesRounds, SeatsNewcomers, LetsPlayersGo, ChangesHandicaps, IsToldItsWinners, Listens
):
    """A game of Tango with real cards: the centre restarts the clock, and the first slap begins a race."""

    def __init__(self, seats: tuple[int, ...], options: Options) -> None:
        self.seats = seats
        self.winners: tuple[int, ...] = ()
        self.options = options
        self.phase: Clocked | Challenge | Rest = Rest(options, pause=False)
        self.outcome: TimeUp | RaceRun | Voided | None = None
        self.settled: Settled | None = None  # this round's one challenge
        self.witness = Witness(remembers=3)  # the one that was broken off, and two before it
        self._holds: dict[int, int] = {}  # in a race: when each hand that is still down becomes a hold
        self._unfinished: RaceRun | None = None  # a race that some sat out, and that may have been an objection

    @property
    def ears(self) -> EarsMode | None:
        return self.witness.ears if self.options.challenges else None

    @property
    def open_seats(self) -> tuple[int, ...]:
        return tuple(seat for seat in SEATS if seat not in self.seats)

    @property
    def free_seats(self) -> tuple[int, ...]:
        return self.open_seats

    @property
    def deadline(self) -> int | None:
        if isinstance(self.phase, Rest):
            return soonest(*self.phase.objections.values())
        return self.phase.ends_at

    @property
    def menu_at(self) -> int | None:
        return self.phase.menu_at if isinstance(self.phase, Rest) else None

    @property
    def mid_round(self) -> bool:
        return not isinstance(self.phase, Rest)

    def handicap(self, seat: int) -> dict[str, Value]:
        return self.options.handicap(seat)

    def apply(self, line: Line) -> list[Event]:
        events: list[Event] = []
        if self.winners:
            return events
        while self.deadline is not None and self.deadline < line.us:
            events += self._time_up(self.deadline)
        self.witness.take(line)
        match line, self.phase:
            case Press(button=button), _ if button.seat and button.seat not in self.seats:
                pass
            case Press() as press, Rest() as rest:
                if rest.goes_on(press):
                    self.settled = None
                    self.witness.forget()
                    self._restart(press.us)
            case Press() as press, Challenge() as challenge:
                events += challenge.press(press) + self._end_if_over(challenge, press.us)
            case Press(down=False, button=Button(seat=int(seat))), Race():
                self._holds.pop(seat, None)
            case Pause(), Rest() as rest:
                rest.holds_at.clear()
            case Doubt() as doubt, Clocked() as clock:
                clock.doubt(doubt)
            case Press(down=True, button=Button.CENTRE) as press, Clocked() as turn:
                turn.seen(press)
                if not isinstance(turn, Race) and line.us - turn.revealed_at >= self.options.guard_ms * MS:
                    self.witness.note(Called((turn.revealed_at, line.us)))
                    self._restart(line.us)
            case Press(down=True, button=Button(seat=int(seat))) as press, Clocked() as clock:
                events += self._slap(seat, press, clock)
            case Seating(seat=seat, robot=False), _ if seat in self.seats:
                pass  # only the name has changed
            case Amending(rules=rules), Rest():
                self.options = self.options.amended(rules)
                self.phase, self.outcome, self.settled = Rest(self.options, line.us, pause=False), None, None
                events.append(Ruled(line.us, rules))
            case Seating(seat=seat, robot=robot), Rest() as rest:  # a robot can't hold cards, so its seat is left
                self.seats = tuple(sorted({*self.seats} - {seat} if robot else {*self.seats, seat}))
                self._clear(rest)
            case Vacating(seat=seat, to=to), Rest() as rest if seat in self.seats:
                self.seats = tuple(sorted({*self.seats, to or seat} - {seat}))
                self.options = self.options.with_seat_moved(seat, to) if to else self.options
                self._clear(rest)
                events.append(Vacated(line.us, seat, to))
            case Helping(seat=seat, rules=rules), Rest() if seat in self.seats:
                self.options = self.options.with_handicap(seat, rules)
                events.append(Helped(line.us, seat, {}))
            case Crowning(seats=seats), _:
                if not seats or not set(seats) <= set(self.seats):
                    raise RuleError("`crowns` must list one or more of the seats in the game")
                self.winners = tuple(sorted(set(seats)))
                events.append(Win(line.us, self.winners))
            case Void(void=True, line=at_fault), Clocked() | Challenge():
                events += self._end(Voided(line.us, {}, line=at_fault or None))
        return events

    def _time_up(self, us: int) -> list[Event]:
        match self.phase:
            case Race() as race:
                return self._close(race, us)
            case Clocked() as turn:
                self.witness.note(Called((turn.revealed_at, us)))
                unsure = turn.doubted([Button.CENTRE])
                return self._end(Voided(us, {}, line=unsure) if unsure else TimeUp(us))
            case Challenge() as challenge:
                return challenge.time_out() + self._end_if_over(challenge, us)
            case Rest() as rest:
                by = next(iter(rest.objections))
                return self._stop(us).open(us, by, self._charges(by))

    def _clear(self, rest: Rest) -> None:
        """The players have changed, so the round before is done with."""
        self.outcome, self.settled, rest.may_object = None, None, ()

    def _restart(self, us: int) -> None:
        # Whose turn it is can't be known, so everybody gets the longest extra time.
        extra_ms = max(self.options.extra_ms.values(), default=0)
        self.phase = Clocked(us, (self.options.limit_ms + extra_ms) * MS)

    def _slap(self, seat: int, press: Press, clock: Clocked) -> list[Event]:
        if not isinstance(clock, Race):
            self.witness.note(Called((clock.revealed_at, press.us)))
        self.phase = race = clock if isinstance(clock, Race) else clock.as_race(press.us, self.options.limit_ms * MS)
        if seat not in race.slaps:
            race.slap(seat, press)
        self._holds[seat] = press.us + self.options.hold_ms * MS
        return self._close(race, press.us) if len(race.slaps) == len(self.seats) else []

    def _close(self, race: Race, us: int) -> list[Event]:
        missing = tuple(seat for seat in self.seats if seat not in race.slaps)
        contested = len(race.slaps) > 1 and not missing
        if unsure := race.too_close_to_call(self.options) if contested else race.doubted(map(Button.of, missing)):
            return self._end(Voided(us, {}, line=unsure))
        if missing and self.options.challenges:
            return self._close_unfinished(race, missing, us)
        if not contested:
            return self._end(RaceRun(us, race.slaps, missing if len(race.slaps) > 1 else (), None, race.resolution_us))
        slowest, gap_us = race.slowest(self.options)
        return self._end(RaceRun(us, race.slaps, tuple(slowest), gap_us, race.resolution_us))

    def _close_unfinished(self, race: Race, missing: tuple[int, ...], us: int) -> list[Event]:
        """It may have been an objection. If most slapped it was likely a race, so a hand left down may lift first."""
        most_slapped = len(missing) < len(race.slaps)
        run = RaceRun(us, race.slaps, missing if most_slapped else (), None, race.resolution_us)
        if most_slapped and not self._holds:
            return self._end(run)
        earliest = us + 2 * self.options.hold_ms * MS * most_slapped
        self._unfinished, holds = run, {seat: max(at, earliest) for seat, at in self._holds.items()}
        self._stop(us).stop(list(race.slaps), holds)
        return []

    def _charges(self, by: int) -> list[Charge]:
        """The table can't see whose turns they were, so it is about all that it remembers, and any of the others."""
        turns = self.witness.turns
        lately = Called((turns[-1].span[0], turns[0].span[1]))
        return [Charge(seat, "wrong_call", lately) for seat in in_turn_after(by, self.seats, -1) if seat != by]

    def _stop(self, us: int) -> Challenge:
        self.phase = challenge = Challenge(us, self.seats, self._charges, self.witness, self.options)
        self._holds = {}
        return challenge

    def _end_if_over(self, challenge: Challenge, us: int) -> list[Event]:
        if challenge.dropped and self._unfinished:
            return self._end(replace(self._unfinished, us=us))
        self.settled = challenge.settled
        if not self.settled:
            return []
        if not self.settled.pays and self._unfinished:
            return self._end(Voided(us, {}))
        self._rest(us)
        return []

    def _end(self, outcome: TimeUp | RaceRun | Voided) -> list[Event]:
        self.outcome = outcome
        self._rest(outcome.us)
        return [outcome]

    def _rest(self, us: int) -> None:
        is_open = len(self.seats) > 1 and not self.settled and not isinstance(self.outcome, Voided)
        self.phase = Rest(self.options, us).with_time_to_object(self.options, self.seats if is_open else ())
        self._holds, self._unfinished = {}, None
