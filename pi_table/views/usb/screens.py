"""The invitation to plug something in, and the parts that the controllers' screens share."""

from pi_table.games.inputs import Button
from pi_table.table.buttons.controllers import Controllers
from pi_table.views.kit.frame import Frame, Glow, Lights, ViewContext
from pi_table.views.kit.scene import MID_X, Drawable, Picture, Rect, Scene, Text
from pi_table.views.kit.style import CREAM, DUSK, GOLD, LARGE, MIST, NIGHT, PURPLE, SEAT_COLOURS, token


def invitation(controllers: Controllers, context: ViewContext) -> Frame:
    """For a table that has no button yet."""
    say = context.say
    second, text = ("slap", "usb:press_any") if controllers.plugged else ("usb/plug", "usb:plug_in")
    shapes: list[Drawable] = [
        Picture("usb/pad", MID_X - 42, 78, 88),
        Picture(second, MID_X + 46, 78, 76, SEAT_COLOURS[2]),
        Text(say(text), MID_X, 152, LARGE + 2, GOLD, 200, lines=2),
    ]
    if not controllers.wiring.has_pins:
        shapes.append(Text(say("usb:trouble.no_pins"), MID_X, 210, 10, MIST, 124))
    return Frame(Scene(NIGHT, tuple(context.toward(context.reader, shapes))), Lights(legs=Glow(PURPLE), eyes=GOLD))


def mark(button: Button, x: float, y: float, radius: float, context: ViewContext) -> list[Drawable]:
    return token(button.seat, x, y, radius, context) if button.seat else [Picture("centre", x, y, 2.1 * radius)]


def small_hint(picture: str, text: str, y: float) -> list[Drawable]:
    return [
        Rect(MID_X, y, 140, 32, DUSK, 16),
        Picture(picture, MID_X - 52, y, 28),
        Text(text, MID_X + 14, y, LARGE, CREAM, 100),
    ]
