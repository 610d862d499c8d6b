"""When the voice speaks, and when it is cut off."""

from msgspec.structs import replace

from pi_table.games.inputs import SECOND, soonest
from pi_table.table.table import Table
from pi_table.views.kit.frame import Frame, Speech

REPEAT_AFTER_US = 5 * SECOND  # from the last press


class Prompter:
    """Turns what a view would like said into what should be heard now. The table never waits for it."""

    def __init__(self) -> None:
        self._screen_since: int | None = None
        self._begun: Speech | None = None  # the latest on this screen, as the view gave it
        self._heard: Speech | None = None  # the same from when it really began, until it is cut off

    def prompt(self, frame: Frame, table: Table) -> Frame:
        wanted, screen, now = frame.speech, table.screen, table.now
        if screen.since != self._screen_since:
            self._screen_since, self._begun, self._heard = screen.since, None, None
        if heard := self._heard:
            is_pressed = table.pushed_at > heard.at and table.pushed_at >= heard.deaf_until
            is_in_the_way = screen.mid_round and wanted != self._begun
            self._heard = None if is_pressed or is_in_the_way else heard

        due = None
        if wanted and wanted != self._begun:
            due = wanted.at
        elif wanted and wanted.repeats and not self._heard:
            due = table.pushed_at + REPEAT_AFTER_US
        if wanted and due is not None and due <= now:
            self._begun, self._heard, due = wanted, replace(wanted, at=now, language=table.settings.language), None
        return replace(frame, speech=self._heard, again_at=soonest(frame.again_at, due))
