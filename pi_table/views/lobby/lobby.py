"""The screens just before a game."""

from pi_table.games.protocol import FITTED
from pi_table.table.flow.lobby import WhoWantsHelpScreen, YoungestScreen
from pi_table.views.kit import tunes
from pi_table.views.kit.column import paragraph
from pi_table.views.kit.frame import Cue, Frame, Glow, Lights, Speech, ViewContext, lamps
from pi_table.views.kit.scene import MID_X, Drawable, Picture, Scene, Text
from pi_table.views.kit.style import (
    CREAM,
    GOLD,
    LARGE,
    NIGHT,
    PURPLE,
    RAISED,
    WEB,
    menu_hint,
    seat_glows,
)
from pi_table.views.lobby import picking
from pi_table.views.lobby.joining import chair


def show_youngest(screen: YoungestScreen, context: ViewContext) -> Frame:
    people, since = screen.people.humans, screen.since
    middle: list[Drawable] = [
        Picture("child", MID_X, 56, 68),
        Text(context.say("youngest"), MID_X, 120, LARGE, GOLD, 170, lines=2),
    ]
    shapes = [*WEB, *menu_hint(context), *(chair(seat, 52, context) for seat in sorted(people))]
    shapes += context.toward(context.reader, middle, RAISED)
    lights = Lights(seat_glows(people), Glow(PURPLE), GOLD, lamps(people))
    speech = Speech(since + tunes.CHIME_US, ("youngest",))
    return Frame(Scene(NIGHT, tuple(shapes)), lights, Cue(tunes.GO_ON, since), speech=speech, music=tunes.TANGO)


def show_whowantshelp(screen: WhoWantsHelpScreen, context: ViewContext) -> Frame:
    seats, slapped, room = sorted(screen.people.humans), screen.slapped, context.page().width - 12
    bands = [
        paragraph(context.say("title.whowantshelp"), LARGE, GOLD, room),
        picking.marks(seats, screen.helped, "heart", context),
        paragraph(context.say(f"{screen.plan.game}:handicap.{FITTED}"), 14, CREAM, room),
    ]
    speech = Speech(screen.since + tunes.CHIME_US, ("title.whowantshelp",), deaf_until=screen.since + screen.deaf_us)
    if slapped:
        level = screen.help.level(screen.plan.game, screen.people[slapped].who)
        speech = Speech(screen.pressed_at + tunes.CHIME_US, (f"seat.{slapped}", f"player.help.{level}"))
    return picking.frame(bands, "hint.me", seats, speech, context)
