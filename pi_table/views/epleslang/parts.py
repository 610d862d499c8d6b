"""Epleslang's own colours and small parts."""

from pi_table.views.frame import ViewContext
from pi_table.views.scene import Colour, Drawable, Picture
from pi_table.views.style import WHITE, token

LAWN = "#57AE52"


def art(name: str, x: float, y: float, size: float, tint: Colour = WHITE, angle: float = 0) -> Picture:
    """One of Epleslang's pictures, or with a leading slash one of the table's."""
    return Picture(name[1:] if name[0] == "/" else f"epleslang/{name}", x, y, size, tint, angle=angle)


def mark(seat: int, x: float, y: float, radius: float, context: ViewContext) -> list[Drawable]:
    """A seat's token. A robot keeps its number, or only colour would tell two robots' pieces apart."""
    shapes = token(seat, x, y, radius, ViewContext(context.now, context.say))
    if seat in context.robots:
        shapes.append(art("/robot", x + radius * 0.85, y + radius * 0.5, radius * 1.3))
    return shapes
