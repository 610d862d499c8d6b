"""A limit on how fast the lobby's picture and LEDs can change, however fast the buttons are hammered."""

from msgspec.structs import replace

from pi_table.games.inputs import MS, soonest
from pi_table.views.kit.frame import Frame

LEAST_GAP_US = 170 * MS  # under six changes a second, which is three flashes


class Pacer:
    """Holds a frame back if it comes too soon after the one before."""

    def __init__(self) -> None:
        self._shown: Frame | None = None
        self._free_at = 0

    def pace(self, frame: Frame, now: int, urgent: bool) -> Frame:
        """Lamps and sound always answer at once, and so does everything when it is `urgent`. A motion runs freely."""
        if self._shown and frame.moving_since is not None and frame.moving_since == self._shown.moving_since:
            self._shown = frame
            return frame
        if self._shown:
            held = replace(frame, scene=self._shown.scene, lights=replace(self._shown.lights, lamps=frame.lights.lamps))
            if held == frame:
                return frame
            if now < self._free_at and not urgent:
                return replace(held, again_at=soonest(frame.again_at, self._free_at))
        self._shown, self._free_at = frame, now + LEAST_GAP_US
        return frame
