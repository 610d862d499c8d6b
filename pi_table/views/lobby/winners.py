"""A game's winners, and the evening so far."""

from collections.abc import Iterable

from pi_table.games.inputs import MS, SEATS
from pi_table.table.evening import Evening
from pi_table.table.flow.screens import OverScreen
from pi_table.table.flow.standings import StandingsScreen
from pi_table.views.kit import tunes
from pi_table.views.kit.frame import Cue, Frame, Glow, Lights, Speech, ViewContext, lamps, sides
from pi_table.views.kit.scene import MID_X, Disc, Drawable, Picture, Rect, Scene, Text, spread
from pi_table.views.kit.style import (
    CREAM,
    DUSK,
    GOLD,
    LARGE,
    LARGE_TOKEN,
    MIST,
    NIGHT,
    SEAT_COLOURS,
    WEB,
    badge,
    badges,
    hint,
    hints,
    seat_glows,
)
from pi_table.views.registry import VIEWS

# Across as a share of half the width, and down.
CONFETTI = ((0.85, 44), (0.56, 208), (0.76, 128), (0.48, 24), (0.9, 202))


def over(screen: OverScreen, evening: Evening, context: ViewContext) -> Frame:
    say, winners = context.say, screen.winners
    crowned = [*map(evening.somebody, evening.tally.winners)]  # a phone may have changed the seats since
    fanfare, colour = Cue(tunes.FANFARE, screen.since), SEAT_COLOURS[winners[0]]
    title = (
        say("over.wins.one", who=say.player(winners[0], crowned[0].name)) if len(winners) == 1 else say("over.shared")
    )
    ends_at = screen.since + screen.deaf_us
    told = (f"over.won.{winners[0]}",) if len(winners) == 1 else ("over.shared", *named(evening.tally.winners, evening))
    speech = Speech(screen.since + tunes.length_us(tunes.FANFARE), told, ("over.again",), deaf_until=ends_at)
    if context.now >= ends_at:
        lights = Lights(seat_glows(winners), Glow(colour), GOLD, lamps(winners, centre=True))
        page = context.page(min(set(winners) - context.robots, default=None), wide=True)
        shapes = [
            Text(title, MID_X, 16, LARGE, GOLD),
            *_tonight([*map(evening.players.who, evening.players)], [*evening.tally.winners], evening, context),
            *_bests(screen.game, evening, context),
            *hints(say("hint.new_players"), say("hint.again"), page),
        ]
        return Frame(Scene(NIGHT, tuple(page.turn(shapes))), lights, fanfare, speech=speech)

    step, again_at = (0, ends_at) if context.calm else context.periods(screen.since, 375 * MS)
    podium = [
        *badges(crowned, 112, min(38, 100 / len(winners)), context),
        Picture("crown", MID_X, 54, 68),
        Text(title, MID_X, 180, 27, GOLD, 170, lines=2),
    ]
    sparkle = {seat: Glow(GOLD, (step + seat) % 4 / 3) for seat in SEATS}
    glows = sides(sparkle | {seat: Glow(SEAT_COLOURS[seat]) for seat in winners})
    scene = Scene(NIGHT, (*WEB, *confetti(step, context), *context.toward(winners[0], podium)))
    return Frame(scene, Lights(glows, Glow(colour), GOLD, lamps(winners)), fanfare, again_at, speech=speech)


def standings(screen: StandingsScreen, evening: Evening, context: ViewContext) -> Frame:
    say, scores, page = context.say, evening.scores, context.page(wide=True)
    shown = sorted(evening.standings[: len(SEATS)], key=lambda who: evening.somebody(who).seat)
    shapes = [
        Text(say("row.tonight"), MID_X, 16, LARGE, GOLD),
        *_tonight(shown, [*scores.leaders], evening, context),
        *_bests("", evening, context),
    ]
    if screen.game_waits:
        shapes += hint("centre", say("row.back"), MID_X, 222, 160)
    else:
        shapes += hints(say("hint.end"), say("row.back"), page)
    told = ("evening.leading", *named(scores.leaders, evening)) if scores.leaders else ("evening.no_wins",)
    speech = Speech(screen.since + tunes.CHIME_US, told, ("guide.back" if screen.game_waits else "guide.standings",))
    lights = Lights(
        seat_glows(filter(None, map(evening.players.seat_of, scores.leaders))), Glow(GOLD), GOLD, lamps(centre=True)
    )
    return Frame(Scene(NIGHT, tuple(page.turn(shapes))), lights, Cue(tunes.GO_ON, screen.since), speech=speech)


def named(players: Iterable[int], evening: Evening) -> tuple[str, ...]:
    """The voice can't say a name. It says the colour, or the picture of one who has left their seat."""
    return tuple(
        f"player.picture.{each.picture}"
        if each.picture and each not in evening.seated.values()
        else f"seat.{each.seat}"
        for each in map(evening.somebody, players)
    )


def confetti(step: int, context: ViewContext) -> list[Drawable]:
    return [
        Picture("star", MID_X + side * across * context.width / 2, y, 20 + 8 * ((step + place + (side > 0)) % 2))
        for place, (across, y) in enumerate(CONFETTI)
        for side in (-1, 1)
    ]


def _tonight(players: list[int], winners: list[int], evening: Evening, context: ViewContext) -> list[Drawable]:
    width, has_names = (context.width - 14) / len(SEATS), any(evening.somebody(who).name for who in players)
    shapes: list[Drawable] = [Rect(MID_X, 78, context.width - 12, 90, DUSK, 10)]
    if not has_names:
        shapes.append(Text(context.say("over.tonight"), MID_X, 42, 13, MIST))
    for who, x in zip(players, spread(len(players), MID_X, width), strict=True):
        somebody = evening.somebody(who)
        shapes += [
            *(
                [Text(context.say.player(somebody.seat, somebody.name), x, 42, 13, CREAM, width - 2)]
                if has_names
                else []
            ),
            *([Disc(x, 73, LARGE_TOKEN + 3, GOLD)] if who in winners else []),
            *badge(somebody, x, 73, LARGE_TOKEN, context),
            Picture("crown", x - 16, 108, 20),
            Text(str(evening.scores.wins.get(who, 0)), x + 11, 108, LARGE, width=34),
        ]
    return shapes


def _bests(played: str, evening: Evening, context: ViewContext) -> list[Drawable]:
    say = context.say
    bests = [(game, *best) for game in evening.boxes for best in evening.scores.bests.get(game, {}).items()]
    bests = [(game, name, best) for game, name, best in bests if say.knows(f"{game}:feat.{name}")]
    bests.sort(key=lambda best: best[0] != played)
    shapes: list[Drawable] = [Text(say("over.bests"), MID_X, 133, 13, MIST)] if bests else []
    for place, (game, name, best) in enumerate(bests[:3]):
        y, new = 151 + place * 20, game == played and name in evening.tally.new_bests(game)
        colour = GOLD if new else CREAM
        shapes += [
            Text(say(f"{game}:feat.{name}"), 95, y, 14, colour, 130, align="left"),
            Text(VIEWS[game].feat(name, best.value, say), 212, y, 14, colour, 100, align="right"),
            *badges(evening.holders(best)[:2], y, 9, context, x=290),
            *([Picture("star", 16, y, 19)] if new else []),
        ]
    return shapes
