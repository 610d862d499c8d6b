"""What the gestures of both decks had in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Generic, TypeVar

from pi_table.games.inputs import MS, Amending, Button, Doubt, Helping, Line, Pause, Press
from pi_table.games.tango import phases
from pi_table.games.tango.format1.challenge import OldChallenge
from pi_table.games.tango.format1.rest import OldRest
from pi_table.games.tango.refereeing import BaseReferee

R = TypeVar("R", bound=BaseReferee)


class OldGestures(ABC, Generic[R]):
    """It has a rest, or a challenge, or else the referee's clock is running."""

    def __init__(self, game: R, challenges: bool) -> None:
        self.game = game
        self.challenges = challenges
        self.rest: OldRest | None = OldRest(game.options, pause=False)
        self.challenge: OldChallenge | None = None
        self.doubted: set[Button] = set()  # in this turn

    def lines_for(self, old: Line) -> Iterator[Line]:
        game = self.game
        for line in self._lines_for(old):
            phase, clock = game.phase, game.clock
            yield line
            if game.clock and game.clock is not clock:
                self.rest = None
                self._begin_clock()
            elif isinstance(game.phase, phases.Rest) and game.phase is not phase:
                self.challenge = None
                self.rest = OldRest(game.options, game.phase.since, pause=not isinstance(line, Helping | Amending))
                self._begin_rest(self.rest)

    @property
    def hold_us(self) -> int:
        return self.game.options.hold_ms * MS

    def is_double_hit(self, press: Press, turn: phases.Clocked) -> bool:
        return press.us - turn.revealed_at < self.game.options.guard_ms * MS

    def _lines_for(self, old: Line) -> Iterator[Line]:
        game = self.game
        while not game.winners and (due := self._deadline()) is not None and due < old.us:
            if challenge := self.challenge:
                yield from challenge.time_out()
                yield from self._end_if_over(challenge, due)
            else:
                yield from self._time_out(due)
        if not isinstance(old, Press):
            if isinstance(old, Doubt):
                self.doubted.add(old.button)
            if isinstance(old, Pause) and self.rest:
                self.rest.holds_at.clear()
            if type(old) is not Line:
                yield from self._follow(old)
        elif game.winners or old.button.seat not in (None, *game.seats):
            pass
        elif challenge := self.challenge:
            yield from challenge.press(old)
            yield from self._end_if_over(challenge, old.us)
        elif self.rest:
            if self.rest.goes_on(old):
                yield self._go_on(old.us)
        else:
            if old.down:
                self.doubted.discard(old.button)
            yield from self._press(old)

    def _begin_clock(self) -> None:
        self.doubted = set()

    @abstractmethod
    def _begin_rest(self, rest: OldRest) -> None: ...

    @abstractmethod
    def _deadline(self) -> int | None: ...

    @abstractmethod
    def _time_out(self, us: int) -> Iterator[Line]: ...

    @abstractmethod
    def _follow(self, old: Line) -> Iterator[Line]: ...

    @abstractmethod
    def _press(self, press: Press) -> Iterator[Line]:
        """While the clock runs."""

    @abstractmethod
    def _go_on(self, us: int) -> Line: ...

    @abstractmethod
    def _end_if_over(self, challenge: OldChallenge, us: int) -> Iterator[Line]: ...
