"""The controls that both decks have: the centre goes on, a hold challenges, and a slap answers the question."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from random import Random

from pi_table.games.inputs import MS, SECOND, Blocked, Button, Doubt, Helping, Line, Pause, Press, Void, soonest
from pi_table.games.protocol import Pace
from pi_table.games.tango import fitting
from pi_table.games.tango.controls.holds import Holds
from pi_table.games.tango.controls.question import Answer, Asking, CountIn, Question
from pi_table.games.tango.lines import Challenge, Judge, Resume, Settle
from pi_table.games.tango.options import Options
from pi_table.games.tango.phases import Clocked, Phase, Race, Rest, Stopped
from pi_table.games.tango.refereeing import BaseReferee
from pi_table.games.tango.witness import Called, Witness

PATIENCE_US = 5 * SECOND  # once the centre is lit, a player's presses can put the next round off for no longer


class Controls(BaseReferee):
    """Gives a referee its buttons. It only reads the referee, which changes by the lines that `interpret` yields."""

    def __init__(self, options: Options, witness: Witness, robots: frozenset[int] = frozenset()) -> None:
        super().__init__(options, witness, robots)
        self.holds = Holds()
        self.stage: Question | Answer | CountIn | None = None  # of a stop
        self._doubted: set[Button] = set()  # in this turn, those that may have been pressed unseen
        self._down: set[Button] = set()
        self._excused: set[Button] = set()

    @property
    def objections(self) -> dict[int, int]:
        """The seats whose press will become a challenge, and when."""
        return {} if isinstance(self.phase, Rest) and not self.phase.is_open else self.holds.of_seats

    @property
    def deadline(self) -> int | None:
        if self.stage:
            return self.stage.ends_at
        return soonest(self.phase.ends_at if isinstance(self.phase, Clocked) else None, *self.objections.values())

    @property
    def menu_at(self) -> int | None:
        return self.holds.get(Button.CENTRE)

    @property
    def goes_on_from(self) -> int:
        return self.phase.goes_on_from + (PATIENCE_US if self.objections else 0) if isinstance(self.phase, Rest) else 0

    def interpret(self, happened: Line, rng: Random) -> Iterator[Line]:
        while (due := self.deadline) is not None and due < happened.us and not self.winners:
            yield from self._fall_due(due)
        match happened:
            case Press(button=button) if not self.winners and button.seat in (None, *self.seats):
                yield from self._press(happened)
            case Press():
                pass
            case Blocked() if self._cannot_matter(happened):
                pass
            case Doubt(button=button):
                self._doubted.add(button)
                if self._records_doubt(button):
                    yield happened
            case Pause(us):
                yield happened
                self.holds.clear()
                self._down.clear()
                if isinstance(self.phase, Stopped):
                    yield from self._go_on_as_before(us)
            case _ if type(happened) is not Line:
                yield happened
        yield from self._speak_up(happened.us)
        if self.takes_changes and not self._has_round and not self.winners:
            yield from self._fit_help(happened.us)

    @property
    def _hold_us(self) -> int:
        return self.options.hold_ms * MS

    def _enter(self, phase: Phase) -> None:
        super()._enter(phase)
        self.holds, self.stage, self._doubted = Holds(), None, set()

    def _cannot_matter(self, blocked: Blocked) -> bool:
        return isinstance(self.phase, Race) and self.phase.cannot_matter(blocked, self.seats, self.options)

    def _fit_help(self, us: int) -> Iterator[Line]:
        """It makes the verdict final, so after one it waits for the next lead."""
        for seat in [seat for seat in self.people if seat in self.options.fitted]:
            now, paces = self.handicap(seat), {each: self.paces.get(each, Pace()) for each in self.seats}
            # After a power cut, the record knows better than a few turns do.
            is_only_assumed = len(now) > 1 and len(paces[seat].turns_ms) < fitting.ENOUGH_TURNS
            if not is_only_assumed and (rules := fitting.changed(now, fitting.fitted(seat, paces, self.options))):
                yield Helping(us, seat, rules)

    def _keeping_holds(self, line: Line) -> Iterator[Line]:
        holds = self.holds
        yield line
        self.holds = holds

    def _excuse(self, us: int, missing: Iterable[int]) -> Void | None:
        """One whose button has been down all through the race. Only once in a game, since anybody can hold theirs."""
        if stuck := {*map(Button.of, missing)} & (self._down - self._excused):
            self._excused |= stuck
            return Void(us, line=min(stuck))
        return None

    def _press(self, press: Press) -> Iterator[Line]:
        self._down = self._down | {press.button} if press.down else self._down - {press.button}
        if isinstance(self.stage, Asking):
            self.stage.press(press)
        elif isinstance(self.phase, Rest):
            yield from self._press_in_rest(press, self.phase)
        elif self.clock and not self.stage:
            if press.down:
                self._doubted.discard(press.button)
            yield from self._press_in_round(press, self.clock)

    def _press_in_rest(self, press: Press, rest: Rest) -> Iterator[Line]:
        is_short = self.holds.end_short(press)
        if press.down and ((press.button.seat and rest.is_open) or press.us >= rest.listens_from):
            self.holds[press.button] = press.us + self._hold_us
        elif is_short and not press.button.seat and press.us >= self.goes_on_from:
            yield from self._go_on(press.us)

    def _is_double_hit(self, press: Press, turn: Clocked) -> bool:
        return not turn.is_resumed and press.us - turn.revealed_at < self.options.guard_ms * MS

    def _fall_due(self, us: int) -> Iterator[Line]:
        by = next((seat for seat, holds_at in self.objections.items() if holds_at == us), None)
        if isinstance(self.stage, CountIn):
            yield Resume(us)
        elif self.stage:
            yield from self._settle_question(us, self.stage)
        elif by:
            yield from self._challenge(us, by)
        else:
            yield from self._run_out(us)

    def _too_slow(self, us: int) -> Line:
        """The referee's to judge, once the limit has passed, unless the centre may have been hit unseen."""
        return Void(us, line=Button.CENTRE) if Button.CENTRE in self._doubted else Line(us + 1)

    # A challenge

    def _challenge(self, us: int, by: int) -> Iterator[Line]:
        yield Challenge(us, by)
        self.stage = Question(us, self.people, self._hold_us, self.witness.replay(self.last_turns, us))
        yield from self._speak_up(us)

    def _speak_up(self, us: int) -> Iterator[Line]:
        """Whenever the table is sure."""
        match self.stage, self.phase:
            case Question(first=None), Stopped(challenge=challenge) if challenge:
                theirs = (turn for turn in reversed(self.last_turns) if turn.seat != challenge.by)
                wrong = next((turn for turn in theirs if self.witness.opinion(turn) in ("wrong", "suspect")), None)
                if wrong or self.people == [challenge.by]:
                    self._answer(us, wrong)
            case None, _ if self._may_interrupt and (wrong := self.witness.caught()):
                yield Challenge(us, None, wrong.seat, "wrong_call", wrong.owed)
                self._answer(us, wrong)

    @property
    def _may_interrupt(self) -> bool:
        return isinstance(self.phase, Rest) and self.phase.is_open and not self.winners

    def _answer(self, us: int, wrong: Called | None) -> None:
        may_appeal = bool(wrong and wrong.said is None and self.take_backs_left(wrong.seat))  # ears can be mistaken
        self.stage = Answer(us, wrong, may_appeal, self._hold_us, self.witness.replay([wrong] if wrong else [], us))

    def _settle_question(self, us: int, asked: Question | Answer) -> Iterator[Line]:
        match asked:
            case Question(first=int(seat)):
                yield Settle(us, "owned_up", "player", seat)
            case Question():
                yield from self._nobody_was_wrong(us, None)
            case Answer(wrong=None):
                yield from self._nobody_was_wrong(us, "table")
            case Answer(wrong=Called(seat=seat), first=None):
                yield Settle(us, "wrong_call", "table", seat)
            case Answer(first=seat):
                yield Settle(us, "failed", "player", denied_by=seat)
                yield from self._go_on_as_before(us)

    def _nobody_was_wrong(self, us: int, judge: Judge | None) -> Iterator[Line]:
        assert isinstance(self.phase, Stopped) and self.phase.challenge
        by = self.phase.challenge.by
        if by and self.clock and not self.stops_left(by):
            yield Settle(us, "failed", judge, by)
        else:
            yield Settle(us, "failed", judge)
            yield from self._go_on_as_before(us)

    def _go_on_as_before(self, us: int) -> Iterator[Line]:
        if self.clock:
            self.stage = CountIn(us)
        else:
            yield Resume(us)

    # What differs between the decks

    @abstractmethod
    def _press_in_round(self, press: Press, clock: Clocked) -> Iterator[Line]: ...

    @abstractmethod
    def _run_out(self, us: int) -> Iterator[Line]:
        """The clock has reached its limit."""

    @abstractmethod
    def _go_on(self, us: int) -> Iterator[Line]:
        """The centre ends a rest."""

    @abstractmethod
    def _records_doubt(self, button: Button) -> bool:
        """Whether it may matter to a race."""
