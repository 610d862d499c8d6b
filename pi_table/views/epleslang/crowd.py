"""Where the waiting pieces stand, so that they hide neither each other nor a choice."""

import math
from functools import lru_cache

from pi_table.views.epleslang.parts import BOTTOM, TOP
from pi_table.views.epleslang.scenery import Scenery
from pi_table.views.kit.scene import MID_X, Point

Circle = tuple[Point, float]  # its middle and radius

OVER_FIELD, OVER_PIECE = 18, 24  # how high the pointer hangs
RADIUS, MOVER = 10, 13  # of a waiting piece and of the one whose turn it is, with their rims
BRUSH = 4  # how far something may overlap a piece on its own field before that steps aside
ASIDE = [
    (reach * math.sin(step * math.tau / 24), -reach * math.cos(step * math.tau / 24))
    for reach in (23, 26, 30, 35, 41, 48, 56)
    for step in range(24)
]


def room_for_pointer(at: Point, above: float) -> Circle:
    return (at[0], at[1] - above), 9


@lru_cache(maxsize=4)  # an animation asks the same at every frame
def arrange(view: Scenery, fields: tuple[str, ...], keep_clear: tuple[Circle, ...]) -> list[Point]:
    """A spot for a piece on each of `fields`: the field itself if there is room, or else the nearest free lawn."""
    taken, spots = list(keep_clear), dict[int, Point]()
    for piece, name in enumerate(fields):
        if _overlap(view.spots[name], taken) <= BRUSH:
            spots[piece] = view.spots[name]
            taken.append((spots[piece], RADIUS))
    for piece, name in enumerate(fields):
        if piece not in spots:
            spots[piece] = _beside(view, view.spots[name], taken)
            taken.append((spots[piece], RADIUS))
    return [spots[piece] for piece in range(len(fields))]


def _beside(view: Scenery, field: Point, taken: list[Circle]) -> Point:
    """A dense garden has no free lawn, and there a field is a better thing to cover than a piece."""
    others = [(spot, view.field_size / 2) for spot in view.spots.values() if math.dist(spot, field) < 80]
    around = ((field[0] + right, field[1] + down) for right, down in ASIDE)
    return min(
        (
            (x, y)
            for x, y in around
            if abs(x - MID_X) <= view.width / 2 - RADIUS and TOP + RADIUS <= y <= BOTTOM - RADIUS
        ),
        key=lambda spot: math.dist(spot, field) + 100 * _overlap(spot, taken) + 25 * _overlap(spot, others),
    )


def _overlap(spot: Point, circles: list[Circle]) -> float:
    return max([0, *(RADIUS + radius - math.dist(spot, middle) for middle, radius in circles)])
