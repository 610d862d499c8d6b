"""The gestures with the printed deck. Without `challenges`, two slaps made a race and a hold meant nothing."""

from collections.abc import Iterator

from pi_table.games.inputs import Button, Line, Press, Seating, Vacating, Void, in_turn_after, soonest
from pi_table.games.tango.events import RaceRun, TimeUp
from pi_table.games.tango.format1.challenge import OldChallenge
from pi_table.games.tango.format1.charges import Charge
from pi_table.games.tango.format1.gestures import OldGestures
from pi_table.games.tango.format1.rest import OldRest
from pi_table.games.tango.lines import Lay, Lead, Missed, Resume, Slap, Stop
from pi_table.games.tango.phases import Race
from pi_table.games.tango.printed import PrintedReferee
from pi_table.games.tango.witness import Called


class PrintedGestures(OldGestures[PrintedReferee]):
    """A hold challenged only once the race that it began had run out."""

    def __init__(self, game: PrintedReferee, challenges: bool) -> None:
        super().__init__(game, challenges)
        self._holds: dict[int, int] = {}  # in a race: when each hand that is still down becomes a hold
        self._missed: tuple[int, ...] = ()  # who is last in a race that ran out, unless it proves a challenge

    def _begin_rest(self, rest: OldRest) -> None:
        game, self._holds = self.game, {}
        if self.challenges and (game.outcome or game.settled):
            is_open = len(game.seats) > 1 and not game.settled and isinstance(game.outcome, TimeUp | RaceRun)
            rest.wait_for_objections(game.options, game.seats if is_open else ())

    def _deadline(self) -> int | None:
        if self.challenge:
            return self.challenge.ends_at
        if self.rest:
            return soonest(*self.rest.objections.values())
        return self.game.clock.ends_at if self.game.clock else None

    def _time_out(self, us: int) -> Iterator[Line]:
        if self.rest:
            by = next(iter(self.rest.objections))
            yield from self._stop(us).open(us, by, self._charges(by))
        elif isinstance(self.game.phase, Race):
            yield self._run_out(us, self.game.phase)
        else:
            yield Void(us, line=Button.CENTRE) if Button.CENTRE in self.doubted else Line(us + 1)

    def _run_out(self, us: int, race: Race) -> Line:
        """If most slapped it was likely a race, so a hand that was left down had time to lift."""
        missing = race.missing(self.game.seats)
        if unsure := race.doubted(missing):
            return Void(us, line=unsure)
        if not self.challenges:
            return Missed(us, missing if len(race.slaps) > 1 else ())
        most_slapped = len(missing) < len(race.slaps)
        self._missed = missing if most_slapped else ()
        if most_slapped and not self._holds:
            return Missed(us, missing)
        earliest = us + (2 * self.hold_us if most_slapped else 0)
        self._stop(us).stop(list(race.slaps), {seat: max(at, earliest) for seat, at in self._holds.items()})
        return Stop(us, next(iter(race.slaps)))

    def _follow(self, old: Line) -> Iterator[Line]:
        seats = self.game.seats
        yield old
        is_new_seating = isinstance(old, Seating) and (old.robot or old.seat not in seats)
        if self.rest and (is_new_seating or (isinstance(old, Vacating) and old.seat in seats)):
            self.rest.may_object = ()

    def _press(self, press: Press) -> Iterator[Line]:
        seat, clock = press.button.seat, self.game.clock
        slaps = clock.slaps if isinstance(clock, Race) else {}
        if seat and press.down:
            self._holds[seat] = press.us + self.hold_us
            if seat not in slaps:
                yield Slap(press.us, seat, press.late_us, press.resolution_us)
        elif seat:
            self._holds.pop(seat, None)
        elif press.down and clock and not slaps and not self.is_double_hit(press, clock):
            yield Lay(press.us, None)

    def _go_on(self, us: int) -> Line:
        return Lead(us, None)

    def _charges(self, by: int) -> list[Charge]:
        """It was about all the turns that the table remembered, and any of the others."""
        turns = self.game.witness.turns
        lately = Called((turns[-1].span[0], turns[0].span[1]))
        return [Charge(seat, "wrong_call", lately) for seat in in_turn_after(by, self.game.seats, -1) if seat != by]

    def _stop(self, us: int) -> OldChallenge:
        game = self.game
        self.rest, self.challenge = None, OldChallenge(us, game.seats, self._charges, game.witness, game.options)
        return self.challenge

    def _end_if_over(self, challenge: OldChallenge, us: int) -> Iterator[Line]:
        if challenge.dropped:
            yield Missed(us, self._missed)
        elif challenge.settled and not challenge.settled.pays:
            yield Void(us) if self.game.clock else Resume(us)
