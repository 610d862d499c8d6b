"""The table between rounds: first the news, toward whom it concerns, then the details for all to argue over."""

from pi_table.games.inputs import Button, soonest
from pi_table.games.tango.cards import TARANTULA, Owed
from pi_table.games.tango.events import Verdict
from pi_table.games.tango.phases import Turn
from pi_table.games.tango.referee import Referee
from pi_table.games.tango.rest import Rest
from pi_table.views.frame import Cue, Frame, Glow, Lights, ViewContext, lamps
from pi_table.views.scene import MID_X, Disc, Drawable, Picture, Rect, Ring, Scene, Text, spread, turned
from pi_table.views.style import (
    CREAM,
    DUSK,
    GOLD,
    INK,
    MIST,
    NIGHT,
    SEAT_COLOURS,
    WEB,
    WHITE,
    countdown,
    hint,
    menu_hint,
    seat_glows,
    token,
    tokens,
)
from pi_table.views.tango import faces, rounds, sounds, wording
from pi_table.views.texts import Texts

CARDS_SHOWN = 3


def show(game: Referee, rest: Rest, context: ViewContext) -> Frame:
    verdict, listening = game.verdict, context.now >= rest.listens_from
    winners = game.would_win(context.now)
    concerned = verdict.takers if verdict else winners or (game.leader,)
    if game.spoilt_by and not listening:
        scene = spoilt(game.spoilt_by, context)
    elif not game.pile:
        scene = _ready(game, context)
    elif listening:
        scene = _details(game, winners, context)
    else:
        scene = (
            news(verdict.takers, *_why(game, verdict, context.say), wording.takes(verdict, context.say), context)
            if verdict
            else _last_card(game, context)
        )

    lit = lamps(winners or (game.leader,), centre=True) if listening else lamps(concerned)
    lights = Lights(seat_glows(concerned), Glow(SEAT_COLOURS[concerned[0]]), WHITE, lit)
    cue = Cue(sounds.TAKES if verdict else sounds.LAST_CARD, rest.since) if game.pile else None
    again_at = soonest(None if listening else rest.listens_from, game.cap_at if game.cap_at > context.now else None)
    frame = Frame(scene, lights, cue, again_at)
    return owning_up(frame, game.owning_up, context)


def owning_up(frame: Frame, holds: dict[int, int], context: ViewContext) -> Frame:
    if not holds:
        return frame
    seat, ends_at = next(iter(holds.items()))
    middle: list[Drawable] = [
        *token(seat, MID_X, 96, 24, context),
        Text(context.say("tango:owning_up"), MID_X, 142, 14, CREAM, 100, lines=2),
    ]
    return frame.overlaid(*countdown(ends_at, context, turned(middle, seat)))


def news(seats: tuple[int, ...], headline: str, detail: str, outcome: str, context: ViewContext) -> Scene:
    colour = SEAT_COLOURS[seats[0]]
    middle: list[Drawable] = [
        *tokens(seats, 48, min(30, 62 / len(seats)), context),
        Text(headline, MID_X, 103, 30, GOLD, 216),
        Text(detail, MID_X, 135, 17, CREAM, 214),
        Text(outcome, MID_X, 174, 19, WHITE, 160, lines=2),
    ]
    return Scene(NIGHT, (WEB, Disc(MID_X, 120, 116, INK), Ring(MID_X, 120, 116, 5, colour), *turned(middle, seats[0])))


def spoilt(line: Button, context: ViewContext) -> Scene:
    say = context.say
    return Scene(
        NIGHT,
        (
            WEB,
            Picture("warning", MID_X, 58, 76),
            Text(say("tango:void"), MID_X, 122, 26, GOLD),
            Text(say("tango:spoilt", button=say.button(line)), MID_X, 168, 17, CREAM, 280, lines=2),
        ),
    )


def _why(game: Referee, verdict: Verdict, say: Texts) -> tuple[str, str]:
    """The reason, and by how much."""
    detail = say(f"tango:margin.{verdict.reason}") if verdict.reason in ("false_slap", "owned_up") else ""
    match verdict.reason, game.stopped:
        case "slowest", _:
            detail = wording.margin(verdict.takers, verdict.gap_us or 0, say)
        case "false_start", _:
            detail = say("tango:margin.false_start", time=say.span(verdict.slaps_us[verdict.takers[0]]))
        case "too_slow", clock if clock:
            detail = say("tango:margin.too_slow", seconds=say.decimal(clock.limit_us / 1e6, 1))
        case "wrong_place", Turn() as turn:
            detail = say("tango:margin.wrong_place", taps=turn.taps, owed=turn.owed.steps)
    return say(f"tango:reason.{verdict.reason}"), detail


def _last_card(game: Referee, context: ViewContext) -> Scene:
    top = game.pile[-1]
    banner: list[Drawable] = [
        Rect(MID_X, 222, 130, 28, INK, 14),
        Text(context.say("tango:last_card"), MID_X, 222, 18, GOLD, 120),
    ]
    return Scene(faces.BACKGROUNDS[top.card.animal], (*rounds.card_on_top(game, top.seat), *banner))


def _ready(game: Referee, context: ViewContext) -> Scene:
    say, leader = context.say, game.leader
    robot = leader in context.robots
    middle: list[Drawable] = [
        Text(say("tango:new_round" if game.reveals else "tango:first_round"), MID_X, 60, 13, MIST, 90),
        Picture("robot" if robot else "centre", MID_X, 101, 60, SEAT_COLOURS[leader]),
        Text(say("tango:leads", who=say.seat(leader)), MID_X, 146, 21, GOLD, 180),
        Text(say("tango:robot_leads" if robot else "tango:hit_the_centre"), MID_X, 170, 15, CREAM, 150),
    ]
    if game.spoilt_by:
        middle[0] = Text(say("tango:spoilt_by", button=say.button(game.spoilt_by)), MID_X, 54, 13, GOLD, 110, lines=2)
    return Scene(NIGHT, (WEB, *rounds.stacks(game, leader), *turned(middle, leader), *menu_hint(context)))


def _details(game: Referee, winners: tuple[int, ...], context: ViewContext) -> Scene:
    say, verdict = context.say, game.verdict
    if verdict:
        title, detail = wording.takes(verdict, say), " ".join(_why(game, verdict, say))
    else:
        title, detail = say("tango:no_cards", who=say.seat(game.pile[-1].seat)), say("tango:was_it_right")
    goes_on = say("tango:leads", who=say.seat(game.leader))
    if winners:
        goes_on = say("tango:time_cap" if game.counts[winners[0]] else "tango:crown")
    return Scene(
        NIGHT,
        (
            Picture("centre", 10, 13, 14),
            Text(say("hint.menu"), 42, 13, 10, MIST, 46, lines=2, align="left"),
            Text(title, MID_X + 10, 14, 20, GOLD, 214),
            Text(detail, MID_X, 35, 13, CREAM),
            *_owed(game, context),
            *_standing(game, context),
            *hint("slap", say("tango:own_up"), 91, 224, 174),
            *hint("centre", goes_on, 249, 224, 134),
        ),
    )


def _owed(game: Referee, context: ViewContext) -> list[Drawable]:
    """The last cards, each over the call that it asked for and the player who owed it."""
    following: list[Owed | None] = [laid.owed for laid in game.pile[1:]]
    following.append(game.stopped.owed if isinstance(game.stopped, Turn) else None)
    shown = list(zip(game.pile, following, strict=True))[-CARDS_SHOWN:]
    shapes: list[Drawable] = []
    for (laid, owed), x in zip(shown, spread(len(shown), MID_X, 105), strict=True):
        shapes += faces.small(laid.card, x, 76, 99)
        if owed:
            call, size = wording.call(owed.call, context.say), 11 if len(owed.call) == 2 else 14
            shapes += [Rect(x, 126, 99, 38, CREAM, 9), *token(owed.seat, x - 38, 126, 10, context)]
            if game.options.controls == "steps":
                shapes.append(Text(call, x + 11, 120, size, INK, 72, lines=2))
                shapes.append(Text(wording.steps(owed.steps, context.say), x + 11, 138, 10, "#5B2FC0", 72))
            else:
                shapes.append(Text(call, x + 11, 126, 15, INK, 72, lines=2))
        elif laid.card.name == TARANTULA:
            shapes += [Rect(x, 126, 99, 38, DUSK, 9), Picture("slap", x, 126, 32)]
    return shapes


def _standing(game: Referee, context: ViewContext) -> list[Drawable]:
    """Each seat's cards, and after a race its time, with any handicap that counted."""
    say, verdict, options = context.say, game.verdict, game.options
    width = min(96, 315 / len(game.seats))
    raced = game.pile[-1].card.name == TARANTULA
    shapes: list[Drawable] = []
    for (seat, count), x in zip(game.counts.items(), spread(len(game.counts), MID_X, width), strict=True):
        takes = verdict and seat in verdict.takers
        notes = []
        if verdict and verdict.slaps_us:
            us = verdict.slaps_us.get(seat)
            notes.append(say("tango:no_slap") if us is None else wording.reaction(us, verdict.gap_us, say))
        if raced and (head_start := options.head_start_ms.get(seat)):
            notes.append(f"−{head_start} ms")
        if not raced and (extra := options.extra_ms.get(seat)):
            notes.append(f"+{say.decimal(extra / 1000, 1)} s")
        y = 178 - 7.5 * len(notes)
        shapes += [
            *([Rect(x, 178, width - 1, 60, GOLD, 10)] if takes else []),
            Rect(x, 178, width - 5, 56, DUSK, 8),
            *token(seat, x - 15, y, 11, context),
            Text(str(count), x + 13, y, 19, WHITE, 30),
            *(
                Text(note, x, y + 19 + 13 * row, 13 - 2 * row, GOLD if row else CREAM, width - 5)
                for row, note in enumerate(notes)
            ),
        ]
    return shapes
