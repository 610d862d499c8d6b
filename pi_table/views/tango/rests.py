"""The table between rounds: the news toward whom it concerns, and the details for those who ask."""

from msgspec.structs import replace

from pi_table.games.tango.controls.dealt import DealtGame
from pi_table.games.tango.events import Verdict, Voided
from pi_table.games.tango.phases import Rest
from pi_table.views.kit import cast
from pi_table.views.kit.column import column, paragraph, picture
from pi_table.views.kit.frame import Cue, Frame, Glow, Lights, ViewContext, lamps
from pi_table.views.kit.motion import Clock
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
    corner_hint,
    hint,
    menu_hint,
    plate,
    seat_glows,
    token,
    tokens,
)
from pi_table.views.kit.tunes import TANGO
from pi_table.views.tango import details, holds, photo_finish, pounce, rounds, sounds, spoken, stakes, wording
from pi_table.views.tango.photo_finish import PhotoFinish

REMARK_Y = 164


def show(game: DealtGame, rest: Rest, context: ViewContext) -> Frame:
    """Any photo finish, then the verdict, and on an upright screen the details."""
    lights, listening = _lights(game, rest, context), context.now >= rest.listens_from
    finish = None if game.settled else PhotoFinish.of(game.verdict, game.options, context)
    told_at = rest.since + (finish.length_us if finish else 0)
    if finish and context.now < told_at:
        frame = photo_finish.show(finish, rest.since, context).with_lamps(lights.lamps if listening else lamps())
    else:
        frame = replace(_told(game, rest, told_at, lights, context), cue=_cue(game, told_at), music=TANGO)
    frame = frame.overlaid((), changes_at(rest, told_at + pounce.LENGTH_US, context))
    frame = replace(frame, speech=spoken.rest(game, rest, finish, context), tunes_ahead=sounds.AT_A_REVEAL)
    return holds.shown(frame, game, context)


def _lights(game: DealtGame, rest: Rest, context: ViewContext) -> Lights:
    next_up = game.ahead if game.ending else (game.leader,)
    concerned = game.verdict.takers if game.verdict else next_up
    lit = lamps(next_up, centre=True) if context.now >= rest.goes_on_from else lamps(concerned)
    return Lights(seat_glows(concerned), Glow(SEAT_COLOURS[concerned[0]]), WHITE, lit)


def _told(game: DealtGame, rest: Rest, since: int, lights: Lights, context: ViewContext) -> Frame:
    listening = context.now >= rest.listens_from
    if game.unsure and not listening:
        scene = unsure(game.unsure, context)
    elif not game.pile:
        scene = _at_the_end(game, rest, context) if game.ending else _ready(game, context)
    elif wants_details(rest, since + pounce.LENGTH_US, context):
        scene = details.show(game, rest, _goes_on(game, context), context)
    elif game.verdict:
        clock = Clock(since - pounce.LENGTH_US if game.stands else since, context)  # she doesn't pounce twice
        return _taken(game, game.verdict, rest, clock, lights, context)
    elif listening or game.settled:
        scene = _out_of_cards(game, rest, context)
    else:
        scene = _last_card(game, context)
    return Frame(scene, lights)


def _cue(game: DealtGame, at: int) -> Cue | None:
    if game.verdict and not game.stands:
        return Cue(sounds.TAKES_MANY if game.verdict.cards >= stakes.BIG_PILE else sounds.TAKES, at)
    return Cue(sounds.LAST_CARD, at) if game.decided or (game.pile and not game.stands) else None


def changes_at(rest: Rest, shown_until: int, context: ViewContext) -> int | None:
    times = rest.listens_from, rest.goes_on_from, *([shown_until] if context.upright else [])
    return min((us for us in times if us > context.now), default=None)


def wants_details(rest: Rest, shown_until: int, context: ViewContext) -> bool:
    """A slap asks for them. An upright screen has them anyway once the verdict has been shown."""
    asked_at = context.now if context.upright and context.now >= shown_until else context.slapped_at
    return asked_at is not None and asked_at >= rest.listens_from


def news(seats: tuple[int, ...], headline: str, below: list[Drawable], context: ViewContext) -> Scene:
    """Who and why, on a plate that faces the first person among them."""
    middle = [
        *(tokens(seats, 43, HUGE_TOKEN, context) if len(seats) < 3 else tokens(seats, 55, LARGE_TOKEN, context)),
        Text(headline, MID_X, 92, HUGE, GOLD, 226),
        *below,
    ]
    return Scene(NIGHT, (*WEB, *plate(seats[0]), *context.toward(_reader(seats, context), middle)))


def _reader(seats: tuple[int, ...], context: ViewContext) -> int:
    return next((seat for seat in seats if seat not in context.robots), context.reader)


def go_on(text: str) -> list[Drawable]:
    """The hint at the foot of the news."""
    return hint("centre", text, MID_X, 201, 136)


def next_step(rest: Rest, text: str, context: ViewContext) -> list[Drawable]:
    """While the centre waits for objections, how to make one."""
    if context.now >= rest.goes_on_from:
        return go_on(text)
    return hint("slap", context.say("tango:challenge.briefly"), *PLATE_FOOT) if rest.is_open else []


def more_hints(context: ViewContext) -> list[Drawable]:
    why = corner_hint(("slap", "lens"), context.say("tango:ask_why"), 1, context, stakes.hint_height(context))
    return [*menu_hint(context, stakes.hint_height(context)), *why]


def unsure(voided: Voided, context: ViewContext) -> Scene:
    say, line = context.say, voided.line
    page = context.page(line.seat if line else None)
    why = say("tango:spoilt", button=say.button(line)) if line else say("tango:nobody_takes")
    bands = [
        picture("warning" if line else "lens", 64),
        paragraph(say("tango:void" if line else "tango:too_close"), 28, GOLD, page.width - 12),
        paragraph(why, LARGE, CREAM, page.width - 12),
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


def _taken(game: DealtGame, verdict: Verdict, rest: Rest, clock: Clock, lights: Lights, context: ViewContext) -> Frame:
    shown, say = pounce.Pounce(game, verdict, clock, context), context.say
    if context.upright:
        hints: list[Drawable] = []
        if context.now >= rest.listens_from and rest.is_open:
            hints += hint("slap", say("tango:challenge.briefly"), context.left + 58, 168, 112, size=13)
        if context.now >= rest.goes_on_from:
            hints += hint("centre", _way_on(game, context), context.right - 58, 168, 112, size=17)
        scene = shown.on_the_stage(_remark(game, rest, context), hints)
    else:
        scene = shown.on_a_plate(_reader(verdict.takers, context), _below(game, rest, context))
    scene = scene.plus(more_hints(context) if context.now >= rest.listens_from else ())
    return clock.moving(Frame(scene, cast.kicking(lights, shown.step)))


def _out_of_cards(game: DealtGame, rest: Rest, context: ViewContext) -> Scene:
    below = [Picture("crown", MID_X, 128, 38), *_below(game, rest, context)]
    scene = news((game.pile[-1].seat,), context.say("tango:last_card"), below, context)
    return scene.plus(more_hints(context) if context.now >= rest.listens_from else ())


def _remark(game: DealtGame, rest: Rest, context: ViewContext) -> str:
    say, verdict, is_due = context.say, game.verdict, context.now >= rest.listens_from or game.calls_last_round
    if game.ending != "finish" and is_due and (follows := wording.what_follows(game)):
        return say(f"tango:{follows}")
    if remark := wording.remark(game, say):
        return remark
    if verdict and verdict.gap_us is not None:
        return wording.brief_margin(verdict.takers, verdict, say)
    return say("tango:dance") if verdict and verdict.cards >= stakes.BIG_PILE and context.upright else ""


def _way_on(game: DealtGame, context: ViewContext) -> str:
    return context.say("tango:finish" if game.ending and not game.is_tied else "tango:go_on")


def _below(game: DealtGame, rest: Rest, context: ViewContext) -> list[Drawable]:
    """The foot of the plate."""
    shapes = next_step(rest, _way_on(game, context), context)
    if remark := _remark(game, rest, context):
        shapes.append(Text(remark, MID_X, REMARK_Y, LARGE, CREAM, 206))
    elif rest.is_open and context.now >= rest.goes_on_from:
        shapes += hint("slap", context.say("tango:challenge.briefly"), MID_X, REMARK_Y + 2, 170)
    return shapes


def _last_card(game: DealtGame, context: ViewContext) -> Scene:
    top, y = game.pile[-1], 18 if context.upright else 221
    banner: list[Drawable] = [
        Rect(MID_X, y, 160, 34, INK, 17),
        Text(context.say("tango:last_card"), MID_X, y, LARGE, GOLD, 150),
    ]
    return rounds.card_on_top(game, top.seat, context).plus(context.page(top.seat, wide=True).turn(banner))


def _ready(game: DealtGame, context: ViewContext) -> Scene:
    say, leader = context.say, game.leader
    robot = leader in context.robots
    button = "robot" if robot else "centre"
    middle: list[Drawable] = [
        Picture(button, MID_X, 56, 68, SEAT_COLOURS[leader]),
        Text(say("tango:leads", who=say.seat(leader)), MID_X, 108, LARGE, GOLD, 190),
        Text(say("tango:robot_leads" if robot else "tango:hit_the_centre"), MID_X, 136, LARGE, CREAM, 184),
    ]
    if game.unsure:
        middle[0] = Text(wording.brief_void(game.unsure, say), MID_X, 60, LARGE, WHITE, 164, 2)
    elif game.calls_last_round:
        middle[0] = Text(say("tango:last_round"), MID_X, 66, LARGE, WHITE, 170)
    elif told := next((lesson for lesson in game.lessons if lesson in ("aim", "race")), None):
        middle[0] = Text(say(f"tango:rule.{told}"), MID_X, 62, 17, WHITE, 150, lines=3)
    helped = [seat for seat in game.seats if wording.help_given(game.options, seat, say)]
    for seat, y in zip(helped, (157, 168), strict=False):  # the details have everybody's
        figures = Text(" ".join(wording.help_given(game.options, seat, say)), MID_X + 6, y, 10, GOLD, 96)
        middle += [*token(seat, MID_X - 50, y, 5.5, context), figures]
    facing = context.toward(context.reader if robot else leader, middle, RAISED)
    return Scene(
        NIGHT,
        (
            *WEB,
            *cast.stage(context),
            *stakes.players(game, context, leader),
            *facing,
            *menu_hint(context, stakes.hint_height(context)),
        ),
    )
