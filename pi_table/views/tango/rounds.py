"""The table while the clock runs. It shows the card, and tells the call only as a handicap, and never the place."""

from pi_table.games.tango.cards import Call
from pi_table.games.tango.controls.dealt import DealtGame
from pi_table.games.tango.phases import Decider, Race, Turn
from pi_table.games.tango.referee import Referee
from pi_table.games.tango.robot import CALLS_FROM_US
from pi_table.views.kit.frame import Cue, Frame, Glow, Lights, ViewContext, lamps, sides
from pi_table.views.kit.scene import MID_X, WIDTH, Disc, Drawable, Picture, Point, Rect, Scene, Text, rotated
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
    spot,
    timed_plate,
    tokens,
)
from pi_table.views.tango import faces, holds, sounds, wording

NUDGE_Y, NUDGE_OVER_HINT_Y = 168, 60


def show(game: DealtGame, phase: Turn | Race, context: ViewContext) -> Frame:
    left, again_at = faces.pips_left(phase, context)
    if isinstance(phase, Race):
        waiting = [seat for seat in game.seats if seat not in phase.slaps]
        scene = tarantula(game.seats, waiting, context).plus(faces.time_bar(left))
        cue = Cue(sounds.TARANTULA, phase.revealed_at)
        return Frame(scene, faces.tarantula_lights(left, waiting), cue, again_at, game.reveals)

    top = game.pile[-1]
    gets_hint = game.options.hint.get(phase.owed.seat)
    due = None if game.options.hides_whose_turn(len(game.seats)) and not gets_hint else phase.owed.seat
    shapes = [
        *card_on_top(game, due or top.seat, context),
        *stacks(game, due, context),
        *faces.time_bar(left),
        *([Picture("tango/hourglass", MID_X + 82, 15, 26)] if game.is_in_last_round else []),
        *faces.centre_button(context.left + 22, 219),
        *(context.toward(phase.owed.seat, bubble(phase.owed.call, context)) if gets_hint else ()),
        *(context.toward(context.reader, bubble(phase.call, context)) if _robot_calls(phase, context) else ()),
    ]
    if game.options.controls == "steps":
        for tap in range(min(game.taps, 3)):
            at = context.left + 56 + tap * 24, 221
            shapes += [Disc(*at, 11, INK), Disc(*at, 8, SEAT_COLOURS[phase.owed.seat])]
    elif game.taps:
        shapes += _nudge(phase.owed.seat, NUDGE_OVER_HINT_Y if gets_hint else NUDGE_Y, context)

    colour = faces.BACKGROUNDS[top.card.animal]
    lights = Lights(
        sides({top.owed.side: Glow(colour)}), faces.time_glow(left), WHITE, lamps([due] if due else [], centre=True)
    )
    cue = Cue(sounds.TAP, phase.revealed_at + game.taps) if game.taps else Cue(sounds.FLIP, phase.revealed_at)
    if left <= faces.HURRY_PIPS:
        cue = Cue(sounds.HURRY, phase.ends_at)
    frame = Frame(Scene(colour, tuple(shapes)), lights, cue, again_at, game.reveals)
    if phase.owed.seat in context.robots and context.now < (calls_at := phase.revealed_at + CALLS_FROM_US):
        frame = frame.overlaid((), calls_at)
    return holds.shown(frame, game, context)


def decider(game: Referee, race: Decider, context: ViewContext) -> Frame:
    """Nothing on it tells when the tarantula will come."""
    waiting = list(race.missing(race.seats))
    if context.now >= race.revealed_at:
        left, again_at = faces.pips_left(race, context)
        scene = tarantula(race.seats, waiting, context).plus(faces.time_bar(left))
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


def _nudge(seat: int, y: float, context: ViewContext) -> list[Drawable]:
    """For a due player who has tapped their own button."""
    words = Text(context.say("tango:nudge"), MID_X + 16, y, LARGE, CREAM, 122)
    return context.toward(seat, [*pill(MID_X, y, 168), *faces.centre_button(MID_X - 66, y), words])


def _robot_calls(turn: Turn, context: ViewContext) -> bool:
    """Its call is shown too, so that it can be challenged at a table with no sound."""
    has_begun = context.now >= turn.revealed_at + CALLS_FROM_US
    return turn.owed.seat in context.robots and has_begun and bool(turn.call)


def tarantula(seats: tuple[int, ...], waiting: list[int], context: ViewContext) -> Scene:
    shapes: list[Drawable] = [Picture("tango/tarantula", MID_X, 108, 176)]
    for seat in seats:
        at, mark = spot(seat, context), "slap" if seat in waiting else "tick"
        shapes += [Disc(*at, 23, INK), Picture(mark, *at, 36, SEAT_COLOURS[seat], angle=context.facing(seat))]
    return Scene(faces.BACKGROUNDS["tarantula"], tuple(shapes))


def card_on_top(game: Referee, for_seat: int, context: ViewContext) -> list[Drawable]:
    """On a wider display it grows a little, and spreads out a little."""
    top, growth = game.pile[-1], (context.width / WIDTH) ** 0.4
    face = faces.face(top.card, MID_X, 108, growth, faces.toward(for_seat, game.reveals, context), wide=growth)
    return [*face, *faces.side_map(context.right - 25, 217, 13, {top.owed.side: WHITE})]


def stacks(game: Referee, due: int | None, context: ViewContext) -> list[Drawable]:
    """Each player's count at their own edge, the due player's ringed."""
    ring = [Disc(*spot(due, context), 29, INK), Disc(*spot(due, context), 27, WHITE)] if due else []
    return [*ring, *(shape for seat in game.seats for shape in stack(game, seat, spot(seat, context), context))]


def stack(game: Referee, seat: int, at: Point, context: ViewContext) -> list[Drawable]:
    count = str(game.counts[seat])
    width, (x, y) = max(34, 16 * len(count)), at
    shapes: list[Drawable] = [
        Rect(x, y, width + 4, 36, INK, 8),
        Rect(x, y, width, 32, SEAT_COLOURS[seat], 6),
        Text(count, x, y - 1, LARGE, INK, width),
        Rect(x, y + 12, 18, 2, INK, 1),  # or a 9 could be a 6
        *([Picture("heart", x + width / 2, y - 15, 18, ALARM)] if game.options.handicap(seat) else []),
    ]
    return rotated(shapes, context.facing(seat), at)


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
