"""The table during a challenge. It asks, and blames nobody."""

from collections.abc import Container, Sequence

from pi_table.games.inputs import SECOND
from pi_table.games.tango.cards import Call, Card
from pi_table.games.tango.challenge import Challenge
from pi_table.views.kit.frame import Cue, Frame, Glow, Lights, ViewContext, lamps
from pi_table.views.kit.scene import MID_X, Disc, Drawable, Picture, Rect, Scene, Text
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
    SEAT_COLOURS,
    WEB,
    WHITE,
    beside_plate,
    hint,
    seat_glows,
    timed_plate,
    token,
)
from pi_table.views.tango import faces, holds, sounds, wording

STEP_US = SECOND // 2


def show(challenge: Challenge, context: ViewContext) -> Frame:
    match challenge.stage:
        case "stopped":
            asked, middle, tune = challenge.objectors, _stopped(challenge, context), sounds.STOP
        case "owning_up":
            asked, middle, tune = [challenge.charge.seat], _owning_up(challenge, context), sounds.ASK
        case "voting":
            asked = [seat for seat in challenge.voters if seat not in challenge.votes]
            middle, tune = _voting(challenge, context), sounds.ASK
    reader = next((seat for seat in (*asked, challenge.by) if seat and seat not in context.robots), context.reader)
    steps = (challenge.stage_ends_at - challenge.stage_since) // STEP_US
    left, again_at = context.periods_left(challenge.stage_ends_at, STEP_US, at_most=steps)
    time_left = left / max(1, steps)
    shapes = [
        *WEB,
        *timed_plate(WHITE, time_left),
        *context.toward(reader, middle),
        *(answered(challenge.voters, challenge.votes, context) if challenge.stage == "voting" else ()),
    ]
    lights = Lights(seat_glows(asked), Glow(WHITE, time_left), WHITE, lamps(asked))
    cue = Cue(sounds.TAP, challenge.stage_since + len(challenge.votes)) if challenge.votes else None
    frame = Frame(Scene(NIGHT, tuple(shapes)), lights, cue or Cue(tune, challenge.stage_since), again_at)
    return holds.shown(frame, challenge.holds, challenge.meaning_of_hold, context)


def called(card: Card, call: Call, y: float, context: ViewContext, is_right: bool = True) -> list[Drawable]:
    return [
        *faces.small(card, MID_X - 66, y, 88),
        Rect(MID_X + 47, y, 128, 56, CREAM, 14),
        Text(wording.call(call, context.say), MID_X + 47, y, LARGE, INK, 122, lines=2),
        Disc(MID_X - 20, y - 24, 13, INK),
        Picture("tick" if is_right else "cross", MID_X - 20, y - 24, 21),
    ]


def _stopped(challenge: Challenge, context: ViewContext) -> list[Drawable]:
    seat, say = challenge.objectors[0], context.say
    return [
        *token(seat, MID_X, 43, HUGE_TOKEN, context),
        Text(say("tango:reason.false_slap"), MID_X, 92, HUGE, GOLD, 226),
        Text(say("tango:challenge.wrong_call"), MID_X, 134, LARGE, CREAM, 220),
        *hint("slap", say("tango:challenge.hold"), MID_X, 174, 196, SEAT_COLOURS[seat]),
    ]


def _owning_up(challenge: Challenge, context: ViewContext) -> list[Drawable]:
    seat, say = challenge.charge.seat, context.say
    shapes = _charge(challenge, context)
    if seat not in context.robots:
        shapes += hint("slap", say("tango:own_up_briefly"), MID_X, 164, 208, SEAT_COLOURS[seat])
    if challenge.by is None:
        shapes += hint("slap", say("tango:challenge.appeal"), *PLATE_FOOT, SEAT_COLOURS[seat])
    elif challenge.may_turn:
        shapes += hint("slap", say("tango:challenge.other"), *PLATE_FOOT, SEAT_COLOURS[challenge.by])
    return shapes


def _voting(challenge: Challenge, context: ViewContext) -> list[Drawable]:
    say = context.say
    return [
        *_charge(challenge, context),
        *hint("slap", say("tango:challenge.yes"), MID_X, 164, 170),
        *hint("slap", say("tango:challenge.no"), *PLATE_FOOT),
    ]


def _charge(challenge: Challenge, context: ViewContext) -> list[Drawable]:
    say, charge, turn = context.say, challenge.charge, challenge.charge.turn
    question = say(f"tango:challenge.{charge.fault}")
    shapes = [*token(charge.seat, MID_X, 28, LARGE_TOKEN, context), Text(question, MID_X, 66, LARGE, GOLD, 200)]
    if charge.fault == "out_of_turn":
        whose = Text(say("tango:challenge.whose_turn"), MID_X - 26, 114, LARGE, CREAM, 164, lines=2)
        return [*shapes, whose, *token(turn.seat, MID_X + 82, 114, LARGE_TOKEN, context)]
    if turn.after:
        return [*shapes, *called(turn.after, turn.owed, 114, context)]
    return [*shapes, Picture("speaker" if challenge.replay else "bubble", MID_X, 114, 56)]


def answered(seats: Sequence[int], done: Container[int], context: ViewContext) -> list[Drawable]:
    """Who has, but not how: no voter should follow the others."""
    shapes: list[Drawable] = []
    for seat in seats:
        at, mark = beside_plate(seat, context), "tick" if seat in done else "slap"
        shapes.append(Picture(mark, *at, 36, SEAT_COLOURS[seat], angle=context.facing(seat)))
    return shapes
