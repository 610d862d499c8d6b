"""Prints a way to play on a TV, as SVG: python -m hardware.tools.way usb|box."""

import sys
from pathlib import Path

from hardware.tools.svg import BUTTON_COLOURS, INK, RED, disc, group, path, rect, sheet, text
from pi_table.games.inputs import SEATS
from pi_table.views.kit import plan
from pi_table.views.kit.scene import facing

VIEWS = Path(__file__).parents[2] / "pi_table/views"
DUSK, CREAM, CARD = "#3D3066", "#FFF6E0", "#DDB77F"


def places(radius: float) -> dict[str, tuple[float, float]]:
    """The buttons from above, with y downward: seat 1 is nearest, and the rest follow clockwise."""
    return {f"seat {seat}": plan.at(facing(seat), radius) for seat in SEATS} | {"centre": (0.0, 0.0)}


def _art(name: str, x: float, y: float, size: float) -> str:
    """One of the game's own pictures, which are 100 units square."""
    _, *inside, _ = (VIEWS / f"{name}.svg").read_text().splitlines()
    return group(f"translate({x} {y}) scale({size / 100})", *inside)


def tv() -> str:
    """A round of Tango, on a set 480 wide and 300 high."""
    cards = [("cow", "#F5D742"), ("donkey", "#F5D742"), ("tarantula", RED)]
    shapes = [rect(215, 270, 50, 24, DUSK), rect(150, 290, 180, 10, INK, 5), rect(0, 0, 480, 276, INK, 14)]
    shapes.append(rect(10, 10, 460, 256, DUSK, 6))
    for at, (animal, colour) in enumerate(cards):
        shapes += [rect(28 + 145 * at, 28, 134, 160, colour, 12), _art(f"tango/art/{animal}", 35 + 145 * at, 48, 120)]
    for at, colour in enumerate(list(BUTTON_COLOURS.values())[:5]):
        shapes += [disc(80 + 80 * at, 227, 24, colour, INK), text(80 + 80 * at, 227, str(at + 1), size=26)]
    return "\n".join(shapes)


def pi() -> str:
    """From above, 85 by 56, with the SD card at the left."""
    return "\n".join(
        [
            rect(-3, 22, 10, 12, INK),
            rect(0, 0, 85, 56, "#2E8B57", 3),
            rect(7, 1, 51, 5, INK),
            rect(24, 20, 15, 15, "#C9CDD2", 1),
            *(rect(68, y, 19, 14, "#C9CDD2", 1) for y in (3, 21, 39)),
            *(rect(x, 50, 8, 7, "#C9CDD2", 1) for x in (7, 22, 35)),
        ]
    )


def _room(*things: str) -> str:
    wall, table = rect(0, 0, 800, 600, "#EFE9FB"), rect(0, 312, 800, 288, CREAM)
    spider = path("M722 0V92", DUSK, 2) + _art("art/mascot", 667, 70, 110)
    return sheet(800, 600, wall, table, spider, *things, group("translate(160 26)", tv()))


def _gamepad(colour: str) -> str:
    body = "M-48-34H48C76-34 92 44 70 48C54 51 46 22 32 22H-32C-46 22-54 51-70 48C-92 44-76-34-48-34Z"
    buttons = (disc(44 + x, -5 + y, 7, CREAM, INK) for x, y in ((-14, 0), (14, 0), (0, -14)))
    return (
        path(body, INK, 3, colour) + path("M-58-5h28M-44-19v28", INK, 9) + "".join(buttons) + disc(44, 9, 7, RED, INK)
    )


def usb() -> str:
    pads = [("seat 2", 150, 490, 12), ("seat 1", 400, 530, 0), ("seat 5", 650, 490, -12)]
    return _room(
        path("M372 370C300 370 270 350 270 300", DUSK, 5),
        *(
            path(f"M{385 + 15 * at} 425C{385 + 15 * at} 480 {x} {y - 110} {x} {y - 30}", DUSK, 4)
            for at, (_, x, y, _) in enumerate(pads)
        ),
        group("translate(428 344) rotate(90)", pi()),
        *(
            group(f"translate({x} {y}) rotate({turn}) scale(1.15)", _gamepad(BUTTON_COLOURS[seat]))
            for seat, x, y, turn in pads
        ),
    )


def _button(x: float, y: float, colour: str) -> str:
    return "".join(
        disc(x, y - rise, radius, fill, INK, squash=0.5)
        for rise, radius, fill in ((0, 42, INK), (6, 42, DUSK), (8, 34, colour), (13, 34, colour))
    )


def box() -> str:
    return _room(
        path("M560 420C700 420 690 340 590 300", DUSK, 5),
        path("M182 540H618V586H182Z", INK, 3, "#B98D55"),
        path("M236 346H564L624 530H176Z", INK, 3, CARD),
        path("M176 530H624V550H176Z", INK, 3, "#C9A066"),
        *(_button(400 + x, 436 + y * 0.48, BUTTON_COLOURS[name]) for name, (x, y) in places(130).items()),
    )


PICTURES = {"usb": usb, "box": box}

if __name__ == "__main__":
    print(PICTURES[sys.argv[1]]())
