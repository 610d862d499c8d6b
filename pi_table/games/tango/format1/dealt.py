"""The gestures with the cards on the display. Without `challenges`, a slap was false at once and a hold owned up."""

from collections.abc import Iterator
from functools import partial

from pi_table.games.inputs import Button, Crowning, Heard, Line, Press, Seating, Void
from pi_table.games.tango.format1.challenge import OldChallenge
from pi_table.games.tango.format1.charges import Charge, charges
from pi_table.games.tango.format1.gestures import OldGestures
from pi_table.games.tango.format1.rest import OldRest
from pi_table.games.tango.lines import Lay, Lead, Miscall, Resume, Settle, Slap, Stop, Take
from pi_table.games.tango.phases import Race, Turn
from pi_table.games.tango.referee import Referee


class DealtGestures(OldGestures[Referee]):
    """A tap of the due player's, under `steps`, kept the turn open until it was let go or became a hold."""

    _taps = 0
    _holds_at: int | None = None  # that tap's

    @property
    def _turn(self) -> Turn | None:
        return self.game.clock if isinstance(self.game.clock, Turn) and not self.challenge else None

    def _begin_clock(self) -> None:
        super()._begin_clock()
        self._taps, self._holds_at = 0, None

    def _begin_rest(self, rest: OldRest) -> None:
        if self.challenges and self.game.pile:
            rest.wait_for_objections(self.game.options, self._objectors())

    def _objectors(self) -> list[int]:
        game = self.game
        if game.settled or not (self.challenges and game.pile):
            return []
        return [seat for seat in game.people if self._charges(0, seat) or self._hold_owns_up(seat)]

    def _hold_owns_up(self, seat: int) -> bool:
        """In a rest. Whoever had just laid their last card could only mean their own call."""
        return not self.challenges or (not self.game.verdict and seat == self.game.pile[-1].seat)

    def _holding(self, rest: OldRest) -> dict[int, int]:
        return {} if not self.game.pile else rest.objections if self.challenges else rest.seat_holds

    def _deadline(self) -> int | None:
        if self.challenge:
            return self.challenge.ends_at
        if self.rest:
            return next(iter(self._holding(self.rest).values()), None)
        if self._holds_at is not None and self.game.limit_at is not None:
            return min(self._holds_at, self.game.limit_at)
        return self._holds_at or (self.game.clock.ends_at if self.game.clock else None)

    def _time_out(self, us: int) -> Iterator[Line]:
        turn = self._turn
        if self.rest:
            seat = next(iter(self._holding(self.rest)))
            if not self._hold_owns_up(seat):
                yield from self._open(us, seat, self._charges(us, seat))
            else:
                yield Settle(us, "owned_up", "player", seat) if self.challenges else Take(us, seat, "owned_up")
        elif not turn:
            yield Line(us + 1)
        elif us == self._holds_at:
            yield from self._open(us, turn.owed.seat, self._charges(us, turn.owed.seat, turn))
        elif self._holds_at:
            yield Stop(us, turn.owed.seat)
        else:
            yield self._too_slow(us, turn)

    def _too_slow(self, us: int, turn: Turn) -> Line:
        return Void(us, line=Button.CENTRE) if Button.CENTRE in self.doubted else Take(us, turn.owed.seat, "too_slow")

    def _follow(self, old: Line) -> Iterator[Line]:
        game = self.game
        if isinstance(old, Crowning) or (isinstance(old, Miscall) and self.challenge):
            return
        yield old
        if isinstance(old, Heard) and not (self.challenge or game.settled or game.winners):
            yield from self._stop_if_sure(old.us)
        if isinstance(old, Seating) and self.rest:
            self.rest.may_object = self._objectors()

    def _press(self, press: Press) -> Iterator[Line]:
        us, seat, turn, race = press.us, press.button.seat, self._turn, self.game.phase
        if turn and press.down:
            yield from self._press_seat(us, seat, turn) if seat else self._press_centre(press, turn)
        elif turn and self._holds_at and seat == turn.owed.seat:
            self._holds_at = None
            if turn.ends_at < us:
                yield self._too_slow(us - 1, turn)
        elif isinstance(race, Race) and press.down and seat and seat not in race.slaps:
            yield Slap(us, seat, press.late_us, press.resolution_us)

    def _press_centre(self, press: Press, turn: Turn) -> Iterator[Line]:
        seat = turn.owed.seat
        is_miscounted = self.game.options.controls == "steps" and self._taps != turn.owed.steps
        if press.us > turn.ends_at:
            yield Take(press.us, seat, "too_slow")
        elif self.is_double_hit(press, turn):
            pass
        elif is_miscounted and Button.of(seat) in self.doubted:
            yield Void(press.us, line=Button.of(seat))
        else:
            yield Lay(press.us, seat, self._taps)

    def _press_seat(self, us: int, seat: int, turn: Turn) -> Iterator[Line]:
        holds_at = us + self.hold_us if self._charges(us, seat, turn) else None
        if self.game.options.controls == "steps" and seat == turn.owed.seat:
            self._taps, self._holds_at = self._taps + 1, holds_at
        elif holds_at is None:
            yield Take(us, seat, "false_slap")
        else:
            holds = {seat: holds_at} | ({turn.owed.seat: self._holds_at} if self._holds_at else {})
            self._stop(us).stop(list(holds), holds)
            if self.game.phase is turn:
                yield Stop(us, seat)

    def _go_on(self, us: int) -> Line:
        return Crowning(us, self.game.ahead) if self.game.is_over(us) else Lead(us, self.game.taker)

    def _charges(self, us: int, by: int, turn: Turn | None = None) -> list[Charge]:
        """Those that a player could make, who broke this turn off at `us`."""
        game = self.game
        if not self.challenges or by in game.robots:
            return []
        return charges(game.witness, by, game.people, game.called(turn, us) if turn else None)

    def _stop(self, us: int) -> OldChallenge:
        game, of_seat = self.game, partial(self._charges, us, turn=self._turn)
        self.rest, self.challenge = None, OldChallenge(us, game.people, of_seat, game.witness, game.options)
        return self.challenge

    def _open(self, us: int, by: int | None, charges: list[Charge]) -> Iterator[Line]:
        yield from self._stop(us).open(us, by, charges)

    def _stop_if_sure(self, us: int) -> Iterator[Line]:
        if turn := self.game.witness.caught():
            yield from self._open(us, None, [Charge(turn.seat, "wrong_call", turn)])

    def _end_if_over(self, challenge: OldChallenge, us: int) -> Iterator[Line]:
        game, settled = self.game, challenge.settled
        if challenge.dropped:
            yield from self._stop_if_sure(us)
            if self.challenge is challenge:
                yield Take(us, challenge.objectors[0], "false_slap")
        elif settled and not settled.pays:
            had_ended_anyway = game.verdict or (settled.outcome == "failed" and not game.broken_off)
            yield Resume(us) if had_ended_anyway else Void(us)
