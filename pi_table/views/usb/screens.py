"""Each is laid out within 115 of the middle, so that it can be turned toward any seat."""

from msgspec.structs import replace

from pi_table.games.inputs import SEATS, Button
from pi_table.table.buttons.controllers import Controllers
from pi_table.table.flow.fault import UnpluggedScreen
from pi_table.table.flow.learning import LearnScreen
from pi_table.views.kit import tunes
from pi_table.views.kit.frame import Cue, Frame, Glow, Lights, ViewContext, lamps
from pi_table.views.kit.scene import MID_X, Disc, Drawable, Picture, Rect, Scene, Text, spread
from pi_table.views.kit.style import CREAM, DUSK, GOLD, INK, LARGE, MIST, NIGHT, PURPLE, SEAT_COLOURS, seat_glows, token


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


def learning(screen: LearnScreen, context: ViewContext) -> Frame:
    context = replace(context, upright=context.upright or screen.stands_up, robots=frozenset())
    say, seat, keyed = context.say, screen.asked.seat, screen.controllers.keyed
    if screen.taken:
        text = say("usb:learn.taken", who=say.seat(screen.taken))
    elif seat:
        text = say("usb:learn.seat", who=say.seat(seat))
    else:
        text = say("usb:learn.more" if screen.is_last else "usb:learn.centre")
    shapes: list[Drawable] = [
        *(
            Disc(x, 20, 6, SEAT_COLOURS[each] if Button.of(each) in keyed else DUSK)
            for each, x in zip(SEATS, spread(len(SEATS), MID_X, 16), strict=True)
        ),
        *_mark(screen.asked, MID_X - 38, 66, 30, context),
        Picture("slap", MID_X + 38, 64, 64, SEAT_COLOURS[seat]) if seat else Picture("usb/pad", MID_X + 38, 66, 72),
        Text(text, MID_X, 134, LARGE, GOLD, 216, lines=2),
    ]
    if screen.step:
        shapes += _hint("centre", say("usb:skip" if seat else "usb:done"), 192)
    lights = Lights(seat_glows([seat] if seat else []), Glow(PURPLE), GOLD, frozenset([screen.asked]))
    scene = Scene(NIGHT, tuple(context.toward(seat or context.reader, shapes)))
    return Frame(scene, lights, Cue(tunes.GO_ON, screen.answered_at))


def unplugged(screen: UnpluggedScreen, context: ViewContext) -> Frame:
    """First who is missing, and then one way out at a time."""
    say, seat, row = context.say, screen.button.seat, screen.rows()[screen.cursor]
    shapes: list[Drawable]
    if screen.cursor:
        shapes = [
            *_mark(screen.button, MID_X - 32, 42, 23, context),
            *(token(row.seat, MID_X + 32, 42, 23, context) if row.seat else [Picture(row.icon, MID_X + 32, 42, 48)]),
            Rect(MID_X, 106, 216, 68, CREAM, 14),
            Text(say(row.label), MID_X, 106, LARGE, INK, 204, lines=2),
            *_hint("slap", say("usb:next"), 162),
            *_hint("centre", say("usb:choose"), 196),
        ]
    else:
        who = say("usb:unplugged.seat", who=say.seat(seat)) if seat else say("usb:unplugged.centre")
        shapes = [
            *_mark(screen.button, MID_X - 34, 44, 25, context),
            Picture(row.icon, MID_X + 34, 44, 64),
            Text(who, MID_X, 102, LARGE, GOLD, 216, lines=2),
        ]
        if seat:
            shapes += [Text(say(row.label), MID_X, 154, LARGE, CREAM, 200), *_hint("slap", say("usb:next"), 194)]
        else:
            shapes.append(Text(say("usb:unplugged.spare"), MID_X, 164, LARGE, CREAM, 196, lines=2))
    lights = Lights(seat_glows([seat] if seat else []), Glow(PURPLE), GOLD, lamps(centre=screen.cursor > 0))
    scene = Scene(NIGHT, tuple(context.toward(context.reader if screen.cursor or not seat else seat, shapes)))
    return Frame(scene, lights, Cue(tunes.TICK if screen.presses else tunes.GO_ON, screen.since + screen.presses))


def _mark(button: Button, x: float, y: float, radius: float, context: ViewContext) -> list[Drawable]:
    return token(button.seat, x, y, radius, context) if button.seat else [Picture("centre", x, y, 2.1 * radius)]


def _hint(picture: str, text: str, y: float) -> list[Drawable]:
    return [
        Rect(MID_X, y, 140, 32, DUSK, 16),
        Picture(picture, MID_X - 52, y, 28),
        Text(text, MID_X + 14, y, LARGE, CREAM, 100),
    ]
