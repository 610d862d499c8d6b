"""A list of rows to choose from: a slap moves the cursor, and the centre gives that row's command."""

from abc import abstractmethod

from msgspec import Struct

from pi_table.games.inputs import Button
from pi_table.table.flow.commands import Back, Command
from pi_table.table.flow.screens import Prompt
from pi_table.table.gestures import Gesture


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
    detail: str = ""  # for a blank in `help`
    tries_sound: bool = False


BACK = Row("row.back", "back", Back())


class ListScreen(Prompt):
    """Any screen of rows."""

    cursor = 0
    presses = 0  # so that each can be answered with a tick

    @abstractmethod
    def rows(self) -> list[Row]: ...

    def on_gesture(self, gesture: Gesture, button: Button) -> Command | None:
        if gesture is Gesture.SLAP_OVER:
            return None
        self.presses += 1
        if gesture is Gesture.CENTRE:
            return self.rows()[self.cursor].command
        self.cursor = (self.cursor + 1) % len(self.rows())
        return None
