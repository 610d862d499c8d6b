"""What the judging thread does: it learns each voice's calls, and gives its opinion of a turn."""

import logging
from collections import deque
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, assert_never

from msgspec import Struct

from pi_table.games.inputs import Heard, Opinion
from pi_table.table.messages import CallLearned, ForEars, Input, JudgeTurn, LearnCall, Listen

if TYPE_CHECKING:
    from pi_table.hearing import Caller, Samples

log = logging.getLogger(__name__)

CHALLENGEABLE = 2  # the latest turns, which are not yet learned from


class Case(Struct, frozen=True):
    """What the table has asked, with the sound that it is about, if that is whole."""

    asked: ForEars
    samples: bytes | None = None
    own_sounds: Sequence[tuple[float, float]] = ()


class Judge:
    """A `Device`, so that a `DeviceThread` can run it: each value that it is shown is a reason to take its cases."""

    def __init__(self, post: Callable[[Input], None], clock: Callable[[], int]) -> None:
        self.cases = deque[Case]()
        self._post = post
        self._clock = clock
        self._callers: dict[int, Caller] = {}
        self._confirmed = deque[tuple[JudgeTurn, Case]]()
        self._round_has_ended = False
        self._has_failed = False

    def end_round(self) -> None:
        """From any thread. Its last turns may be in dispute, so nothing is learned from them."""
        self._round_has_ended = True

    def show(self, work: bool) -> None:
        while self.cases:
            case = self.cases.popleft()
            try:
                self._answer(case)
            except Exception:  # the game is worth more than an opinion
                if not self._has_failed:
                    log.exception("The table can't judge a call, and is unsure of it.")
                self._has_failed = True
                self._answer(Case(case.asked))

    def close(self) -> None:
        self._callers = {}
        self._confirmed.clear()

    def _answer(self, case: Case) -> None:
        match case.asked:
            case Listen(voices=voices):
                self._callers = {voice: caller for voice, caller in self._callers.items() if voice in voices}
                self._confirmed.clear()
            case LearnCall() as asked:
                self._tell(asked, self._learn(asked, case))
            case JudgeTurn() as asked:
                opinion = self._judge(asked, case)
                self._tell(asked, Heard(self._clock(), asked.turn, opinion))
                self._learn_from_earlier_turns(asked.turn)
                if opinion == "right":
                    self._confirmed.append((asked, case))
            case _:
                assert_never(case.asked)

    def _tell(self, asked: ForEars, answer: Input) -> None:
        self._post(answer)
        log.debug("ears: %s: %s", asked, answer)

    def _learn(self, asked: LearnCall, case: Case) -> CallLearned:
        if not case.samples:
            return CallLearned(is_usable=False)
        if asked.voice not in self._callers:
            self._callers[asked.voice] = _new_caller()
        caller = self._callers[asked.voice]
        return CallLearned(caller.learn(asked.call, asked.take, _floats(case.samples)), tuple(caller.alike()))

    def _learn_from_earlier_turns(self, latest: int) -> None:
        if self._round_has_ended:
            self._round_has_ended = False
            self._confirmed.clear()
        while self._confirmed and self._confirmed[0][0].turn <= latest - CHALLENGEABLE:
            asked, case = self._confirmed.popleft()
            try:
                self._callers[asked.voice].learn_from_turn(_floats(case.samples or b""), asked.owed, case.own_sounds)
            except Exception:  # the turn has had its answer, and must get no other
                log.exception("The table can't learn from a turn.")

    def _judge(self, asked: JudgeTurn, case: Case) -> Opinion:
        if not case.samples or asked.voice not in self._callers:
            return "unsure"
        return self._callers[asked.voice].judge(_floats(case.samples), asked.owed, case.own_sounds)


def _new_caller() -> "Caller":
    """The first one brings numpy in."""
    from pi_table.hearing import Caller

    return Caller()


def _floats(samples: bytes) -> "Samples":
    import numpy

    return numpy.asarray(numpy.frombuffer(samples, "<i2") / 32768, numpy.float32)
