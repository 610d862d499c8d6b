"""The table while the clock runs. It shows the card, and tells the call only as a handicap, and never the place."""

from pi_table.games.tango.cards import ANIMALS, Call
from pi_table.games.tango.controls.dealt import DealtGame
from pi_table.games.tango.phases import Decider, Race, Turn
from pi_table.games.tango.referee import Referee
from pi_table.games.tango.robot import CALLS_FROM_US
from pi_table.views.kit import cast
from pi_table.views.kit.frame import Cue, Frame, Glow, Lights, ViewContext, lamps, sides
from pi_table.views.kit.scene import MID_X, WIDTH, Disc, Drawable, Picture, Point, Rect, Scene, Text
from pi_table.views.kit.style import (
    ALARM,
    CREAM,
    GOLD,
    INK,
    LARGE,
    LARGE_TOKEN,
    NIGHT,
    SEAT_COLOURS,
    WEB,
    WHITE,
    pill,
    seat_glows,
    timed_plate,
    tokens,
)
from pi_table.views.tango import faces, holds, sounds, stakes, wording

NUDGE_Y, NUDGE_OVER_HINT_Y = 168, 60


def show(game: DealtGame, phase: Turn | Race, context: ViewContext) -> Frame:
    left, again_at = faces.pips_left(phase, context)
    if isinstance(phase, Race):
        waiting = [seat for seat in game.seats if seat not in phase.slaps]
        scene = tarantula(game, game.seats, waiting, context).plus(faces.time_bar(left))
        cue = Cue(sounds.TARANTULA, phase.revealed_at)
        return Frame(scene, faces.tarantula_lights(left, waiting), cue, again_at, game.reveals)

    top = game.pile[-1]
    gets_hint = game.options.hint.get(phase.owed.seat)
    due = None if game.options.hides_whose_turn(len(game.seats)) and not gets_hint else phase.owed.seat
    has_one_left = game.counts[top.seat] == 1
    shapes = [
        *faces.time_bar(left),
        *([Picture("tango/hourglass", MID_X + 82, 15, 26)] if game.is_in_last_round else []),
        *(_one_left(stakes.places(game, context)[top.seat], context) if has_one_left and context.upright else ()),
        *(context.toward(phase.owed.seat, bubble(phase.owed.call, context)) if gets_hint else ()),
        *(context.toward(context.reader, bubble(phase.call, context)) if _robot_calls(phase, context) else ()),
        *_what_to_press(game, phase, context),
    ]
    lit = lamps([due] if due else [], centre=True)
    lights = Lights(sides({top.owed.side: Glow(WHITE)}), faces.time_glow(left), WHITE, lit)
    laid = Cue(sounds.ONE_LEFT if has_one_left else sounds.FLIP, phase.revealed_at)
    cue = Cue(sounds.TAP, phase.revealed_at + game.taps) if game.taps else laid
    if left <= faces.HURRY_PIPS:
        cue = Cue(sounds.HURRY, phase.ends_at)
    frame = Frame(card_on_top(game, due, context).plus(shapes), lights, cue, again_at, game.reveals)
    if phase.owed.seat in context.robots and context.now < (calls_at := phase.revealed_at + CALLS_FROM_US):
        frame = frame.overlaid((), calls_at)
    return holds.shown(frame, game, context)


def decider(game: Referee, race: Decider, context: ViewContext) -> Frame:
    """Nothing on it tells when the tarantula will come."""
    waiting = list(race.missing(race.seats))
    if context.now >= race.revealed_at:
        left, again_at = faces.pips_left(race, context)
        scene = tarantula(game, race.seats, waiting, context).plus(faces.time_bar(left))
        return Frame(scene, faces.tarantula_lights(left, waiting), Cue(sounds.TARANTULA, race.revealed_at), again_at)
    early = race.too_early(game.options)[-1:]
    middle = [
        *tokens(tuple(early or waiting), 62, LARGE_TOKEN, context),
        Text(
            context.say("tango:reason.false_start" if early else "tango:decider.wait"), MID_X, 140, LARGE, GOLD, 200, 3
        ),
    ]
    scene = Scene(NIGHT, (*WEB, *timed_plate(WHITE, 1), *context.toward(context.reader, middle)))
    cue = Cue(sounds.TAKES if early else sounds.ASK, race.since + len(race.slaps))
    return Frame(scene, Lights(seat_glows(waiting), eyes=WHITE), cue, race.revealed_at)


def _one_left(place: Point, context: ViewContext) -> list[Drawable]:
    x, y = place[0], place[1] - 30
    return [Rect(x, y, 64, 16, GOLD, 8), Text(context.say("tango:one_left"), x, y, 13, INK, 60)]


def _nudge(seat: int, y: float, context: ViewContext) -> list[Drawable]:
    """For a due player who has tapped their own button."""
    words = Text(context.say("tango:nudge"), MID_X + 16, y, LARGE, CREAM, 122)
    return context.toward(seat, [*pill(MID_X, y, 168), *faces.centre_button(MID_X - 66, y), words])


def _robot_calls(turn: Turn, context: ViewContext) -> bool:
    """Its call is shown too, so that it can be challenged at a table with no sound."""
    has_begun = context.now >= turn.revealed_at + CALLS_FROM_US
    return turn.owed.seat in context.robots and has_begun and bool(turn.call)


def tarantula(game: Referee, seats: tuple[int, ...], waiting: list[int], context: ViewContext) -> Scene:
    shapes: list[Drawable] = [Picture("tango/tarantula", MID_X, 106, 176)]
    if context.upright:
        beside = ((MID_X + side * (context.width / 2 - 38), y) for y in (62, 140) for side in (-1, 1))
        shapes += cast.cowering(zip(ANIMALS, beside, strict=False), 64, 0)
    places = stakes.places(game, context)
    for seat in seats:
        at, mark = places[seat], "slap" if seat in waiting else "tick"
        shapes += [Disc(*at, 23, INK), Picture(mark, *at, 36, SEAT_COLOURS[seat], angle=context.facing(seat))]
    return Scene(ALARM, tuple(shapes))


def card_on_top(game: Referee, due: int | None, context: ViewContext) -> Scene:
    """A flat display is all card. An upright one has it on the stage, between the spider and the pile."""
    top, for_seat = game.pile[-1], due or game.pile[-1].seat
    lean = faces.toward(for_seat, game.reveals, context)
    stake = [*stakes.pile(len(game.pile), context, for_seat), *stakes.players(game, context, due)]
    if not context.upright:
        growth = (context.width / WIDTH) ** 0.4
        face = faces.face(top.card, MID_X, 106, growth, lean, wide=growth)
        return Scene(CREAM, (*stake, *face, *faces.side_map(context.right - 21, 219, 12, {top.owed.side: WHITE})))
    width = context.width - 136
    card = [Rect(MID_X, 103, width, 158, CREAM, 14), *faces.face(top.card, MID_X, 103, width / 330, lean)]
    spider = faces.spider(context.left + 33, 60, top.owed.side) if context.draws_spider else []
    return Scene(NIGHT, (*cast.stage(context), *card, *spider, *stake))


def _what_to_press(game: DealtGame, turn: Turn, context: ViewContext) -> list[Drawable]:
    """The centre, and the taps so far."""
    x, y = (context.left + 33, 128) if context.upright else (context.left + 22, 219)
    shapes = faces.centre_button(x, y)
    if game.options.controls == "steps":
        for tap in range(min(game.taps, 3)):
            at = (x - 22 + tap * 22, y + 34) if context.upright else (x + 34 + tap * 24, y + 2)
            shapes += [Disc(*at, 11, INK), Disc(*at, 8, SEAT_COLOURS[turn.owed.seat])]
    elif game.taps:
        is_helped = game.options.hint.get(turn.owed.seat)
        shapes += _nudge(turn.owed.seat, NUDGE_OVER_HINT_Y if is_helped else NUDGE_Y, context)
    return shapes


def bubble(call: Call, context: ViewContext, y: float = 168) -> list[Drawable]:
    """An animal for each call, or a bubble that is crossed out, for those who can't read."""
    icons = [f"tango/{animal}" for animal in call[:2]] or ["bubble"]
    words = wording.call(call, context.say)
    size, lines = (20, 1) if len(words) < 10 else (14, 2)
    left, taken = MID_X - 82, 28 * len(icons) + 4
    return [
        Rect(MID_X, y, 168, 38, INK, 16),
        Rect(MID_X, y, 164, 34, CREAM, 14),
        *(Picture(icon, left + 18 + 28 * place, y, 30) for place, icon in enumerate(icons)),
        *([] if call else [Picture("cross", left + 18, y - 2, 22)]),
        Text(words, MID_X + taken / 2, y, size, INK, 156 - taken, lines),
    ]
