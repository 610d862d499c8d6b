"""The table while a round is stopped. It asks, and blames nobody unless it is sure."""

from pi_table.games.inputs import SECOND
from pi_table.games.tango.cards import Call, Card
from pi_table.games.tango.controls.question import COUNT_US, COUNTS, TAKE_BACK_US, Answer, Asking, CountIn, Question
from pi_table.games.tango.controls.shared import Controls
from pi_table.games.tango.phases import Stopped
from pi_table.games.tango.witness import Called
from pi_table.views.kit.frame import Cue, Frame, Glow, Lights, ViewContext, lamps
from pi_table.views.kit.scene import MID_X, Disc, Drawable, Picture, Rect, Scene, Text, spread
from pi_table.views.kit.style import (
    CREAM,
    DUSK,
    GOLD,
    HUGE,
    HUGE_TOKEN,
    INK,
    LARGE,
    LARGE_TOKEN,
    NIGHT,
    SEAT_COLOURS,
    WEB,
    WHITE,
    hint,
    player,
    seat_glows,
    timed_plate,
)
from pi_table.views.tango import faces, holds, sounds, wording

STEP_US = SECOND // 4
WIDEST_TURN = 124


def show(game: Controls, stopped: Stopped, context: ViewContext) -> Frame:
    match game.stage:
        case Question(first=int(seat)) as question:
            return _owning_up(seat, question, context)
        case Answer(wrong=Called() as wrong) as answer:
            return _wrong_call(wrong, answer, context)
        case Asking() as asking:
            return _last_turns(game, asking, stopped, context)
        case CountIn() as count:
            return _count_in(game, count, stopped, context)
    lights = Lights(seat_glows(game.objections), eyes=WHITE, lamps=lamps(game.objections))
    return holds.shown(Frame(Scene(NIGHT, WEB), lights, Cue(sounds.STOP, stopped.since)), game, context, after_us=0)


def _last_turns(game: Controls, asking: Asking, stopped: Stopped, context: ViewContext) -> Frame:
    """With a tick for each that the table knows was right."""
    say, turns = context.say, [turn for turn in reversed(game.last_turns) if turn.after]
    is_question = isinstance(asking, Question)
    left, again_at = _time_left(asking.since, asking.listens_until, context)
    step = min(WIDEST_TURN, context.width / max(1, len(turns)))
    shapes: list[Drawable] = [
        Text(say("tango:challenge.title" if is_question else "tango:reason.failed"), MID_X, 21, 32, GOLD),
        Rect(MID_X, 235, context.width - 40, 5, DUSK, 2.5),
        *([Rect(MID_X, 235, (context.width - 40) * left, 5, WHITE, 2.5)] if left else []),
    ]
    for turn, x in zip(turns, spread(len(turns), MID_X, step), strict=True):
        shapes += _turn(turn, x, step - 6, game.witness.opinion(turn) == "right", context)
    if not turns:
        shapes.append(Picture("speaker" if asking.replay else "bubble", MID_X, 114, 110))
    is_listening = is_question and context.now >= asking.listens_from
    if is_listening:
        width = min(190, context.width / 2 - 6)
        shapes += hint("slap", say("tango:challenge.slap"), MID_X - width / 2 - 3, 211, width)
        shapes += hint("centre", say("tango:challenge.nobody"), MID_X + width / 2 + 3, 211, width)
    elif is_question:
        again_at = asking.listens_from
    likeliest = next((turn.seat for turn in reversed(turns) if turn.seat in game.people and turn.seat != stopped.by), 0)
    scene = Scene(NIGHT, tuple(context.page(likeliest or stopped.by, wide=True).turn(shapes)))
    asked = asking.seats if is_listening else ()
    lights = Lights(seat_glows(asked), Glow(WHITE, left), WHITE, lamps(asked))
    return Frame(scene, lights, Cue(sounds.ASK, asking.since), again_at)


def _turn(turn: Called, x: float, width: float, was_right: bool, context: ViewContext) -> list[Drawable]:
    """The card, whose turn it began, and what they owed."""
    assert turn.after
    return [
        *faces.small(turn.after, x, 74, min(width, 108)),
        Rect(x, 165, width, 46, CREAM, 12),
        Text(wording.call(turn.owed, context.say), x, 166, 17 if turn.owed[1:] else 20, INK, width - 6, lines=2),
        *player(turn.seat, x, 127, LARGE_TOKEN, context),
        *([Picture("tick", x + 34, 127, 26)] if was_right else []),
    ]


def _owning_up(seat: int, question: Question, context: ViewContext) -> Frame:
    say, until = context.say, question.slapped[seat]
    middle = [
        *player(seat, MID_X, 52, HUGE_TOKEN, context),
        Text(say("tango:challenge.mine"), MID_X, 108, HUGE, GOLD, 216),
        *hint("slap", say("tango:challenge.undo"), MID_X, 162, 204, SEAT_COLOURS[seat]),
    ]
    return _on_a_plate(seat, middle, (until - TAKE_BACK_US, until), Cue(sounds.TAP, until), [seat], context)


def _wrong_call(turn: Called, answer: Answer, context: ViewContext) -> Frame:
    assert turn.after
    say, seat = context.say, turn.seat
    middle = [
        *player(seat, MID_X, 30, LARGE_TOKEN, context),
        Text(say("tango:reason.wrong_call"), MID_X, 68, LARGE, GOLD, 200),
        *_called(turn.after, turn.owed, 118, context),
    ]
    if answer.seats:
        middle += hint("slap", say("tango:challenge.appeal"), MID_X, 172, 196, SEAT_COLOURS[seat])
    span = answer.since, answer.listens_until
    return _on_a_plate(seat, middle, span, Cue(sounds.ASK, answer.since), list(answer.seats), context)


def _on_a_plate(
    seat: int, middle: list[Drawable], span: tuple[int, int], cue: Cue, lit: list[int], context: ViewContext
) -> Frame:
    left, again_at = _time_left(*span, context)
    facing = context.toward(context.reader if seat in context.robots else seat, middle)
    scene = Scene(NIGHT, (*WEB, *timed_plate(SEAT_COLOURS[seat], left), *facing))
    return Frame(scene, Lights(seat_glows([seat]), Glow(WHITE, left), WHITE, lamps(lit)), cue, again_at)


def _count_in(game: Controls, count: CountIn, stopped: Stopped, context: ViewContext) -> Frame:
    say, by = context.say, stopped.challenge.by if stopped.challenge else None
    left, again_at = context.periods_left(count.ends_at, COUNT_US, at_most=COUNTS)
    middle: list[Drawable] = [
        Text(say("tango:challenge.play_on"), MID_X, 44, LARGE, GOLD, 170),
        Text(str(max(1, left)), MID_X, 97 if by else 124, 76, WHITE),
    ]
    if by:
        middle += [*player(by, MID_X - 44, 192, LARGE_TOKEN, context), *holds.stops_left(game, by, MID_X + 22, 192, 36)]
        middle.append(Text(say.count("tango:stops_left", game.stops_left(by)), MID_X, 150, LARGE, CREAM, 200))
    scene = Scene(NIGHT, (*WEB, *timed_plate(WHITE, left / COUNTS), *context.toward(by or context.reader, middle)))
    return Frame(
        scene, Lights(legs=Glow(WHITE, left / COUNTS), eyes=WHITE), Cue(sounds.TAP, count.since + left), again_at
    )


def _time_left(since: int, until: int, context: ViewContext) -> tuple[float, int | None]:
    """As a share, and when that next changes."""
    steps = max(1, (until - since) // STEP_US)
    left, again_at = context.periods_left(until, STEP_US, at_most=steps)
    return left / steps, again_at


def _called(card: Card, call: Call, y: float, context: ViewContext) -> list[Drawable]:
    return [
        *faces.small(card, MID_X - 66, y, 88),
        Rect(MID_X + 47, y, 128, 56, CREAM, 14),
        Text(wording.call(call, context.say), MID_X + 47, y, LARGE, INK, 122, lines=2),
        Disc(MID_X - 20, y - 24, 13, INK),
        Picture("tick", MID_X - 20, y - 24, 21),
    ]
