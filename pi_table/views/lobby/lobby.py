"""The screens just before a game."""

from pi_table.games.protocol import Setup
from pi_table.table.flow.lobby import BriefingScreen, YoungestScreen
from pi_table.views.kit import tunes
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
    hint,
    menu_hint,
    seat_glows,
)
from pi_table.views.lobby.joining import chair
from pi_table.views.protocol import SpeaksBriefing
from pi_table.views.registry import VIEWS


def show_briefing(screen: BriefingScreen, context: ViewContext) -> Frame:
    game, setup = screen.plan.game, screen.plan.setup()
    scene, say = VIEWS[game].briefing(setup, context), context.say
    shapes = [
        *scene.shapes,
        *hint("centre", say("hint.got_it"), context.right - 86, 222, 164),
        Picture("centre", context.left + 16, 224, 20),
        Text(say("hint.menu"), context.left + 84, 224, 12, CREAM, 108, align="left"),
    ]
    lights = Lights(seat_glows(setup.seats), Glow(PURPLE), GOLD, lamps(centre=True))
    return Frame(
        Scene(scene.background, tuple(context.page(wide=True).turn(shapes))),
        lights,
        Cue(tunes.GO_ON, screen.since),
        speech=_told(game, setup, screen.since + tunes.CHIME_US),
    )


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
    return Frame(Scene(NIGHT, tuple(shapes)), lights, Cue(tunes.GO_ON, since), speech=speech)


def _told(game: str, setup: Setup, at: int) -> Speech:
    view = VIEWS[game]
    lines = (*(view.spoken_briefing(setup) if isinstance(view, SpeaksBriefing) else ()), "guide.ready")
    return Speech(at, lines, repeats=True) if setup.teach else Speech(at, extras=lines)
