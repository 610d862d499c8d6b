"""The whole table from above, for the simulator. The display's picture goes into `DISPLAY`."""

import math
from collections.abc import Sequence

from pi_table.games.inputs import SEATS, Button
from pi_table.views.render.leds import GAMMA, Layout, Pixel
from pi_table.views.scene import Disc, Drawable, Picture, Point, Rect, Scene, Stroke, Text, between, facing, spread
from pi_table.views.style import ALARM, CREAM, INK, SEAT_COLOURS, WHITE, dimmed
from pi_table.views.texts import Texts

EDGES = (14, 846, 36, 832)  # left, right, top, bottom
MIDDLE = (430, 452)
DISPLAY = (MIDDLE[0] - 180, MIDDLE[1] - 108, 360, 216)
BUTTON_RADIUS = 40
FLOOR, BODY, UNLIT = "#151024", "#382870", "#201840"
SIDE_RADIUS = 228


def _at(angle: float, radius: float, about: Point = MIDDLE) -> Point:
    """Angles run clockwise from seat 1."""
    return about[0] - radius * math.sin(math.radians(angle)), about[1] + radius * math.cos(math.radians(angle))


SPOTS = {Button.CENTRE: _at(180, 338), **{Button.of(seat): _at(facing(seat), 296) for seat in SEATS}}


def _pentagon(to_side: float, rounding: float, colour: str) -> list[Drawable]:
    to_corner = (to_side - rounding) / math.cos(math.pi / 5)
    corners = tuple(_at(36 + 72 * corner, to_corner, (0, 0)) for corner in range(6))
    return [Stroke(*MIDDLE, corners, 2 * rounding, colour), Disc(*MIDDLE, to_side - 1, colour)]


def _leg(number: int) -> tuple[Point, Point, Point]:
    """Hip, knee and foot. Two legs leave each corner but the head's, clockwise from the head."""
    corner, splay = 252 + 72 * (number // 2 % 4), 1 if number % 2 else -1
    return _at(corner + 4 * splay, 268), _at(corner + 4.5 * splay, 384), _at(corner + 19 * splay, 346)


def _along(points: Sequence[Point], fraction: float) -> Point:
    stretch, rest = divmod(min(fraction, 0.999) * (len(points) - 1), 1)
    return between(points[int(stretch)], points[int(stretch) + 1], rest)


def furniture(has_display: bool) -> Scene:
    shapes = [*_pentagon(358, 60, "#8A5A32"), *_pentagon(350, 56, "#D9A566")]
    for colour, width in ((INK, 25), (BODY, 19)):
        for hip, *joints in map(_leg, range(8)):
            shapes.append(Stroke(*hip, ((0, 0), *((x - hip[0], y - hip[1]) for x, y in joints)), width, colour))
    head = _at(180, 322)
    shapes += [Disc(*head, 78, INK), *_pentagon(246, 40, INK), Disc(*head, 74, BODY), *_pentagon(242, 38, BODY)]
    shapes.append(
        Rect(*MIDDLE, DISPLAY[2] + 10, DISPLAY[3] + 10, INK, 8) if has_display else Picture("mascot", *MIDDLE, 300)
    )
    return Scene(FLOOR, tuple(shapes), *EDGES)


def _led(at: Point, pixel: Pixel, radius: float = 8) -> list[Drawable]:
    if not any(pixel):
        return [Disc(*at, radius - 2, UNLIT)]
    # As the eye sees it: an LED is bright even at a small part of its current.
    colour = (
        "#" + bytes(round(255 * (part / 255) ** (0.6 / GAMMA) * (part / max(pixel)) ** 0.2) for part in pixel).hex()
    )
    return [Disc(*at, radius + 2, colour)]


def overhead(
    strip: Sequence[Pixel], layout: Layout, lit: frozenset[Button], pressed: frozenset[Button], say: Texts
) -> Scene:
    shapes: list[Drawable] = []
    for seat, leds in zip(SEATS, layout.sides, strict=True):
        ends = [_at(facing(seat) + turn, SIDE_RADIUS / math.cos(math.radians(26))) for turn in (-26, 26)]
        for place, led in enumerate(leds):
            shapes += _led(_along(ends, (place + 0.5) / len(leds)), strip[led], 9)
    for number, leds in enumerate(layout.legs):
        for place, led in enumerate(leds):
            shapes += _led(_along(_leg(number), 0.22 + 0.78 * place / max(1, len(leds) - 1)), strip[led], 6)
    for led, angle in zip(layout.eyes, spread(len(layout.eyes), 180, 11), strict=True):
        at = _at(angle, 270)
        shapes += [Disc(*at, 19, INK), *_led(at, strip[led], 14), Disc(*at, 6, INK)]
    for button, at in SPOTS.items():
        colour, radius = SEAT_COLOURS[button.seat] if button.seat else ALARM, BUTTON_RADIUS - 4 * (button in pressed)
        shapes += [
            Disc(*at, BUTTON_RADIUS + 8, WHITE if button in lit else INK),
            Disc(*at, BUTTON_RADIUS + 2, INK),
            Disc(*at, radius, colour if button in lit else dimmed(colour)),
        ]
        if button.seat:
            shapes.append(Text(str(button.seat), *at, 42, INK))
        else:
            shapes += [
                Picture("spider", at[0], at[1] - 10, 36),
                Text(say("sim.space"), at[0], at[1] + 17, 15, CREAM, 64),
            ]
    return Scene(FLOOR, tuple(shapes), *EDGES)
