"""The spider from above, beside the picture on an upright screen: it tells all that the LEDs and the lamps do."""

from functools import lru_cache

from pi_table.games.inputs import SEATS, Button
from pi_table.views.kit import plan
from pi_table.views.kit.frame import OFF, Glow, Lights
from pi_table.views.kit.scene import HEIGHT, Disc, Drawable, Point, Rect, Text, between, facing, line, spread
from pi_table.views.kit.style import ALARM, DUSK, INK, MIST, SEAT_COLOURS, WHITE, dimmed

WIDTH = 104
PANEL, BODY, UNLIT = "#151024", "#2B2150", "#4A3E78"
BODY_Y, BUTTONS_Y = 66, 184


def _at(angle: float, radius: float) -> Point:
    x, y = plan.at(angle, radius)
    return round(x, 1), round(y, 1)


def _lit_part(points: tuple[Point, Point, Point], fill: float) -> tuple[Point, ...]:
    hip, knee, foot = points
    return (hip, between(hip, knee, 2 * fill)) if fill <= 0.5 else (hip, knee, between(knee, foot, 2 * fill - 1))


def _legs(x: float, glow: Glow) -> list[Drawable]:
    shapes: list[Drawable] = []
    for corner in (36, 108, 252, 324):  # the head has the fifth
        for splay in (-1, 1):
            leg = _at(corner + 6 * splay, 30), _at(corner + 9 * splay, 47), _at(corner + 22 * splay, 48)
            shapes.append(line(x, BODY_Y, leg, 4, UNLIT))
            if glow.colour != OFF and glow.fill:
                shapes.append(line(x, BODY_Y, _lit_part(leg, glow.fill), 4.5, glow.colour))
    return shapes


def _body(x: float, lights: Lights) -> list[Drawable]:
    shapes: list[Drawable] = [Disc(x, BODY_Y - 40, 13, BODY), Disc(x, BODY_Y, 33, BODY)]
    for eye_x in spread(2, x, 12):
        shapes += [Disc(eye_x, BODY_Y - 43, 5, UNLIT if lights.eyes == OFF else lights.eyes)]
        shapes += [Disc(eye_x, BODY_Y - 43, 1.8, INK)]
    for seat, glow in zip(SEATS, lights.sides, strict=True):
        start, end = (_at(facing(seat) + turn, 29) for turn in (-25, 25))
        shapes.append(line(x, BODY_Y, (start, end), 2.5, UNLIT))
        if lit := glow.colour != OFF and glow.fill > 0:
            shapes.append(line(x, BODY_Y, (start, between(start, end, glow.fill)), 8, glow.colour))
        right, down = _at(facing(seat), 14.5)
        shapes.append(Text(str(seat), x + right, BODY_Y + down, 11, WHITE if lit else MIST))
    return shapes


def _buttons(x: float, lit: frozenset[Button]) -> list[Drawable]:
    """A lit one is larger and ringed, so that colour isn't the only sign. The centre has no spider to be counted."""
    shapes: list[Drawable] = [Disc(x, BUTTONS_Y, 50, BODY)]
    for button in Button:
        right, down = _at(facing(button.seat), 34) if button.seat else (0, 0)
        at, colour = (x + right, BUTTONS_Y + down), SEAT_COLOURS[button.seat] if button.seat else ALARM
        if button in lit:
            shapes += [Disc(*at, 15, WHITE), Disc(*at, 12, colour)]
        else:
            shapes += [Disc(*at, 11, DUSK), Disc(*at, 9.5, dimmed(colour))]
        if button.seat:
            shapes.append(Text(str(button.seat), *at, 15 if button in lit else 12, INK))
    return shapes


@lru_cache(maxsize=32)
def panel(left: float, lights: Lights) -> tuple[Drawable, ...]:
    x = left + WIDTH / 2
    ground = Rect(left + 1000, HEIGHT / 2, 2000, 2000, PANEL)  # out to the edges of any screen
    return ground, *_legs(x, lights.legs), *_body(x, lights), *_buttons(x, lights.lamps)
