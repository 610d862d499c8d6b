"""Epleslang's own colours and small parts."""

from pi_table.views.kit.frame import ViewContext
from pi_table.views.kit.scene import MID_X, Colour, Drawable, Picture, rotated
from pi_table.views.kit.style import WHITE, token

LAWN = "#57AE52"


def art(name: str, x: float, y: float, size: float, tint: Colour = WHITE, angle: float = 0) -> Picture:
    """One of Epleslang's pictures, or with a leading slash one of the table's."""
    return Picture(name[1:] if name[0] == "/" else f"epleslang/{name}", x, y, size, tint, angle=angle)


def mark(seat: int, x: float, y: float, radius: float, context: ViewContext) -> list[Drawable]:
    """A seat's token. A robot keeps its number, or only colour would tell two robots' pieces apart."""
    shapes = token(seat, x, y, radius, ViewContext(context.now, context.say))
    if seat in context.robots:
        shapes.append(art("/robot", x + radius * 0.85, y + radius * 0.5, min(16, radius * 1.3)))
    return shapes


def reversed_for(seat: int, shapes: list[Drawable], y: float, context: ViewContext) -> list[Drawable]:
    """A strip across the display at `y` can only be read from below or from above, so it takes the nearer."""
    return rotated(shapes, context.page(seat, wide=True).angle, (MID_X, y))
