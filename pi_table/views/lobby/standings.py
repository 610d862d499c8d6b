"""A game's winners, the evening so far, and its awards."""

from collections.abc import Container, Iterable

from msgspec.structs import replace

from pi_table.games.inputs import SEATS, SECOND, PersonId
from pi_table.table.flow.standings import AwardsScreen, OverScreen, StandingsScreen
from pi_table.table.people.players import Somebody
from pi_table.table.scoring.awards import Awarded
from pi_table.table.scoring.scoreboard import Scoreboard, Standing
from pi_table.views.kit import cast, tunes
from pi_table.views.kit.cast import DanceStep
from pi_table.views.kit.frame import Cue, Frame, Glow, Lights, Speech, ViewContext, lamps
from pi_table.views.kit.motion import Clock
from pi_table.views.kit.scene import MID_X, Disc, Drawable, Picture, Rect, Scene, Text, spread
from pi_table.views.kit.style import (
    CREAM,
    DUSK,
    GOLD,
    HUGE_TOKEN,
    LARGE,
    LARGE_TOKEN,
    MIST,
    NIGHT,
    SEAT_COLOURS,
    badge,
    badges,
    hint,
    hints,
    plate,
    seat_glows,
)
from pi_table.views.lobby.podium import podium
from pi_table.views.registry import VIEWS

PODIUM_US = 8 * SECOND


def show_over(screen: OverScreen, context: ViewContext) -> Frame:
    say, winners = context.say, screen.winners
    scoreboard, names = screen.scoreboard, screen.people.names  # a phone may have changed the seats or the names since
    crowned, won = [*map(names.somebody, screen.crowned)], [names.person(each) or each.id for each in screen.crowned]
    title = (
        say("over.wins.one", who=say.player(winners[0], crowned[0].name)) if len(winners) == 1 else say("over.shared")
    )
    listens_from = screen.since + screen.deaf_us
    told = (f"over.won.{winners[0]}",) if len(winners) == 1 else ("over.shared", *_named(map(scoreboard.standing, won)))
    speech = Speech(screen.since + tunes.length_us(tunes.FANFARE), told, ("over.again",), deaf_until=listens_from)
    listening, ends_at = context.now >= listens_from, max(screen.since + PODIUM_US, screen.drummed_until)
    lights = Lights(seat_glows(winners), Glow(SEAT_COLOURS[winners[0]]), GOLD, lamps(winners, centre=listening))
    page = context.page(min(set(winners) - context.robots, default=None), wide=True)
    words = [
        Text(title, MID_X, 16, LARGE, GOLD),
        *(hints(say("hint.new_players"), say("hint.again"), page) if listening else ()),
    ]
    frame = Frame(Scene(NIGHT), lights, Cue(tunes.FANFARE, screen.since), speech=speech, music=tunes.TANGO)
    if context.now >= ends_at:
        everybody = dict.fromkeys((*won, *(player.who for player in screen.people.values())))  # a winner may have left
        shown = sorted([*everybody][: len(SEATS)], key=lambda who: scoreboard.standing(who).who.seat)
        tonight = [
            *_tonight(shown, won, scoreboard, context),
            *_bests(scoreboard, context, screen.game, screen.new_bests),
        ]
        return frame.overlaid(page.turn([*words, *tonight]), None)
    clock = Clock(screen.since, context)
    step, places = DanceStep.at(clock.beats()), [(place, names.somebody(player)) for place, player in screen.places]
    shapes = [*cast.stage(context), *cast.confetti(clock, context), *podium(places, step, context), *words]
    frame = replace(frame, lights=cast.kicking(lights, step))
    return clock.moving(frame.overlaid(page.turn(shapes), ends_at if listening else listens_from))


def show_standings(screen: StandingsScreen, context: ViewContext) -> Frame:
    say, scoreboard, page = context.say, screen.scoreboard, context.page(wide=True)
    leaders, game_waits = scoreboard.totals.leaders, screen.dealer.under_way
    shown = sorted(scoreboard.ranking[: len(SEATS)], key=lambda who: scoreboard.standing(who).who.seat)
    shapes = [
        Text(say("row.tonight"), MID_X, 16, LARGE, GOLD),
        *_tonight(shown, leaders, scoreboard, context),
        *_bests(scoreboard, context),
    ]
    if game_waits:
        shapes += hint("centre", say("row.back"), MID_X, 222, 160)
    else:
        shapes += hints(say("hint.end"), say("row.back"), page)
    told = ("evening.leading", *_named(map(scoreboard.standing, leaders))) if leaders else ("evening.no_wins",)
    speech = Speech(screen.since + tunes.CHIME_US, told, ("guide.back" if game_waits else "guide.standings",))
    lights = Lights(seat_glows(filter(None, map(screen.people.seat_of, leaders))), Glow(GOLD), GOLD, lamps(centre=True))
    return Frame(
        Scene(NIGHT, tuple(page.turn(shapes))), lights, Cue(tunes.GO_ON, screen.since), speech=speech, music=tunes.TANGO
    )


def show_awards(screen: AwardsScreen, context: ViewContext) -> Frame:
    say, praised = context.say, [screen.awards[0].who] if screen.awards else screen.champions
    standings = [*map(screen.scoreboard.standing, praised)]
    players = [each.who for each in standings]
    seats = tuple(each.seat for each in players)
    clock = Clock(screen.since, context)
    step = DanceStep.at(clock.beats())
    onlookers: list[Drawable] = []
    if screen.awards:
        tune = tunes.AWARD
        middle, lines = _award(screen.awards[0], standings[0], step, context)
    else:
        tune = tunes.FANFARE
        middle, onlookers = _champions(players[: len(SEATS)], step, context), cast.cheering(step, context)
        champions = _named(standings)
        lines = (f"evening.champion.{'one' if len(seats) == 1 else 'many'}", *champions, "evening.thanks")
    listens_from = screen.since + screen.deaf_us
    if listening := context.now >= listens_from:
        middle += hint("centre", say("hint.next" if screen.has_more else "hint.done"), MID_X, 198, 140)
    if screen.switches_off:
        onlookers.append(Picture("power", context.right - 18, 222, 28))
    scene = Scene(NIGHT, (*cast.stage(context), *cast.confetti(clock, context), *onlookers, *plate(seats[0])))
    lights = cast.kicking(Lights(seat_glows(seats), Glow(GOLD), GOLD, lamps(seats, centre=listening)), step)
    speech = Speech(
        screen.since + tunes.length_us(tune), lines, ("guide.next",) if screen.has_more else (), listens_from
    )
    frame = Frame(scene, lights, Cue(tune, screen.since), speech=speech, music=tunes.TANGO)
    return clock.moving(frame.overlaid(context.toward(seats[0], middle), None if listening else listens_from))


def _champions(players: list[Somebody], step: DanceStep, context: ViewContext) -> list[Drawable]:
    """She has found her partner."""
    radius = min(HUGE_TOKEN, 62 / len(players))
    return [
        Picture("trophy", MID_X, 30, 46),
        cast.host((MID_X - radius * len(players), 94), 88, step, 10),
        *cast.dancers(players, (MID_X + 40, 92), radius, step, context, 10),
        Text(context.say.count("evening.champion", len(players)), MID_X, 156, 30, GOLD, 210),
    ]


def _award(
    awarded: Awarded, standing: Standing, step: DanceStep, context: ViewContext
) -> tuple[list[Drawable], tuple[str, ...]]:
    say, award, somebody = context.say, awarded.award, standing.who
    title = f"{awarded.game}:award.{award.name}.{'best' if awarded.is_best else 'good'}" if award else "evening.sport"
    shapes = [
        *cast.dancers([somebody], (MID_X - 38, 62), 26, step, context, 6),
        Picture(award.icon if award else "star", MID_X + 36, 60, 66, SEAT_COLOURS[somebody.seat]),
        Text(say(title), MID_X, 120, LARGE, GOLD, 228),
    ]
    if award:
        shapes.append(Text(VIEWS[awarded.game].amount(award.name, awarded.value, say), MID_X, 154, LARGE, CREAM, 214))
    if somebody.name:
        shapes.append(Text(say.player(somebody.seat, somebody.name), MID_X - 12, 22, 14, CREAM, 100))
    (called,) = _named([standing])
    return shapes, (called.replace("seat.", "evening.award."), title)


def _named(standings: Iterable[Standing]) -> tuple[str, ...]:
    """The voice can't say a name. It says the colour, or the picture of one who has left their seat."""
    return tuple(
        f"player.picture.{each.who.picture}" if each.who.picture and each.left else f"seat.{each.who.seat}"
        for each in standings
    )


def _tonight(
    players: list[PersonId], winners: Container[PersonId], scoreboard: Scoreboard, context: ViewContext
) -> list[Drawable]:
    standings = {who: scoreboard.standing(who) for who in players}
    width, has_names = (context.width - 14) / len(SEATS), any(each.who.name for each in standings.values())
    shapes: list[Drawable] = [Rect(MID_X, 78, context.width - 12, 90, DUSK, 10)]
    if not has_names:
        shapes.append(Text(context.say("over.tonight"), MID_X, 42, 13, MIST))
    for (who, standing), x in zip(standings.items(), spread(len(players), MID_X, width), strict=True):
        somebody = standing.who
        if has_names:
            shapes.append(Text(context.say.player(somebody.seat, somebody.name), x, 42, 13, CREAM, width - 2))
        if who in winners:
            shapes.append(Disc(x, 73, LARGE_TOKEN + 3, GOLD))
        shapes += badge(somebody, x, 73, LARGE_TOKEN, context)
        if standing.left and not somebody.name:  # or they would look just like whoever has their seat now
            shapes += [Disc(x + 18, 88, 10, NIGHT), Picture("door", x + 18, 88, 16)]
        shapes += [Picture("crown", x - 16, 108, 20), Text(str(standing.wins), x + 11, 108, LARGE, width=34)]
    return shapes


def _bests(
    scoreboard: Scoreboard, context: ViewContext, played: str = "", new_bests: Container[str] = ()
) -> list[Drawable]:
    say = context.say
    bests = [(game, *best) for game in scoreboard.boxes for best in scoreboard.totals.bests.get(game, {}).items()]
    bests = [(game, name, best) for game, name, best in bests if say.knows(f"{game}:best.{name}")]
    bests.sort(key=lambda best: best[0] != played)
    shapes: list[Drawable] = [Text(say("over.bests"), MID_X, 133, 13, MIST)] if bests else []
    for place, (game, name, best) in enumerate(bests[:3]):
        y, new = 151 + place * 20, game == played and name in new_bests
        colour = GOLD if new else CREAM
        shapes += [
            Text(say(f"{game}:best.{name}"), 95, y, 14, colour, 130, align="left"),
            Text(VIEWS[game].amount(name, best.value, say), 212, y, 14, colour, 100, align="right"),
            *badges(scoreboard.holders(best)[:2], y, 9, context, x=290),
            *([Picture("star", 16, y, 19)] if new else []),
        ]
    return shapes
