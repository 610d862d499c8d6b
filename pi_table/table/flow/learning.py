"""The screen that asks for each button in turn."""

from pi_table.games.inputs import MS, SEATS, SECOND, Button
from pi_table.table.buttons.buttons import Buttons
from pi_table.table.buttons.controllers import Controllers, SpareKey
from pi_table.table.equipment import Equipment
from pi_table.table.flow.screen import Command, Go, Prompt, Return
from pi_table.table.settings.settings import Settings
from pi_table.table.timeline import Happening

# The centre comes first, so that it can skip a seat. It comes again for those who want one each.
STEPS = (Button.CENTRE, *map(Button.of, SEATS), Button.CENTRE)
PATIENCE_US = 60 * SECOND
ONE_PRESS_US = 400 * MS  # keys this close together were hit by one hand


class LearnScreen(Prompt):
    """A key is its button from the moment that it is learned. Nothing is kept unless the last step is reached."""

    controllers: Controllers
    settings: Settings
    equipment: Equipment
    step = answered_at = 0
    taken: int | None = None  # the seat whose key was just offered again

    @property
    def asked(self) -> Button:
        return STEPS[self.step]

    @property
    def is_last(self) -> bool:
        return self.step == len(STEPS) - 1

    @property
    def may_sleep(self) -> bool:
        return False

    @property
    def deadline(self) -> int:
        return self.answered_at + PATIENCE_US

    def prepare(self) -> None:
        is_first = not self.controllers.keymap.learned and self.settings.preferences.upright is None
        self.stands_up = is_first and self.equipment.display.is_tv_sized  # the display is taken for a TV

    def enter(self, now: int) -> None:
        super().enter(now)
        self.controllers.begin_learning()
        self.step, self.taken, self.answered_at = 0, None, now

    def leave(self, now: int) -> None:
        self.controllers.end_learning(keep=False)

    def inspect(self, buttons: Buttons, now: int) -> Command | None:
        """Without its centre it could never end."""
        return Return(self) if self.step and Button.CENTRE in self.controllers.unplugged else None

    def time_out(self, present: int) -> Command | None:
        return Go.BACK

    def take(self, happening: Happening) -> Command | None:
        if isinstance(happening, SpareKey) and self._is_an_answer(happening):
            self.controllers.learn(happening.device, {happening.key: self.asked})
            self._move_on(happening.us)
        return super().take(happening)

    def slap(self, seat: int) -> Command | None:
        if Button.of(seat) not in self.controllers.keyed:  # it was on a wired button
            return Go.BACK
        self.taken = seat
        return None

    def centre(self) -> Command | None:
        if not self.is_last:
            self._move_on(self.pressed_at)
            return None
        if self.stands_up and self.controllers.keyed:
            self.settings.choose(upright=True)
        self.controllers.end_learning(keep=True)
        return Go.BACK

    def _is_an_answer(self, spare: SpareKey) -> bool:
        """The desktop's keyboard has its buttons already, and is also used for other things."""
        plugged = self.controllers.plugged.get(spare.device)
        return spare.us - self.answered_at >= ONE_PRESS_US and not (plugged and plugged.is_the_desktops)

    def _move_on(self, now: int) -> None:
        self.step, self.taken, self.answered_at = min(self.step + 1, len(STEPS) - 1), None, now
        if self.is_last and self.controllers.stranded:  # every seat was skipped
            self.step = 1
