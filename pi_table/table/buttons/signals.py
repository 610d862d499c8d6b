"""What comes from the pins and the controllers, and what the table has to say of them."""

from msgspec import Struct

from pi_table.games.inputs import Button
from pi_table.table.buttons.debounce import Fault, Flaw
from pi_table.table.buttons.keymap import Controller


class Edge(Struct, frozen=True):
    """A button's line has changed. It may be a bounce."""

    button: Button
    us: int
    closed: bool
    after_loss: bool = False  # edges of this button were dropped just before this one


class Wiring(Struct, frozen=True):
    """What is known of the pins. Until this comes, they are taken to be there, and stamped by the kernel."""

    has_pins: bool = True
    closed: frozenset[Button] = frozenset()  # as the pins were claimed
    in_use: bool = False  # all six buttons are on them for certain, and needn't be pressed to show it
    resolution_us: int = 0  # their edges are polled this often
    trouble: str = ""  # why a chip that is there can't be used


class Plugged(Struct, frozen=True):
    """A controller has come. `device` stands for it until it is pulled."""

    device: int
    controller: Controller
    poll_us: int
    keyboard: bool = False
    reserved: dict[int, Button | None] = {}  # the simulator's keys that drive a pin, or are the window's own

    @property
    def is_the_desktops(self) -> bool:
        """The simulator's keyboard, which has its buttons without being learned."""
        return bool(self.reserved)


class KeyChange(Struct, frozen=True):
    """A controller's key has gone down or come up."""

    device: int
    us: int
    key: int
    down: bool


class KeysLost(Struct, frozen=True):
    """Some of a controller's changes before `us` were dropped."""

    device: int
    us: int


class Pulled(Struct, frozen=True):
    """A controller has gone."""

    device: int
    us: int


class Focus(Struct, frozen=True):
    """A desktop's keyboard has come to the table's window, or gone to another."""

    device: int
    us: int
    gained: bool


FromController = Plugged | KeyChange | KeysLost | Pulled | Focus


class Stalled(Struct, frozen=True):
    """From `us` to `until` nobody stamped the desktop's presses, so they will seem to have been made later."""

    us: int
    until: int


class ButtonTrouble(Struct, frozen=True):
    """Something is wrong with a button's line."""

    button: Button
    trouble: Fault | Flaw
