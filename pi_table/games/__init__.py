"""The games. Pure: no clock, file, thread, pygame or gpiozero, so a game is its record."""

from pi_table.games import epleslang, tango
from pi_table.games.protocol import Box, Game

BOXES: dict[str, type[Box[Game]]] = {
    "tango": tango.BOX,
    "epleslang": epleslang.BOX,
}
NAMES = tuple(BOXES)
