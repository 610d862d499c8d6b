"""A list of rows to choose from: a slap moves the cursor on or back, and the centre does what that row says."""

from collections.abc import Callable
from functools import partial

from pi_table.games.inputs import Button
from pi_table.games.protocol import Value
from pi_table.table.buttons.gestures import Gesture
from pi_table.table.flow.screen import Command, Go, Open, Prompt, Row, act
from pi_table.table.settings.choices import Choice

BACKWARD = (Button.SEAT2, Button.SEAT4)  # every other one, so that everybody has both ways within reach
BACK = Row("row.back", "back", Go.BACK)


class ListScreen(Prompt):
    """Any screen of rows."""

    cursor = 0
    presses = 0  # so that each can be answered with a tick

    def enter(self, now: int) -> None:
        super().enter(now)
        self.presses = 0

    def rows(self) -> list[Row]:
        return [BACK]

    def on_gesture(self, gesture: Gesture, button: Button) -> Command | None:
        if gesture is Gesture.SLAP_OVER:
            return None
        self.presses += 1
        if gesture is Gesture.CENTRE:
            return act(self.rows()[self.cursor].action)
        self.cursor = (self.cursor + (-1 if button in BACKWARD else 1)) % len(self.rows())
        return None

    def choice_row(self, choice: Choice, choose: Callable[[str, Value], Command | None]) -> Row:
        """The centre switches between two values, and opens a dial for more. That goes round, for one button's sake."""
        values = [option.value for option in choice.options]
        place = values.index(choice.value)
        turns = tuple(partial(choose, choice.key, values[(place + step) % len(values)]) for step in (-1, 1))
        action, shown = Open(DialScreen(self)) if len(values) > 2 else turns[0], choice.chosen.label or choice.value
        return Row(choice.label, choice.icon, action, shown, choice.help, stars=choice.stars, turns=turns)


class DialScreen(ListScreen):
    """One row of a menu, whose value the slaps turn up and down."""

    def __init__(self, menu: ListScreen) -> None:
        self._menu = menu

    def rows(self) -> list[Row]:
        return [self._menu.rows()[self._menu.cursor]]

    def on_gesture(self, gesture: Gesture, button: Button) -> Command | None:
        if gesture is not Gesture.SLAP:
            return Go.BACK if gesture is Gesture.CENTRE else None
        self.presses += 1
        down, up = self.rows()[0].turns
        return act(down if button in BACKWARD else up)
