"""A list of rows to choose from: a slap moves the cursor on or back, and the centre gives that row's command."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from msgspec import Struct

from pi_table.games.inputs import Button
from pi_table.games.protocol import Value
from pi_table.table.flow.commands import Back, Command, Prefer
from pi_table.table.flow.screens import Detour, Prompt
from pi_table.table.gestures import Gesture

T = TypeVar("T")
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
    detail: str = ""  # for a blank in `help`
    tries_sound: bool = False
    turns: tuple[Command, ...] = ()  # on its dial: down, and up


BACK = Row("row.back", "back", Back())


def beside(value: T, values: Sequence[T]) -> tuple[T, T]:
    """The one before and the one after. They go round, for those who have only one button."""
    place = values.index(value)
    return values[place - 1], values[(place + 1) % len(values)]


def preferring(key: str, value: Value, values: Sequence[Value]) -> tuple[Command, ...]:
    """The turns of a dial for a field of `Preferences`."""
    return tuple(Prefer(key, each) for each in beside(value, values))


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
