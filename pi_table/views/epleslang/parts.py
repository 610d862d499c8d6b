"""Epleslang's own colours and small parts."""

from pi_table.views.kit.frame import ViewContext
from pi_table.views.kit.scene import MID_X, Colour, Drawable, Picture, Rect, rotated
from pi_table.views.kit.style import SEAT_COLOURS, WHITE, player, token

TOP, BOTTOM = 38, 201  # the garden's share of the canvas
LAWN, SKY, TORCH = "#17393D", "#161D4A", "#FFF1A8"
CARD_COLOURS = {"moon": "#2E3F8F", "bone": "#1F7A3D", "neighbour": "#8A4FD0", "dog": "#D32F27"}


def art(name: str, x: float, y: float, size: float, tint: Colour = WHITE, angle: float = 0) -> Picture:
    """One of Epleslang's pictures, or with a leading slash one of the table's."""
    return Picture(name[1:] if name[0] == "/" else f"epleslang/{name}", x, y, size, tint, angle=angle)


def mark(seat: int, x: float, y: float, radius: float, context: ViewContext) -> list[Drawable]:
    """A player's picture. A robot keeps its number, or only colour would tell two robots' pieces apart."""
    if seat not in context.robots:
        return player(seat, x, y, radius, context)
    robot = art("/robot", x + radius * 0.85, y + radius * 0.5, min(16, radius * 1.3))
    return [*token(seat, x, y, radius, ViewContext(context.now, context.say)), robot]


def thief(seat: int, pose: str, x: float, ground: float, context: ViewContext) -> list[Drawable]:
    """A player at full length, in trousers of their colour."""
    return [art(pose, x, ground - 32, 68, SEAT_COLOURS[seat]), *player(seat, x, ground - 56, 16, context)]


def sky(horizon: float) -> Rect:
    return Rect(MID_X, (TOP + horizon) / 2, 2000, horizon - TOP, SKY)


def reversed_for(seat: int, shapes: list[Drawable], y: float, context: ViewContext) -> list[Drawable]:
    """A strip across the display at `y` can only be read from below or from above, so it takes the nearer."""
    return rotated(shapes, context.page(reader(seat, context), wide=True).angle, (MID_X, y))


def reader(seat: int, context: ViewContext) -> int:
    """A robot can't read, so what is shown of its turn is for the onlooker who slapped last."""
    return context.reader if seat in context.robots else seat
