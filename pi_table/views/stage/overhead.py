"""The whole table from above, to scale, for the simulator. The display's picture goes into `DISPLAY`."""

import math
from collections.abc import Sequence
from itertools import chain

from pi_table.games.inputs import SEATS, Button
from pi_table.views.kit import plan
from pi_table.views.kit.scene import Disc, Drawable, Picture, Point, Rect, Ring, Scene, Text, between, line, spread
from pi_table.views.kit.style import ALARM, CREAM, INK, SEAT_COLOURS, WHITE, dimmed
from pi_table.views.kit.texts import Texts
from pi_table.views.render.leds import GAMMA, LedPlaces, Pixel

EDGES = (-304, 304, -314, 262)  # left, right, top, bottom
DISPLAY = (-plan.PICTURE[0] / 2, -plan.PICTURE[1] / 2, *plan.PICTURE)
BUTTON_RADIUS, COLLAR_RADIUS = 28, 36
FLOOR, UNLIT = "#151024", "#201840"
BODY, BAND, CHEEK = "#70432C", "#FFA52E", "#FF8FA8"
SPOTS = {Button.CENTRE: (0.0, 0.0), **dict(zip(map(Button.of, SEATS), plan.SEAT_BUTTONS, strict=True))}


def button_at(point: Point) -> Button | None:
    """All of the spider's back counts as the centre, which is easier on a mouse than the ring."""
    for button, spot in SPOTS.items():
        if math.dist(point, spot) <= (COLLAR_RADIUS if button.seat else plan.BODY + 10):
            return button
    return None


def _pentagon(to_side: float, rounding: float, colour: str) -> list[Drawable]:
    to_corner = (to_side - rounding) / math.cos(math.pi / 5)
    corners = [plan.at(36 + 72 * corner, to_corner) for corner in range(6)]
    return [line(0, 0, corners, 2 * rounding, colour), Disc(0, 0, to_side - 1, colour)]


def _along(points: Sequence[Point], count: int) -> list[Point]:
    """Evenly from the first to the last, however many LEDs the config has there."""
    places = (divmod(min(place / max(1, count - 1), 0.9999) * (len(points) - 1), 1) for place in range(count))
    return [between(points[int(stretch)], points[int(stretch) + 1], rest) for stretch, rest in places]


def _fur(colour: str, edge: float) -> list[Drawable]:
    """The legs and the head, in tufts."""
    shapes: list[Drawable] = [line(0, 0, leg, 19 + 2 * edge, colour) for leg in plan.LEGS]
    shapes += [Disc(*at, 12 + edge, colour) for leg in plan.LEGS for at in _along(leg, 13)]
    x, y = plan.at(plan.HEAD, plan.FACE)
    ruff = (plan.at(bearing, 50) for bearing in range(0, 360, 18))
    return [*shapes, Disc(x, y, 52 + edge, colour), *(Disc(x + dx, y + dy, 8 + edge, colour) for dx, dy in ruff)]


def _face() -> list[Drawable]:
    def at(out: float, across: float) -> Point:
        return plan.at(plan.HEAD, plan.FACE + out, across)

    shapes: list[Drawable] = [Disc(*at(23, 0), 18, INK), Rect(*at(11, 0), 40, 18, BODY), Disc(*at(35, 0), 5, CHEEK)]
    for hand in (-1, 1):
        shapes += [line(0, 0, [at(22, 10 * hand), at(28, 9 * hand)], 5, WHITE), Disc(*at(11, 36 * hand), 6, CHEEK)]
    return [*shapes, Disc(*at(-33, 44), 13, ALARM)]


def furniture() -> Scene:
    shapes = [*_pentagon(plan.TOP, 34, "#8A5A32"), *_pentagon(plan.TOP - 4, 32, "#D9A566")]
    shapes += [*_fur(INK, 2), *_fur(BODY, 0), *_face()]
    for radius, colour in ((13, BAND), (9, INK)):  # the dark middle sets off an orange light
        shapes += [Disc(*joint, radius, colour) for leg in plan.LEGS for joint in leg[1:-1]]
    shapes += [Disc(*plan.MICROPHONE, 19, INK), Ring(*plan.MICROPHONE, 15, 3, BODY)]
    return Scene(FLOOR, tuple(shapes), *EDGES)


def _led(at: Point, pixel: Pixel, radius: float, unlit: str = UNLIT) -> Disc:
    if not any(pixel):
        return Disc(*at, radius - 2, unlit)
    # As the eye sees it: an LED is bright even at a small part of its current.
    colour = (
        "#" + bytes(round(255 * (part / 255) ** (0.6 / GAMMA) * (part / max(pixel)) ** 0.2) for part in pixel).hex()
    )
    return Disc(*at, radius, colour)


def _ring(lit: bool, pressed: bool, say: Texts) -> list[Drawable]:
    """A lit button has a white edge, so that colour isn't the only sign."""
    return [
        *_pentagon(plan.BODY + 6, plan.BODY_ROUNDING + 6, WHITE if lit else INK),
        *_pentagon(plan.BODY + 1, plan.BODY_ROUNDING + 1, INK),
        *_pentagon(plan.BODY - 3 * pressed, plan.BODY_ROUNDING, ALARM if lit else dimmed(ALARM)),
        Disc(0, 0, plan.OPENING - 2, BODY),
        Rect(0, 0, plan.PICTURE[0] + 3, plan.PICTURE[1] + 3, INK, 2),
        Picture("mascot", 0, 0, 62),
        Text(say("sim.space"), 0, 47, 20, CREAM, 80),
    ]


def overhead(
    strip: Sequence[Pixel], layout: LedPlaces, lit: frozenset[Button], pressed: frozenset[Button], say: Texts
) -> Scene:
    shapes = _ring(Button.CENTRE in lit, Button.CENTRE in pressed, say)
    shapes += [line(0, 0, side, 16, INK) for side in plan.SIDES]
    legs = zip(layout.legs, (joints[1:-1] for joints in plan.LEGS), strict=False)
    for leds, points in chain(zip(layout.sides, plan.SIDES, strict=True), legs):
        shapes += [_led(at, strip[led], 8) for led, at in zip(leds, _along(points, len(leds)), strict=True)]
    (left, y), (right, _) = plan.EYES
    eye = plan.EYE / 2
    for led, x in zip(layout.eyes, spread(len(layout.eyes), 0, right - left), strict=True):
        shapes += [Disc(x, y, eye + 1, INK), _led((x, y), strip[led], eye, dimmed(CREAM)), Disc(x, y - 3, 8, INK)]
    for seat in SEATS:
        button, colour = Button.of(seat), SEAT_COLOURS[seat]
        radius = BUTTON_RADIUS - 3 if button in pressed else BUTTON_RADIUS
        shapes += [
            Disc(*SPOTS[button], COLLAR_RADIUS, WHITE if button in lit else INK),
            Disc(*SPOTS[button], BUTTON_RADIUS + 3, INK),
            Disc(*SPOTS[button], radius, colour if button in lit else dimmed(colour)),
            Text(str(seat), *SPOTS[button], 32, INK),
        ]
    return Scene(FLOOR, tuple(shapes), *EDGES)
