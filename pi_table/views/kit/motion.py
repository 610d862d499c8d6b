"""Motion, as a pure function of the time. A frame is drawn for whenever it is asked, so none is ever late.

A sprite is dear to make and cheap to move. So things change their place freely, and have few sizes and angles.
"""

import math

from msgspec.structs import replace

from pi_table.games.inputs import SECOND, soonest
from pi_table.views.kit.frame import Frame, ViewContext
from pi_table.views.kit.scene import Point, between
from pi_table.views.kit.tunes import BEAT_US

GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


class Clock:
    """The time since something began, in whole frames. It notes whether anything that it was asked about still moves.

    In calm mode everything has arrived, unless the motion `tells` what has happened.
    """

    def __init__(self, since: int, context: ViewContext, tells: bool = False) -> None:
        frames = max(0, context.now - since) * context.fps // SECOND
        self.since = since
        self.elapsed = frames * SECOND // context.fps
        self.is_still = context.calm and not tells
        self._next = since + math.ceil((frames + 1) * SECOND / context.fps)
        self._is_moving = False

    def share(self, duration: int, delay: int = 0) -> float:
        """How far it is, from 0 to 1, through something that begins after `delay`."""
        if self.is_still:
            return 1
        self._is_moving |= self.elapsed < delay + duration
        return min(1, max(0, (self.elapsed - delay) / duration))

    def beats(self, at_most: int | None = None, delay: int = 0) -> float:
        """How many of the tango's have passed."""
        if self.is_still:
            return 0
        if at_most is not None:
            return at_most * self.share(at_most * BEAT_US, delay)
        self._is_moving = True
        return max(0, self.elapsed - delay) / BEAT_US

    @property
    def again_at(self) -> int | None:
        return self._next if self._is_moving else None

    def moving(self, frame: Frame) -> Frame:
        return replace(frame, again_at=soonest(frame.again_at, self.again_at), moving_since=self.since)


def ease_out(share: float) -> float:
    return 1 - (1 - share) ** 2


def hop(share: float) -> float:
    """From 0 up to 1 and down again, as a thrown thing goes."""
    return 4 * share * (1 - share)


def scattered(start: Point, end: Point, share: float, number: int, reach: float, lift: float = 0) -> Point:
    """One of a flock, each of which swerves its own way."""
    x, y = between(start, end, share, lift)
    swerve = reach * hop(share) * (0.5 + number * 3 % 5 / 8)
    return x + swerve * math.cos(number * GOLDEN_ANGLE), y + swerve * math.sin(number * GOLDEN_ANGLE)
