"""The end of the evening: an award for each player, and then the champion."""

from pi_table.games.inputs import SEATS
from pi_table.table.evening import Evening
from pi_table.table.flow.standings import AwardsScreen
from pi_table.table.scoring.awards import Awarded
from pi_table.views.kit import tunes
from pi_table.views.kit.frame import Cue, Frame, Glow, Lights, Speech, ViewContext, lamps
from pi_table.views.kit.scene import MID_X, Drawable, Picture, Scene, Text
from pi_table.views.kit.style import (
    CREAM,
    GOLD,
    HUGE_TOKEN,
    LARGE,
    LARGE_TOKEN,
    NIGHT,
    SEAT_COLOURS,
    WEB,
    badge,
    badges,
    hint,
    plate,
    seat_glows,
)
from pi_table.views.lobby import winners
from pi_table.views.registry import VIEWS


def awards(screen: AwardsScreen, evening: Evening, context: ViewContext) -> Frame:
    say = context.say
    players = [*map(evening.somebody, [screen.honours[0].who] if screen.honours else screen.champions)]
    seats = tuple(each.seat for each in players)
    if screen.honours:
        tune = tunes.SCALE[2:]
        middle, lines = _honour(screen.honours[0], evening, context)
    else:
        tune = tunes.FANFARE
        middle = [
            Picture("trophy", MID_X, 40, 56),
            *badges(players[: len(SEATS)], 98, HUGE_TOKEN if len(seats) < 4 else LARGE_TOKEN, context),
            Text(say.count("evening.champion", len(seats)), MID_X, 150, 30, GOLD, 216),
        ]
        champions = winners.named(screen.champions, evening)
        lines = (f"evening.champion.{'one' if len(seats) == 1 else 'many'}", *champions, "evening.thanks")
    listens_from = screen.since + screen.deaf_us
    if listening := context.now >= listens_from:
        middle += hint("centre", say("hint.next" if screen.following() else "hint.done"), MID_X, 198, 140)
    scene = Scene(NIGHT, (*WEB, *winners.confetti(0, context), *plate(seats[0]), *context.toward(seats[0], middle)))
    lights = Lights(seat_glows(seats), Glow(GOLD), GOLD, lamps(seats, centre=listening))
    speech = Speech(
        screen.since + tunes.length_us(tune), lines, ("guide.next",) * bool(screen.following()), listens_from
    )
    return Frame(scene, lights, Cue(tune, screen.since), None if listening else listens_from, speech=speech)


def _honour(honour: Awarded, evening: Evening, context: ViewContext) -> tuple[list[Drawable], tuple[str, ...]]:
    say, award, somebody = context.say, honour.award, evening.somebody(honour.who)
    title = f"{honour.game}:award.{award.name}.{'best' if honour.is_best else 'good'}" if award else "evening.sport"
    shapes = [
        *badge(somebody, MID_X - 38, 60, HUGE_TOKEN, context),
        Picture(award.icon if award else "star", MID_X + 36, 60, 66, SEAT_COLOURS[somebody.seat]),
        Text(say(title), MID_X, 120, LARGE, GOLD, 228),
    ]
    if award:
        shapes.append(Text(VIEWS[honour.game].feat(award.name, honour.value, say), MID_X, 154, LARGE, CREAM, 214))
    if somebody.name:
        shapes.append(Text(say.player(somebody.seat, somebody.name), MID_X, 22, 14, CREAM, 100))
    (called,) = winners.named([honour.who], evening)
    return shapes, (called.replace("seat.", "evening.award."), title)
