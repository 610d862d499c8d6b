"""The show's cast: the tarantula, who is looking for a dance partner, those whom she finds, and those who hide."""

import math
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from pi_table.table.people.players import Somebody
from pi_table.views.kit.frame import Lights, ViewContext
from pi_table.views.kit.motion import Clock, ease_out, hop
from pi_table.views.kit.scene import HEIGHT, MID_X, MID_Y, Drawable, Picture, Point, Rect, spread
from pi_table.views.kit.style import CREAM, GOLD, PURPLE, SEAT_COLOURS, WIDE, badge

SPOTLIGHT, FLOOR, CURTAIN = "#4B3A82", "#171128", ("#7E1630", "#5C1028")
FLOOR_Y = 186
# Her pose on each beat, and how far to the right it takes her.
FIGURE = (
    ("right", 0.5),
    ("right", 1),
    ("left", 0.5),
    ("ole", 0),
    ("left", -0.5),
    ("left", -1),
    ("right", -0.5),
    ("ole", 0),
)
KICKS = {"right": (1, 1 / 3) * 4, "left": (1 / 3, 1) * 4}
CONFETTI, CONFETTI_BEATS = 12, 8


class DanceStep(Struct, frozen=True):
    """A moment of the dance."""

    pose: str
    across: float = 0  # from -1 to 1
    lift: float = 0  # from 0 to 1

    @staticmethod
    def at(beats: float) -> "DanceStep":
        """Each step ends on its beat."""
        beat, share = math.ceil(beats) - 1, round(beats % 1, 3) or 1
        (_, before), (pose, after) = FIGURE[(beat - 1) % len(FIGURE)], FIGURE[beat % len(FIGURE)]
        return DanceStep(pose, before + (after - before) * ease_out(share), hop(share) * (1 if pose == "ole" else 0.3))


def stage(context: ViewContext) -> list[Drawable]:
    """The floor, and curtains in the margins that a TV may cut off. A flat display has neither up nor down."""
    if not context.upright:
        return []
    folds = (
        Rect(MID_X + side * (context.width / 2 + 7 + 6 * fold), MID_Y, 6, 2 * HEIGHT, CURTAIN[fold % 2])
        for side in (-1, 1)
        for fold in range(4)
    )
    return [Rect(MID_X, FLOOR_Y + HEIGHT / 2, 4 * context.width, HEIGHT, FLOOR), *folds]


def host(at: Point, size: float, step: DanceStep, reach: float = 0) -> Drawable:
    return Picture(f"host/{step.pose}", at[0] + reach * step.across, at[1] - size * 0.1 * step.lift, size)


def dancers(
    players: Sequence[Somebody], at: Point, radius: float, step: DanceStep, context: ViewContext, reach: float = 0
) -> list[Drawable]:
    """Side by side, on their own two feet."""
    shapes: list[Drawable] = []
    y = at[1] - radius * 0.4 * step.lift
    for somebody, x in zip(players, spread(len(players), at[0] + reach * step.across, radius * 2.05), strict=True):
        shapes.append(Picture("feet", x, y + radius * 1.05, radius * 1.3, SEAT_COLOURS[somebody.seat]))
        shapes += badge(somebody, x, y, radius, context)
    return shapes


def cowering(animals: Iterable[tuple[str, Point]], size: float, fright: float) -> list[Drawable]:
    """They jump away from the middle, by `fright` from 0 to 1."""
    return [
        Picture(
            f"tango/{animal}-scared", x + size * 0.15 * fright * (1 if x > MID_X else -1), y - size * 0.2 * fright, size
        )
        for animal, (x, y) in animals
    ]


def cheering(step: DanceStep, context: ViewContext) -> list[Drawable]:
    """At the sides of a wide display. They are safe now."""
    if context.width < WIDE:
        return []
    places = ((MID_X + side * (context.width / 2 - 42), y) for y in (76, 156) for side in (-1, 1))
    return [
        Picture(f"tango/{animal}", x, y - 10 * step.lift, 62, angle=context.page(wide=True).angle)
        for animal, (x, y) in zip(("cow", "dog", "goat", "cat"), places, strict=True)
    ]


def confetti(clock: Clock, context: ViewContext) -> list[Drawable]:
    """It falls down both sides, and leaves the middle to be read."""
    fallen = clock.beats() / CONFETTI_BEATS
    return [
        Picture(
            "burst",
            MID_X + (-1) ** number * (context.width / 2 - 12 - number * 7 % 5 * context.width / 32),
            (fallen + number * 5 / CONFETTI) % 1 * (HEIGHT + 50) - 25,
            14,
            (GOLD, PURPLE, CREAM)[number % 3],
        )
        for number in range(CONFETTI)
    ]


def kicking(lights: Lights, step: DanceStep) -> Lights:
    """The real spider's legs dance too."""
    return replace(lights, kicks=KICKS.get(step.pose, lights.kicks))
