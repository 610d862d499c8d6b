"""The screen that asks whose a controller is, when it can't be told from another of its kind."""

from pi_table.games.inputs import SECOND, Button
from pi_table.table.buttons.buttons import Buttons
from pi_table.table.buttons.controllers import Controllers, SpareKey
from pi_table.table.buttons.keymap import Learned
from pi_table.table.flow.learning import PATIENCE_US
from pi_table.table.flow.screen import Command, Go, Prompt
from pi_table.table.timeline import Happening

TURN_US = 8 * SECOND


class TwinsScreen(Prompt):
    """It names one player at a time, who presses any key on theirs. The last needn't be asked."""

    controllers: Controllers
    deaf_us = SECOND  # the others may be trying their buttons too
    asked: Learned
    asked_at = 0

    @property
    def button(self) -> Button:
        return _owner(self.asked)

    @property
    def is_needed(self) -> bool:
        return bool(self.controllers.twins)

    @property
    def may_sleep(self) -> bool:
        return False

    @property
    def deadline(self) -> int:
        """It moves on only if the one that it asks for may not be plugged in."""
        are_all_here = len(self._unclaimed) <= len(self.controllers.twins)
        return min(self.since + PATIENCE_US, self.asked_at + (PATIENCE_US if are_all_here else TURN_US))

    def prepare(self) -> None:
        self.asked = self._unclaimed[0]

    def enter(self, now: int) -> None:
        super().enter(now)
        self.asked_at = now

    def time_out(self, present: int) -> Command | None:
        if self.deadline == self.since + PATIENCE_US:
            return Go.BACK
        later = (each for each in self._unclaimed if _owner(each) > self.button)
        self.asked, self.asked_at = next(later, self._unclaimed[0]), self.deadline
        return None

    def take(self, happening: Happening) -> Command | None:
        match happening:
            case SpareKey(us, device) if us >= self.asked_at + self.deaf_us:
                if self.asked in self.controllers.twins.get(device, ()):
                    self.controllers.claim(device, self.asked)
        return super().take(happening)

    def inspect(self, buttons: Buttons, now: int) -> Command | None:
        if not self._unclaimed:
            return Go.BACK
        if self.asked not in self._unclaimed:
            self.asked, self.asked_at = self._unclaimed[0], now
        return None

    @property
    def _unclaimed(self) -> list[Learned]:
        twins = self.controllers.twins.values()
        return sorted(
            (each for each in self.controllers.keymap.learned if any(each in its for its in twins)), key=_owner
        )


def _owner(learned: Learned) -> Button:
    return min((button for button in learned.keys.values() if button.seat), default=Button.CENTRE)
