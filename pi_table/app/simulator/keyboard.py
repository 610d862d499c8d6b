"""The desktop's keyboard. Its keys for the buttons drive their pins, and the table is told of all that are down."""

from collections.abc import Callable

import pygame
from msgspec.structs import replace

from pi_table.app.simulator.arrows import ARROWS
from pi_table.app.simulator.backlog import RESOLUTION_US, Change
from pi_table.games.inputs import SEATS, Button
from pi_table.table.buttons.keymap import Controller
from pi_table.table.buttons.signals import Focus, KeyChange, Plugged
from pi_table.table.messages import Input

DEVICE = -1  # SDL numbers the gamepads from 0
# By place on the keyboard, so that every layout works.
KEYS = {
    pygame.KSCAN_SPACE: Button.CENTRE,
    pygame.KSCAN_RETURN: Button.CENTRE,
    **{pygame.KSCAN_1 + seat - 1: Button.of(seat) for seat in SEATS},
    **{pygame.KSCAN_KP_1 + seat - 1: Button.of(seat) for seat in SEATS},
}
WINDOWS_OWN = *ARROWS, pygame.KSCAN_V, pygame.KSCAN_ESCAPE


class Keyboard:
    """To the table it is a controller, whose other keys can be learned."""

    def __init__(self, post: Callable[[Input], None]) -> None:
        self._post = post
        taken = {**KEYS, **dict.fromkeys(WINDOWS_OWN)}
        post(Plugged(DEVICE, Controller("Keyboard"), RESOLUTION_US, keyboard=True, reserved=taken))

    def change(self, key: int, down: bool, on_pin: Change | None) -> Change:
        """With one stamp for both, and the key first, so that the table can tell which key the press was."""

        def tell(us: int) -> None:
            self._post(KeyChange(DEVICE, us, key, down))
            if on_pin:
                on_pin.tell(us)

        return (
            replace(on_pin, tell=tell) if on_pin else Change(tell, None if key in WINDOWS_OWN else (DEVICE, key), down)
        )

    def focus(self, gained: bool) -> Change:
        return Change(lambda us: self._post(Focus(DEVICE, us, gained)))
