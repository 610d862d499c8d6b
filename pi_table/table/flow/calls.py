"""The screen on which players teach the table their calls, one player at a time."""

from typing import Literal

from pi_table.games.inputs import MS, SECOND, Press
from pi_table.table.buttons.buttons import Buttons
from pi_table.table.evening import Evening
from pi_table.table.flow.commands import Back, Command, GoOn
from pi_table.table.flow.screens import Detour, Screen
from pi_table.table.messages import CallLearned, LearnCall
from pi_table.table.timeline import Happening

TAKES = 2
SHORTEST_US, LONGEST_US = 300 * MS, 4 * SECOND

Remark = Literal["begin", "next", "hold", "unheard", "alike", "done", "still_alike"]


class CallsScreen(Detour):
    """A player holds their button for each call, so the table knows when it was, and that it wasn't somebody else."""

    listens = True

    def __init__(self, back_to: Screen, evening: Evening, game: str) -> None:
        super().__init__(back_to)
        self.evening = evening
        self.game = game
        self.calls = evening.boxes[game].calls(evening.setup(game))
        self.seat: int | None = None  # who is being heard
        self.to_do: list[tuple[str, int]] = []  # calls and takes
        self.steps = 0  # how many there were
        self.remark: Remark | None = None
        self.alike: tuple[str, ...] = ()
        self.changed_at = 0
        self.held_from: int | None = None
        self._is_known = False  # the table has a take of each of this player's calls
        self._awaits_answer = False

    def enter(self, now: int) -> None:
        super().enter(now)
        self.changed_at = now

    def leave(self, now: int) -> None:
        self.stop(now)

    def inspect(self, buttons: Buttons, now: int) -> Command | None:
        return Back() if self.evening.ears == "off" else None

    def take(self, happening: Happening) -> Command | None:
        command = super().take(happening)
        if not self.seat:
            return command
        if isinstance(happening, Press) and happening.button.seat == self.seat and not self._awaits_answer:
            self._press(happening, self.seat)
        return command if command == GoOn() else None

    def begin(self, seat: int, now: int) -> None:
        players = self.evening.players
        if seat in players.people:
            self.seat, self.alike, self._is_known = seat, (), seat in players.voices
            players.give_voice(seat)
            self._ask_for(self.calls)
            self._remark("begin", now)

    def stop(self, now: int, remark: Remark | None = None) -> None:
        if self.seat and not self._is_known:
            self.evening.players.voices.pop(self.seat, None)
        self.seat = self.held_from = None
        self._awaits_answer = False
        self._remark(remark, now)

    def learned(self, answer: CallLearned, now: int) -> None:
        if not self._awaits_answer:
            return
        self._awaits_answer = False
        self.to_do = self.to_do[answer.is_usable :]
        self._is_known |= all(take for _, take in self.to_do)
        if self.to_do:
            self._remark("next" if answer.is_usable else "unheard", now)
        elif answer.alike and not self.alike:
            self.alike = answer.alike[0]
            self._ask_for(self.alike)
            self._remark("alike", now)
        else:
            self.alike = answer.alike[0] if answer.alike else ()
            self.stop(now, "still_alike" if answer.alike else "done")

    def _press(self, press: Press, seat: int) -> None:
        held_from, self.held_from = self.held_from, press.us if press.down else None
        if press.down or held_from is None:
            return
        if press.us - held_from < SHORTEST_US:
            self._remark("hold", press.us)
        else:
            self._awaits_answer = True
            span = held_from, min(press.us, held_from + LONGEST_US)
            self.evening.announce(LearnCall(self.evening.players.voices[seat], *self.to_do[0], span))

    def _ask_for(self, calls: tuple[str, ...]) -> None:
        self.to_do = [(call, take) for take in range(TAKES) for call in calls]
        self.steps = len(self.to_do)

    def _remark(self, remark: Remark | None, now: int) -> None:
        self.remark, self.changed_at = remark, now
