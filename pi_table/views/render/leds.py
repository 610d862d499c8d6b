"""From what should glow to the colour of each LED on the strip."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import cycle
from typing import Protocol

from pi_table.views.kit.frame import Glow, Lights
from pi_table.views.kit.scene import Colour

Pixel = tuple[int, int, int]
GAMMA = 2.2  # an LED's light is linear, and the colours are a screen's


class LedPlaces(Protocol):
    """Which LEDs of the strip light which part of the spider."""

    @property
    def sides(self) -> Sequence[Sequence[int]]: ...
    @property
    def legs(self) -> Sequence[Sequence[int]]: ...
    @property
    def eyes(self) -> Sequence[int]: ...
    @property
    def count(self) -> int: ...


def pixels(lights: Lights, layout: LedPlaces, brightness: float = 1) -> list[Pixel]:
    strip: list[Pixel] = [(0, 0, 0)] * layout.count
    legs = (Glow(lights.legs.colour, lights.legs.fill * kick) for kick in cycle(lights.kicks))
    runs = [*zip(layout.sides, lights.sides, strict=True), *zip(layout.legs, legs, strict=False)]
    for leds, glow in [*runs, (layout.eyes, Glow(lights.eyes))]:
        for place, led in enumerate(leds[: math.ceil(glow.fill * len(leds))]):
            strip[led] = _pixel(glow.colour, brightness * min(1, glow.fill * len(leds) - place))
    return strip


@lru_cache(maxsize=64)
def _pixel(colour: Colour, level: float) -> Pixel:
    red, green, blue = (round(255 * (part / 255 * level) ** GAMMA) for part in bytes.fromhex(colour[1:]))
    return red, green, blue
