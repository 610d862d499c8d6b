"""The screen that asks for each button in turn, and what a key that is no button yet may do on the others."""

from pi_table.games.inputs import MS, SEATS, SECOND, Button
from pi_table.table.buttons.buttons import Buttons
from pi_table.table.buttons.controllers import Controllers, SpareKey
from pi_table.table.flow.commands import Assign, Command, Learn
from pi_table.table.flow.screens import AsleepScreen, AttractScreen, Detour, JoinScreen, Screen

# The centre comes first, so that it can skip a seat. It comes again for those who want one each.
STEPS = (Button.CENTRE, *map(Button.of, SEATS), Button.CENTRE)
PATIENCE_US = 60 * SECOND
ONE_PRESS_US = 400 * MS  # keys this close together were hit by one hand


class LearnScreen(Detour):
    """A key is its button from the moment that it is learned. Nothing is kept unless the last step is reached."""

    def __init__(self, back_to: Screen, controllers: Controllers, stands_up: bool) -> None:
        super().__init__(back_to)
        self.controllers = controllers
        self.stands_up = stands_up  # the display is taken for a TV
        self.step = 0
        self.taken: int | None = None  # the seat whose key was just offered again
        self.answered_at = 0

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

    def enter(self, now: int) -> None:
        super().enter(now)
        self.controllers.begin_learning()
        self.step, self.taken, self.answered_at = 0, None, now

    def leave(self, now: int) -> None:
        self.controllers.end_learning(keep=False)

    def inspect(self, buttons: Buttons, now: int) -> Command | None:
        """Without its centre it could never end."""
        return Learn() if self.step and Button.CENTRE in self.controllers.unplugged else None

    def move_on(self, now: int) -> None:
        self.step, self.taken, self.answered_at = min(self.step + 1, len(STEPS) - 1), None, now
        if self.is_last and self.controllers.stranded:  # every seat was skipped
            self.step = 1


def answer(spare: SpareKey, screen: Screen, controllers: Controllers) -> Command | None:
    """Nothing, while the table can be played without it, unless it is on a new pad and nobody has begun."""
    if isinstance(screen, LearnScreen):
        return Assign(spare.device, spare.key) if spare.us - screen.answered_at >= ONE_PRESS_US else None
    if screen.mid_round:
        return None
    in_the_lobby = isinstance(
        screen.back_to if isinstance(screen, AsleepScreen) else screen, AttractScreen | JoinScreen
    )
    if controllers.stranded or (in_the_lobby and spare.device in controllers.new_pads):
        return Learn()
    if Button.CENTRE in controllers.unplugged and controllers.keyed:
        return Assign(spare.device, spare.key)
    return None
