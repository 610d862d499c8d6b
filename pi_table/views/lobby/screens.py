"""The screens before and after a game."""

from pi_table.games.inputs import MS, SEATS
from pi_table.table.evening import Evening
from pi_table.table.flow.screens import BriefingScreen, OverScreen
from pi_table.views import tunes
from pi_table.views.frame import Cue, Frame, Glow, Lights, Note, ViewContext, lamps, sides
from pi_table.views.registry import VIEWS
from pi_table.views.scene import MID_X, Disc, Drawable, Picture, Rect, Ring, Scene, Text, facing, spread, turned
from pi_table.views.style import (
    CREAM,
    DUSK,
    GOLD,
    INK,
    MIST,
    NIGHT,
    PURPLE,
    SEAT_COLOURS,
    WEB,
    hint,
    hints,
    menu_hint,
    seat_glows,
    token,
    tokens,
)

CHAIRS = {1: (160, 209), 2: (32, 158), 3: (56, 34), 4: (264, 34), 5: (288, 158)}
CONFETTI = (
    (24, 40),
    (70, 205),
    (44, 120),
    (292, 52),
    (250, 214),
    (284, 140),
    (84, 22),
    (236, 26),
    (18, 206),
    (304, 200),
)


def attract(since: int, context: ViewContext) -> Frame:
    step, again_at = (0, None) if context.calm else context.periods(since, 700 * MS)
    invited = SEATS if context.calm else (step % len(SEATS) + 1,)
    drop = (0, 5, 10, 5)[step % 4]
    shapes: list[Drawable] = [
        WEB,
        Rect(MID_X, 20, 2, 60, MIST),
        Picture("mascot", MID_X, 66 + drop, 104),
        Text(context.say("attract.slap"), MID_X, 148, 30, GOLD, 200),
    ]
    for seat, (x, y) in CHAIRS.items():
        shapes.append(Picture("slap", x, y, 58 if seat in invited else 44, SEAT_COLOURS[seat], angle=facing(seat)))
    lights = Lights(seat_glows(invited), Glow(PURPLE, 1 - drop / 15), GOLD, lamps(invited))
    return Frame(Scene(NIGHT, tuple(shapes)), lights, again_at=again_at)


def join(evening: Evening, since: int, context: ViewContext) -> Frame:
    say, players = context.say, evening.players
    shapes: list[Drawable] = [WEB, Picture("centre", 108, 14, 16), Text(say("join.menu"), 168, 14, 11, MIST, 100)]
    for seat, (x, y) in CHAIRS.items():
        if seat in players:
            shapes += [
                Disc(x, y, 29, CREAM),
                *token(seat, x, y, 23 if players[seat].robot else 26, context, facing(seat)),
            ]
        else:
            chair = Picture("slap", x, y, 36, SEAT_COLOURS[seat], angle=facing(seat))
            shapes += [Disc(x, y, 26, INK), Ring(x, y, 26, 2, SEAT_COLOURS[seat]), chair]
    shapes += [Picture("mascot", MID_X, 58, 62), Text(say("join.title"), MID_X, 112, 19, CREAM, 190, lines=2)]
    if players:
        shapes += hint("centre", say("join.alone" if len(players) == 1 else "join.ready"), MID_X, 156, 186)
    chime = (Note(tunes.SCALE[len(players)].hz, 160),)
    lights = Lights(seat_glows(players), Glow(PURPLE), GOLD, lamps(players, centre=bool(players)))
    return Frame(Scene(NIGHT, tuple(shapes)), lights, Cue(chime, since + len(players)))


def briefing(screen: BriefingScreen, context: ViewContext) -> Frame:
    scene = (
        VIEWS[screen.game]
        .briefing(screen.setup, context)
        .plus([*hint("centre", context.say("hint.got_it"), 239, 224, 154), *menu_hint(context)])
    )
    lights = Lights(seat_glows(screen.setup.seats), Glow(PURPLE), GOLD, lamps(centre=True))
    return Frame(scene, lights, Cue(tunes.GO_ON, screen.since))


def youngest(evening: Evening, since: int, context: ViewContext) -> Frame:
    shapes: list[Drawable] = [WEB, Picture("child", MID_X, 66, 84), *menu_hint(context)]
    shapes.append(Text(context.say("youngest"), MID_X, 142, 21, GOLD, 190, lines=2))
    for seat in sorted(evening.players.people):
        shapes.append(Picture("slap", *CHAIRS[seat], 52, SEAT_COLOURS[seat], angle=facing(seat)))
    lights = Lights(seat_glows(evening.players.people), Glow(PURPLE), GOLD, lamps(evening.players.people))
    return Frame(Scene(NIGHT, tuple(shapes)), lights, Cue(tunes.GO_ON, since))


def over(screen: OverScreen, evening: Evening, context: ViewContext) -> Frame:
    fanfare, colour = Cue(tunes.FANFARE, screen.since), SEAT_COLOURS[screen.winners[0]]
    title = context.say.count("over.wins", len(screen.winners), who=context.say.seats(screen.winners))
    ends_at = screen.since + screen.deaf_us
    if context.now >= ends_at:
        lights = Lights(seat_glows(screen.winners), Glow(colour), GOLD, lamps(screen.winners, centre=True))
        return Frame(_story(screen, title, evening, context), lights, fanfare)

    step, again_at = (0, ends_at) if context.calm else context.periods(screen.since, 375 * MS)
    stars = [Picture("star", x, y, 20 + 8 * ((step + place) % 2)) for place, (x, y) in enumerate(CONFETTI)]
    podium = [
        *tokens(screen.winners, 112, min(38, 90 / len(screen.winners)), context),
        Picture("crown", MID_X, 54, 68),
        Text(title, MID_X, 180, 26, GOLD, 170, lines=2 if len(screen.winners) < 3 else 3),
    ]
    sparkle = {seat: Glow(GOLD, (step + seat) % 4 / 3) for seat in SEATS}
    glows = sides(sparkle | {seat: Glow(SEAT_COLOURS[seat]) for seat in screen.winners})
    scene = Scene(NIGHT, (WEB, *stars, *turned(podium, screen.winners[0])))
    return Frame(scene, Lights(glows, Glow(colour), GOLD, lamps(screen.winners)), fanfare, again_at)


def _story(screen: OverScreen, title: str, evening: Evening, context: ViewContext) -> Scene:
    say = context.say
    shapes: list[Drawable] = [
        Picture("trophy", 24, 21, 34),
        Text(title, 178, 21, 22 if len(screen.winners) < 3 else 13, GOLD, 268),
        Rect(MID_X, 80, 308, 76, DUSK, 10),
        Text(say("over.tonight"), MID_X, 53, 13, MIST),
    ]
    seats = sorted(evening.players)
    for seat, x in zip(seats, spread(len(seats), MID_X, 60), strict=True):
        wins = evening.scores.wins.get(seat, 0)
        shapes += [
            *token(seat, x, 79, 15, context),
            Picture("crown", x - 11, 105, 17),
            Text(str(wins), x + 10, 106, 17, width=26),
        ]
    bests = [(game, *best) for game in evening.boxes for best in evening.scores.bests.get(game, {}).items()]
    bests = [(game, name, best) for game, name, best in bests if say.knows(f"{game}:feat.{name}")]
    bests.sort(key=lambda best: best[0] != screen.game)
    if bests:
        shapes.append(Text(say("over.bests"), MID_X, 131, 13, MIST))
    for place, (game, name, best) in enumerate(bests[:3]):
        y, new = 151 + place * 21, game == screen.game and name in evening.tally.new_bests(game)
        colour = GOLD if new else CREAM
        shapes += [
            Text(say(f"{game}:feat.{name}"), 95, y, 14, colour, 130, align="left"),
            Text(VIEWS[game].feat(name, best.value, say), 212, y, 14, colour, 100, align="right"),
            *tokens(best.seats[:2], y, 9, ViewContext(context.now, say), x=290),
            *([Picture("star", 16, y, 19)] if new else []),
        ]
    return Scene(NIGHT, (*shapes, *hints(say("hint.new_players"), say("hint.again"))))
