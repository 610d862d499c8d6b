"""The one loop: edges in, the table's time on, effects out, a frame, and sleep until there is more to do."""

import logging
from collections import deque
from collections.abc import Callable, Collection
from typing import Protocol

from pi_table.devices.pins import Panel
from pi_table.games.inputs import SECOND, Button, Line
from pi_table.games.protocol import Event
from pi_table.storage.store import Store
from pi_table.table import record
from pi_table.table.evening import Began, Effect
from pi_table.table.preferences import Preferences
from pi_table.table.scores import Scores
from pi_table.table.screens import Asleep, Play
from pi_table.table.table import Table
from pi_table.views import compose
from pi_table.views.frame import Frame
from pi_table.views.pacing import Pacer

REPEAT_WARNING_US = 600 * SECOND  # a bad line would fill the log otherwise
log = logging.getLogger(__name__)


class Presenter(Protocol):
    def present(self, frame: Frame, preferences: Preferences, awake: bool) -> None: ...


class Loop:
    def __init__(self, table: Table, panel: Panel, outputs: Presenter, store: Store, clock: Callable[[], int]) -> None:
        self.table = table
        self.shown = deque[tuple[int, int]]()  # reveals and their times, from the display's thread
        self.unsaved = False
        self.power_off = False
        self._panel = panel
        self._outputs = outputs
        self._store = store
        self._clock = clock
        self._pacer = Pacer()
        self._screen_name = ""
        self._warned_at: dict[tuple[Button, str], int] = {}

    def turn(self, warnings: Collection[str] = ()) -> int | None:
        """Returns when it next has work, if no edge comes first."""
        table, now = self.table, self._clock()  # read first: every edge before it is then among those read
        self._read_edges(now)
        while self.shown:
            table.shown(*self.shown.popleft())
        table.advance(now)

        frame = self._pacer.pace(compose.frame(table, warnings), table.now, urgent=isinstance(table.screen, Play))
        awake = not isinstance(table.screen, Asleep)
        self._panel.light(frame.lights.lamps)
        self._outputs.present(frame, table.evening.preferences, awake)
        for effect in table.evening.effects:
            self._carry_out(effect)
        table.evening.effects.clear()

        if self._screen_name != table.screen.name:
            self._screen_name = table.screen.name
            self._panel.backlight(awake)
            log.info("screen: %s", self._screen_name)
        for button, fault in table.faults.items():
            self._warn(button, f"is {fault}, and is ignored meanwhile. Check its switch and lead.", now)
        return table.wake_at(frame.again_at)

    def _read_edges(self, now: int) -> None:
        edges = self._panel.read()
        for edge in edges:
            self.table.edge(*edge)
        if overflowed := {edge.button for edge in edges if edge.after_loss}:
            levels = self._panel.levels()
            for button in overflowed:
                self._warn(button, "lost edges, because its queue overflowed.", now)
                if levels[button] != self.table.contacts[button].closed:
                    self.table.edge(button, now, levels[button])

    def _carry_out(self, effect: Effect) -> None:
        match effect:
            case Event():
                if log.isEnabledFor(logging.DEBUG):
                    log.debug("event: %s", record.encode(effect).decode().strip())
                return
            case Began():
                self._store.begin(effect.header)
            case Line():
                self._store.append(effect)
            case Preferences():
                self._store.keep("choices", effect)
            case Scores():
                self._store.keep("scores", effect)
            case _:
                self.power_off = True
        self.unsaved = True

    def _warn(self, button: Button, what: str, now: int) -> None:
        if now - self._warned_at.get((button, what), now - REPEAT_WARNING_US) >= REPEAT_WARNING_US:
            self._warned_at[button, what] = now
            log.warning("The button %s %s", button, what)
