"""The ring that closes while a player holds their button, with what the hold will say."""

from collections.abc import Callable, Mapping

from pi_table.games.tango.challenge import Meaning
from pi_table.views.kit.frame import Frame, ViewContext
from pi_table.views.kit.scene import MID_X, Drawable, Text
from pi_table.views.kit.style import CREAM, HUGE_TOKEN, LARGE, countdown, token


def challenges(seat: int) -> Meaning:
    return "challenge"


def shown(frame: Frame, holds: Mapping[int, int], means: Callable[[int], Meaning], context: ViewContext) -> Frame:
    """Of the soonest. A vote has none, since it would hide the question from the other voters."""
    for seat in sorted(holds, key=holds.__getitem__):
        if (meaning := means(seat)) in ("challenge", "own_up"):
            middle: list[Drawable] = [
                *token(seat, MID_X, 88, HUGE_TOKEN, context),
                Text(context.say(f"tango:holding.{meaning}"), MID_X, 136, LARGE, CREAM, 146),
            ]
            return frame.overlaid(*countdown(holds[seat], context, context.toward(seat, middle)))
    return frame
