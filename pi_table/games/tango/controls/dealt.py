"""Tango with the cards on the display, as the table plays it: the referee, its controls and its robots."""

from collections.abc import Iterator
from random import Random

from pi_table.games.abilities import PlaysRobots, Tap
from pi_table.games.inputs import Button, Crowning, Line, Pause, Press, Void
from pi_table.games.protocol import Strength
from pi_table.games.tango import robot
from pi_table.games.tango.controls.shared import PATIENCE_US, Controls
from pi_table.games.tango.lines import Lay, Lead, Miscall, Slap, Stop, Take
from pi_table.games.tango.phases import Clocked, Phase, Race, Rest, Stopped, Turn
from pi_table.games.tango.referee import Referee


class DealtGame(Referee, Controls, PlaysRobots):
    """In a turn the due player taps and hits the centre, and anybody else's press stops the clock."""

    strength: Strength = "medium"
    taps = 0  # the due player's: steps, or under `centre` a sign that they have the wrong button

    def plan(self, seat: int, now: int, rng: Random) -> list[Tap]:
        match self.phase:
            case Turn() as turn:
                return robot.BY_STRENGTH[self.strength].in_turn(seat, turn, self.options, rng)
            case Race() as race:
                return robot.BY_STRENGTH[self.strength].in_race(seat, race, rng)
            case Rest() as rest if not self.winners and not self.menu_at:
                goes_on = (self.would_win(now) or (self.leader,))[0]
                return robot.in_rest(rest, now, rng) if seat == goes_on else []
        return []

    def interpret(self, happened: Line, rng: Random) -> Iterator[Line]:
        reveals = self.reveals
        yield from super().interpret(happened, rng)
        match self.phase, happened:
            case Turn(owed=owed), _ if self.reveals > reveals and owed.seat in self.robots:
                said = robot.BY_STRENGTH[self.strength].miscall(owed.call, self.pile[-1].card.animal, rng)
                if said is not None:
                    yield Miscall(happened.us, said)
            case Rest() as rest, Press(us, Button(seat=int())) if us < rest.goes_on_from + PATIENCE_US:
                self.moment += 1  # a robot waits for whoever is reading the details, or objecting
            case Rest(), Press(button=Button.CENTRE) | Pause():
                self.moment += 1

    def _enter(self, phase: Phase) -> None:
        super()._enter(phase)
        self.taps = 0
        self.moment += 1

    @property
    def _may_interrupt(self) -> bool:
        """A race is run first, since it couldn't be run again."""
        return isinstance(self.phase, Turn) or super()._may_interrupt

    def _records_doubt(self, button: Button) -> bool:
        return isinstance(self.phase, Race)

    def _press_in_round(self, press: Press, clock: Clocked) -> Iterator[Line]:
        seat = press.button.seat
        match clock:
            case Race() if press.down and seat and seat not in clock.slaps:
                yield Slap(press.us, seat, press.late_us, press.resolution_us)
            case Turn() if seat:
                yield from self._press_seat(press, seat, clock)
            case Turn() if press.down and clock is self.phase and not self._is_double_hit(press, clock):
                yield self._card(press.us, clock)

    def _press_seat(self, press: Press, seat: int, turn: Turn) -> Iterator[Line]:
        is_due, is_short = seat == turn.owed.seat, self.holds.end_short(press)
        if press.down:
            self.holds[press.button] = press.us + self._hold_us
        match self.phase:
            case Turn() if press.down and is_due:
                self.taps += 1
            case Turn() if press.down:
                yield from self._keeping_holds(Stop(press.us, seat))
            case Stopped(by=by) if is_short and seat == by:  # whoever is still holding challenges that verdict
                yield from self._keeping_holds(Take(press.us, seat, "too_slow" if is_due else "false_slap"))

    def _card(self, us: int, turn: Turn) -> Line:
        own, steps = Button.of(turn.owed.seat), self.taps if self.options.controls == "steps" else 0
        if self.options.controls == "steps" and steps != turn.owed.steps and own in self._doubted:
            return Void(us, line=own)
        return Lay(us, turn.owed.seat, steps)

    def _run_out(self, us: int) -> Iterator[Line]:
        if isinstance(self.phase, Race):
            yield Line(us + 1)
        elif self.objections and Button.CENTRE not in self._doubted:  # the due player's press may yet be a hold
            yield from self._keeping_holds(Stop(us, *self.objections))
        else:
            yield self._too_slow(us)

    def _go_on(self, us: int) -> Iterator[Line]:
        winners = self.would_win(us)
        yield Crowning(us, winners) if winners else Lead(us, self.leader)
