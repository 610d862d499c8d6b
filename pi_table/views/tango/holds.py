"""The ring that fills while a press becomes a hold, and so a challenge."""

from pi_table.games.inputs import MS
from pi_table.games.tango.controls.shared import Controls
from pi_table.games.tango.refereeing import STOPS
from pi_table.views.kit.frame import Frame, ViewContext
from pi_table.views.kit.scene import MID_X, MID_Y, Disc, Drawable, Picture, Ring, Text, spread
from pi_table.views.kit.style import CREAM, DUSK, GOLD, HUGE, HUGE_TOKEN, INK, player

STEP_US = 70 * MS
TAP_US = 450 * MS  # a press that hasn't stopped the clock has no ring before this, or heavy taps would flash


def shown(frame: Frame, game: Controls, context: ViewContext, after_us: int = TAP_US) -> Frame:
    """Of the soonest."""
    if not game.objections:
        return frame
    seat, hold_us = min(game.objections, key=game.objections.__getitem__), game.options.hold_ms * MS
    if context.now < (shown_from := game.objections[seat] - hold_us + after_us):
        return frame.overlaid((), shown_from)
    steps = max(1, hold_us // STEP_US)
    left, again_at = context.periods_left(game.objections[seat], STEP_US, at_most=steps)
    middle = [
        *player(seat, MID_X, 70, HUGE_TOKEN, context),
        Text(context.say("tango:stop"), MID_X, 122, HUGE, CREAM, 170),
    ]
    if game.clock:
        middle += stops_left(game, seat, MID_X, 170, 36)
    rim = [Ring(MID_X, MID_Y, 108, 10, DUSK), Ring(MID_X, MID_Y, 108, 10, GOLD, min(1, (steps + 1 - left) / steps))]
    return frame.overlaid([Disc(MID_X, MID_Y, 119, INK), *rim, *context.toward(seat, middle)], again_at)


def stops_left(game: Controls, seat: int, x: float, y: float, size: float) -> list[Drawable]:
    """A sign for each, and an empty place for each that is spent."""
    return [
        Picture("tango/stop", at, y, size)
        if place < game.stops_left(seat)
        else Ring(at, y, size * 0.42, size / 12, DUSK)
        for place, at in enumerate(spread(STOPS, x, size * 1.1))
    ]
