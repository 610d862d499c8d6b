"""The desktop's gamepads, as controllers that the table learns just as it does on USB."""

from collections.abc import Callable

import pygame

from pi_table.devices import now_us
from pi_table.games.inputs import MS
from pi_table.table.buttons.keymap import Controller
from pi_table.table.buttons.signals import KeyChange, Plugged, Pulled
from pi_table.table.messages import Input

RESOLUTION_US = 10 * MS  # the desktop doesn't say how often it polls, and this is the slowest that USB does


class Gamepads:
    """Turns SDL's joystick events into the table's inputs."""

    def __init__(self, post: Callable[[Input], None]) -> None:
        pygame.joystick.init()
        self._post = post
        self._open: dict[int, pygame.joystick.JoystickType] = {}  # SDL reports only on those that are kept open

    def handle(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.JOYDEVICEADDED:
                self._plug(event.device_index)
            case pygame.JOYDEVICEREMOVED if self._open.pop(event.instance_id, None):
                self._post(Pulled(event.instance_id, now_us()))
            case pygame.JOYBUTTONDOWN | pygame.JOYBUTTONUP:
                self._post(KeyChange(event.instance_id, now_us(), event.button, event.type == pygame.JOYBUTTONDOWN))

    def _plug(self, index: int) -> None:
        try:
            pad = pygame.joystick.Joystick(index)
        except pygame.error:  # it has been pulled again
            return
        self._open[pad.get_instance_id()] = pad
        self._post(Plugged(pad.get_instance_id(), Controller(pad.get_name(), pad.get_guid()), RESOLUTION_US))
