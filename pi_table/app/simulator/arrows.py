"""The arrow keys: in a menu, each is a tap on a seat's button that moves that way."""

from collections.abc import Callable

import pygame

from pi_table.app.simulator.backlog import Change
from pi_table.app.simulator.devices import SimulatedDevices
from pi_table.games.inputs import SEATS, Button
from pi_table.table.flow.rows import BACKWARD, DialScreen, ListScreen
from pi_table.table.table import Table

ARROWS = pygame.KSCAN_UP, pygame.KSCAN_DOWN, pygame.KSCAN_LEFT, pygame.KSCAN_RIGHT
BACK_IN_A_LIST = pygame.KSCAN_UP, pygame.KSCAN_LEFT
DOWN_ON_A_DIAL = pygame.KSCAN_DOWN, pygame.KSCAN_LEFT


class Arrows:
    """It only reads the table, which runs on another thread, and is None until it has begun."""

    def __init__(self, devices: SimulatedDevices, table: Callable[[], Table | None], wake: Callable[[], None]) -> None:
        self._devices, self._table, self._wake = devices, table, wake

    def tap(self, arrow: int, after_us: int) -> list[Change] | None:
        """None until the table's time has passed `after_us`: the press before may yet open a menu, or leave one."""
        table = self._table()
        if table is None or table.screen.mid_round:  # in a round, no slap may wait behind an arrow
            return []
        if table.now <= after_us:
            self._wake()  # its time stands still while it sleeps
            return None
        screen = table.screen
        if not isinstance(screen, ListScreen):
            return []
        backward = arrow in (DOWN_ON_A_DIAL if isinstance(screen, DialScreen) else BACK_IN_A_LIST)
        that_way = [button for button in map(Button.of, SEATS) if (button in BACKWARD) == backward]
        # A button that is held can't be tapped, and one that is unplugged would seem to have come back.
        unusable = self._devices.pressed | table.controllers.unplugged
        button = next((each for each in that_way if each not in unusable), None)
        return [] if button is None else [self._devices.change(button, down) for down in (True, False)]
