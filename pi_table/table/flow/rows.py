"""A list of rows to choose from: a slap moves the cursor on or back, and the centre gives that row's command."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

from msgspec import Struct

from pi_table.games.inputs import Button
from pi_table.games.protocol import Value
from pi_table.table.buttons.gestures import Gesture
from pi_table.table.choices import Choice
from pi_table.table.flow.commands import Back, Command, OpenDial
from pi_table.table.flow.screens import Detour, Prompt

BACKWARD = (Button.SEAT2, Button.SEAT4)  # every other one, so that everybody has both ways within reach


class Row(Struct, frozen=True):
    """One choice. `label`, `help` and a `value` that is a string are keys of texts; a number is a level."""

    label: str
    icon: str
    command: Command
    value: str | bool | int | None = None
    help: str = ""
    seat: int | None = None  # whose mark stands in place of the icon
    stars: int = 0
    game: str = ""  # whose emblem does
    detail: str = ""  # for a blank in `help` or `value`
    tries_sound: bool = False
    turns: tuple[Command, ...] = ()  # on its dial: down, and up


BACK = Row("row.back", "back", Back())


def choice_row(choice: Choice, choose: Callable[[str, Value], Command], has_dial: bool = False) -> Row:
    """The centre switches between two values, and opens a dial for more. That goes round, for those with one button."""
    values = [option.value for option in choice.options]
    place = values.index(choice.value)
    turns = tuple(choose(choice.key, values[(place + step) % len(values)]) for step in (-1, 1))
    command, shown = OpenDial() if has_dial or len(values) > 2 else turns[0], choice.chosen.label or choice.value
    return Row(choice.label, choice.icon, command, shown, choice.help, stars=choice.stars, turns=turns)


class ListScreen(Prompt):
    """Any screen of rows."""

    cursor = 0
    presses = 0  # so that each can be answered with a tick

    def enter(self, now: int) -> None:
        super().enter(now)
        self.presses = 0

    @abstractmethod
    def rows(self) -> list[Row]: ...

    def on_gesture(self, gesture: Gesture, button: Button) -> Command | None:
        if gesture is Gesture.SLAP_OVER:
            return None
        self.presses += 1
        if gesture is Gesture.CENTRE:
            return self.rows()[self.cursor].command
        self.cursor = (self.cursor + (-1 if button in BACKWARD else 1)) % len(self.rows())
        return None


@dataclass
class DialScreen(Detour, ListScreen):
    """One row of a menu, whose value the slaps turn up and down."""

    menu: ListScreen

    def rows(self) -> list[Row]:
        return [self.menu.rows()[self.menu.cursor]]

    def on_gesture(self, gesture: Gesture, button: Button) -> Command | None:
        if gesture is not Gesture.SLAP:
            return Back() if gesture is Gesture.CENTRE else None
        self.presses += 1
        down, up = self.rows()[0].turns
        return down if button in BACKWARD else up
