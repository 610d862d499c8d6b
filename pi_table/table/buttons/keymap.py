"""Which key of which controller is which button."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from msgspec import Struct
from msgspec.structs import replace

from pi_table.games.inputs import Button
from pi_table.table.stored import Stored


class Controller(Struct, frozen=True):
    """What tells a gamepad, keyboard, encoder or set of handsets from the others, from one day to the next."""

    name: str
    model: str = ""
    serial: str = ""  # most have none, and cheap ones share theirs
    port: str = ""  # the socket that it is in

    def is_like(self, other: "Controller") -> bool:
        return replace(self, port=other.port) == other


class Learned(Struct, frozen=True):
    """A controller, and the buttons that its keys are."""

    controller: Controller
    keys: dict[int, Button]


class Keymap(Stored, frozen=True):
    """All that has been learned."""

    file: ClassVar[str] = "buttons"

    format: Literal[1] = 1
    learned: tuple[Learned, ...] = ()

    @property
    def buttons(self) -> frozenset[Button]:
        return frozenset(button for each in self.learned for button in each.keys.values())

    def recognise(self, plugged: Mapping[int, Controller]) -> dict[int, Learned]:
        """Each by its socket, or in another socket if it has no twin that it could be mistaken for."""
        by_controller = {each.controller: each for each in self.learned}
        found = {device: by_controller[each] for device, each in plugged.items() if each in by_controller}
        strangers = {device: each for device, each in plugged.items() if device not in found}
        absent = [each for each in self.learned if each.controller not in plugged.values()]
        for device, stranger in strangers.items():
            alike = [each for each in absent if each.controller.is_like(stranger)]
            if len(alike) == 1 == sum(map(stranger.is_like, strangers.values())):
                found[device] = alike[0]
        return found

    def with_learned(self, new: Learned, in_place_of: Learned | None) -> "Keymap":
        return replace(self, learned=(*(each for each in self.learned if each != in_place_of), new))
