"""The screen that asks for each button's key. It lies within 115 of the middle, to be turned toward any seat."""

from msgspec.structs import replace

from pi_table.games.inputs import SEATS, Button
from pi_table.table.flow.learning import LearnScreen
from pi_table.views.kit import tunes
from pi_table.views.kit.frame import Cue, Frame, Glow, Lights, ViewContext
from pi_table.views.kit.scene import MID_X, Disc, Drawable, Picture, Scene, Text, spread
from pi_table.views.kit.style import DUSK, GOLD, LARGE, NIGHT, PURPLE, SEAT_COLOURS, seat_glows
from pi_table.views.usb.screens import mark, small_hint


def show_learn(screen: LearnScreen, context: ViewContext) -> Frame:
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
        *mark(screen.asked, MID_X - 38, 66, 30, context),
        Picture("slap", MID_X + 38, 64, 64, SEAT_COLOURS[seat]) if seat else Picture("usb/pad", MID_X + 38, 66, 72),
        Text(text, MID_X, 134, LARGE, GOLD, 216, lines=2),
    ]
    if screen.step:
        shapes += small_hint("centre", say("usb:skip" if seat else "usb:done"), 192)
    lights = Lights(seat_glows([seat] if seat else []), Glow(PURPLE), GOLD, frozenset([screen.asked]))
    scene = Scene(NIGHT, tuple(context.toward(seat or context.reader, shapes)))
    return Frame(scene, lights, Cue(tunes.GO_ON, screen.answered_at))
