"""The table between rounds: the news toward whom it concerns, and the details for those who ask."""

from pi_table.games.inputs import Button
from pi_table.games.tango.controls.dealt import DealtGame
from pi_table.games.tango.phases import Rest
from pi_table.views.kit.column import column, paragraph, picture
from pi_table.views.kit.frame import Cue, Frame, Glow, Lights, ViewContext, lamps
from pi_table.views.kit.scene import MID_X, Drawable, Picture, Rect, Scene, Text
from pi_table.views.kit.style import (
    CREAM,
    GOLD,
    HUGE,
    HUGE_TOKEN,
    INK,
    LARGE,
    LARGE_TOKEN,
    NIGHT,
    PLATE_FOOT,
    RAISED,
    SEAT_COLOURS,
    WEB,
    WHITE,
    beside_plate,
    corner_hint,
    hint,
    menu_hint,
    plate,
    seat_glows,
    token,
    tokens,
)
from pi_table.views.tango import details, faces, holds, rounds, sounds, wording

REMARK_Y = 164
ROOM_BESIDE_THE_NEWS = 380  # a display this wide also shows everybody's cards


def show(game: DealtGame, rest: Rest, context: ViewContext) -> Frame:
    verdict, listening = game.verdict, context.now >= rest.listens_from
    goes_on = context.now >= rest.goes_on_from
    winners = game.ahead if game.ending else ()
    concerned = verdict.takers if verdict else winners or (game.leader,)
    if game.spoilt_by and not listening:
        scene = spoilt(game.spoilt_by, context)
    elif not game.pile:
        scene = _at_the_end(game, rest, context) if winners else _ready(game, context)
    elif wants_details(rest, context):
        scene = details.show(game, rest, _goes_on(game, context), context)
    elif verdict or listening or game.settled:
        scene = _outcome(game, rest, context)
    else:
        scene = _last_card(game, context)

    lit = lamps(winners or (game.leader,), centre=True) if goes_on else lamps(concerned)
    lights = Lights(seat_glows(concerned), Glow(SEAT_COLOURS[concerned[0]]), WHITE, lit)
    cue = Cue(sounds.TAKES if verdict else sounds.LAST_CARD, rest.since) if game.pile and not game.stands else None
    cue = Cue(sounds.LAST_CARD, rest.since) if game.decided else cue
    frame = Frame(scene, lights, cue, changes_at(rest, context), tunes_ahead=(sounds.FLIP, sounds.TARANTULA))
    return holds.shown(frame, game, context)


def changes_at(rest: Rest, context: ViewContext) -> int | None:
    return next((us for us in (rest.listens_from, rest.goes_on_from) if us > context.now), None)


def wants_details(rest: Rest, context: ViewContext) -> bool:
    """An upright screen has room for them. On a flat one a slap asks."""
    asked_at = context.now if context.upright else context.slapped_at
    return asked_at is not None and asked_at >= rest.listens_from


def news(seats: tuple[int, ...], headline: str, below: list[Drawable], context: ViewContext) -> Scene:
    """Who and why, on a plate that faces the first person among them."""
    middle = [
        *(tokens(seats, 43, HUGE_TOKEN, context) if len(seats) < 3 else tokens(seats, 55, LARGE_TOKEN, context)),
        Text(headline, MID_X, 92, HUGE, GOLD, 226),
        *below,
    ]
    reader = next((seat for seat in seats if seat not in context.robots), context.reader)
    return Scene(NIGHT, (*WEB, *plate(seats[0]), *context.toward(reader, middle)))


def go_on(text: str) -> list[Drawable]:
    """The hint at the foot of the news."""
    return hint("centre", text, MID_X, 201, 136)


def next_step(rest: Rest, text: str, context: ViewContext) -> list[Drawable]:
    """While the centre waits for objections, how to make one."""
    if context.now >= rest.goes_on_from:
        return go_on(text)
    return hint("slap", context.say("tango:challenge.briefly"), *PLATE_FOOT) if rest.is_open else []


def more_hints(context: ViewContext) -> list[Drawable]:
    return [*menu_hint(context), *corner_hint(("slap", "lens"), context.say("tango:ask_why"), 1, context)]


def spoilt(line: Button, context: ViewContext) -> Scene:
    say, page = context.say, context.page(line.seat)
    bands = [
        picture("warning", 64),
        paragraph(say("tango:void"), 28, GOLD, page.width - 12),
        paragraph(say("tango:spoilt", button=say.button(line)), LARGE, CREAM, page.width - 12),
    ]
    return Scene(NIGHT, (*WEB, *page.turn(column(page, bands))))


def _goes_on(game: DealtGame, context: ViewContext) -> str:
    if game.ending or game.calls_last_round:
        return context.say(f"tango:{wording.what_follows(game)}")
    return context.say("tango:leads", who=context.say.seat(game.leader))


def _at_the_end(game: DealtGame, rest: Rest, context: ViewContext) -> Scene:
    say = context.say
    headline = say(f"tango:{wording.decided(game)}" if game.decided else f"tango:{wording.what_follows(game)}")
    below = [
        Picture("tango/tarantula" if game.is_tied else "crown", MID_X, 146, 56),
        *next_step(rest, say("tango:go_on" if game.is_tied else "tango:finish"), context),
    ]
    return news(game.ahead, headline, below, context)


def _outcome(game: DealtGame, rest: Rest, context: ViewContext) -> Scene:
    say, verdict, listening = context.say, game.verdict, context.now >= rest.listens_from
    seats, headline = verdict.takers if verdict else (game.pile[-1].seat,), say("tango:last_card")
    below: list[Drawable] = [Picture("crown", MID_X, 128, 38)]
    if verdict:
        headline = say(f"tango:{wording.reason(verdict, game)}")
        below = [
            Picture("tango/cards", MID_X - 34, 128, 38),
            Text(f"+{verdict.cards}", MID_X + 36, 128, HUGE, WHITE, 96, align="left"),
        ]
    if game.ending != "finish" and (listening or game.calls_last_round) and (follows := wording.what_follows(game)):
        below.append(Text(say(f"tango:{follows}"), MID_X, REMARK_Y, LARGE, GOLD, 206))
    elif remark := wording.remark(game, say):
        below.append(Text(remark, MID_X, REMARK_Y, LARGE, CREAM, 206))
    elif verdict and verdict.gap_us is not None:
        below.append(Text(wording.brief_margin(verdict.takers, verdict, say), MID_X, REMARK_Y, LARGE, CREAM, 206))
    elif rest.is_open and context.now >= rest.goes_on_from:
        below += hint("slap", say("tango:challenge.briefly"), MID_X, REMARK_Y + 1, 170)
    below += next_step(rest, say("tango:finish" if game.ending and not game.is_tied else "tango:go_on"), context)
    scene = news(seats, headline, below, context)
    if context.width >= ROOM_BESIDE_THE_NEWS:
        scene = scene.plus(
            shape for seat in game.seats for shape in rounds.stack(game, seat, beside_plate(seat, context), context)
        )
    return scene.plus(more_hints(context) if listening else ())


def _last_card(game: DealtGame, context: ViewContext) -> Scene:
    top = game.pile[-1]
    banner: list[Drawable] = [
        Rect(MID_X, 221, 160, 34, INK, 17),
        Text(context.say("tango:last_card"), MID_X, 221, LARGE, GOLD, 150),
    ]
    shapes = (*rounds.card_on_top(game, top.seat, context), *context.page(top.seat, wide=True).turn(banner))
    return Scene(faces.BACKGROUNDS[top.card.animal], shapes)


def _ready(game: DealtGame, context: ViewContext) -> Scene:
    say, leader = context.say, game.leader
    robot = leader in context.robots
    button = "robot" if robot else "centre"
    middle: list[Drawable] = [
        Picture(button, MID_X, 56, 68, SEAT_COLOURS[leader]),
        Text(say("tango:leads", who=say.seat(leader)), MID_X, 108, LARGE, GOLD, 190),
        Text(say("tango:robot_leads" if robot else "tango:hit_the_centre"), MID_X, 136, LARGE, CREAM, 184),
    ]
    if game.spoilt_by:
        middle[0] = Text(say("tango:spoilt_by", button=say.button(game.spoilt_by)), MID_X, 60, LARGE, WHITE, 164, 2)
    elif game.calls_last_round:
        middle[0] = Text(say("tango:last_round"), MID_X, 66, LARGE, WHITE, 170)
    elif told := next((lesson for lesson in game.lessons if lesson in ("aim", "race")), None):
        middle[0] = Text(say(f"tango:rule.{told}"), MID_X, 62, 17, WHITE, 150, lines=3)
    helped = [seat for seat in game.seats if wording.help_given(game.options, seat, say)]
    for seat, y in zip(helped, (157, 168), strict=False):  # the details have everybody's
        figures = Text(" ".join(wording.help_given(game.options, seat, say)), MID_X + 6, y, 10, GOLD, 96)
        middle += [*token(seat, MID_X - 50, y, 5.5, context), figures]
    facing = context.toward(context.reader if robot else leader, middle, RAISED)
    return Scene(NIGHT, (*WEB, *rounds.stacks(game, leader, context), *facing, *menu_hint(context)))
