"""The screen of the guided test."""

from dataclasses import dataclass, field

from pi_table.games.inputs import SECOND, Button
from pi_table.table.buttons.gestures import Gesture
from pi_table.table.buttons.selftest import Result, Step
from pi_table.table.flow.commands import Answer, Command
from pi_table.table.flow.screens import Detour

PATIENCE_US = 20 * SECOND  # a dead button can't say that it is dead


@dataclass
class TestScreen(Detour):
    """Asks for each step in turn, and ends on a summary."""

    steps: list[Step]
    results: list[Result] = field(default_factory=list)
    has_menu = True
    _answered_at = 0

    @property
    def step(self) -> Step | None:
        """None once only the summary is left."""
        return self.steps[len(self.results)] if len(self.results) < len(self.steps) else None

    @property
    def may_sleep(self) -> bool:
        return self.step is None

    @property
    def deadline(self) -> int | None:
        return max(self.since, self._answered_at) + PATIENCE_US if self.step else None

    def on_gesture(self, gesture: Gesture, button: Button) -> Command | None:
        """A press is judged on its release, when it has finished bouncing."""
        return None if gesture is Gesture.SLAP else Answer(button)

    def note(self, result: Result, now: int) -> None:
        self.results.append(result)
        self._answered_at = now
