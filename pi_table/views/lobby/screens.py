"""The screens before a game."""

from pi_table.games.inputs import MS, SEATS
from pi_table.table.evening import Evening
from pi_table.table.flow.screens import BriefingScreen
from pi_table.views.kit import tunes
from pi_table.views.kit.frame import Cue, Frame, Glow, Lights, Note, Speech, ViewContext, lamps
from pi_table.views.kit.scene import MID_X, Disc, Drawable, Picture, Ring, Scene, Text, rotated
from pi_table.views.kit.style import (
    CREAM,
    GOLD,
    HUGE_TOKEN,
    INK,
    LARGE,
    NIGHT,
    PURPLE,
    RAISED,
    SEAT_COLOURS,
    WEB,
    badge,
    corner_hint,
    hint,
    menu_hint,
    seat_glows,
    spot,
)
from pi_table.views.registry import VIEWS

CHAIR = 31  # its radius


def attract(since: int, context: ViewContext) -> Frame:
    step, again_at = (0, None) if context.calm else context.periods(since, 700 * MS)
    invited = SEATS if context.calm else (step % len(SEATS) + 1,)
    drop = (0, 5, 10, 5)[step % 4]
    words = Text(context.say("attract.slap"), MID_X, 160, 30, GOLD, 210)
    shapes: list[Drawable] = [*WEB, words]
    if context.upright:
        shapes.append(Picture("mascot", MID_X, 76 + drop, 116))
    else:  # nobody has sat down, so it is said to both halves of the table
        shapes += [Picture("mascot", MID_X, 105 + drop / 2, 72), *rotated([words], 180, (MID_X, 107))]
    shapes += [_chair(seat, 58 if seat in invited else 44, context) for seat in SEATS]
    lights = Lights(seat_glows(invited), Glow(PURPLE, 1 - drop / 15), GOLD, lamps(invited))
    return Frame(Scene(NIGHT, tuple(shapes)), lights, again_at=again_at, speech=Speech(since, extras=("join.hello",)))


def join(evening: Evening, since: int, context: ViewContext) -> Frame:
    say, players = context.say, evening.players
    shapes = [*WEB, *corner_hint(("centre", "globe"), say("join.menu"), -1, context)]
    for seat in SEATS:
        at = spot(seat, context, CHAIR)
        if seat in players:
            radius = 24 if players[seat].robot else HUGE_TOKEN
            shapes += [
                Disc(*at, CHAIR, CREAM),
                *badge(evening.seated[seat], *at, radius, context, context.facing(seat)),
            ]
        else:
            shapes += [Disc(*at, 26, INK), Ring(*at, 26, 2, SEAT_COLOURS[seat]), _chair(seat, 36, context)]
    middle: list[Drawable] = [Text(say("join.title"), MID_X, 66, LARGE, CREAM, 156, lines=2)]
    if players:
        middle += hint("centre", say("join.alone" if len(players) == 1 else "join.ready"), MID_X, 118, 150)
    else:
        middle.append(Picture("mascot", MID_X, 128, 64))
    shapes += context.toward(context.reader, middle, RAISED)
    chime = (Note(tunes.SCALE[len(players)].hz, 160),)
    lights = Lights(seat_glows(players), Glow(PURPLE), GOLD, lamps(players, centre=bool(players)))
    return Frame(Scene(NIGHT, tuple(shapes)), lights, Cue(chime, since + len(players)))


def briefing(screen: BriefingScreen, context: ViewContext) -> Frame:
    scene, say = VIEWS[screen.game].briefing(screen.setup, context), context.say
    shapes = [
        *scene.shapes,
        *hint("centre", say("hint.got_it"), context.right - 86, 222, 164),
        Picture("centre", context.left + 16, 224, 20),
        Text(say("hint.menu"), context.left + 84, 224, 12, CREAM, 108, align="left"),
    ]
    lights = Lights(seat_glows(screen.setup.seats), Glow(PURPLE), GOLD, lamps(centre=True))
    return Frame(
        Scene(scene.background, tuple(context.page(wide=True).turn(shapes))), lights, Cue(tunes.GO_ON, screen.since)
    )


def youngest(evening: Evening, since: int, context: ViewContext) -> Frame:
    people = evening.players.people
    middle: list[Drawable] = [
        Picture("child", MID_X, 56, 68),
        Text(context.say("youngest"), MID_X, 120, LARGE, GOLD, 170, lines=2),
    ]
    shapes = [*WEB, *menu_hint(context), *(_chair(seat, 52, context) for seat in sorted(people))]
    shapes += context.toward(context.reader, middle, RAISED)
    lights = Lights(seat_glows(people), Glow(PURPLE), GOLD, lamps(people))
    speech = Speech(since + tunes.CHIME_US, ("youngest",))
    return Frame(Scene(NIGHT, tuple(shapes)), lights, Cue(tunes.GO_ON, since), speech=speech)


def _chair(seat: int, size: float, context: ViewContext) -> Drawable:
    return Picture("slap", *spot(seat, context, CHAIR), size, SEAT_COLOURS[seat], angle=context.facing(seat))
