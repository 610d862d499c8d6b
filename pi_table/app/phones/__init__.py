"""The daemon's end of the way to the phones. It is all done in the loop, and none of it waits for the server."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pi_table.app.config.sections import PhoneConfig
from pi_table.app.inbox import Inbox
from pi_table.app.phones.listener import Socket
from pi_table.app.phones.starter import Starter
from pi_table.table.equipment import PageServed
from pi_table.table.flow.play import PlayScreen
from pi_table.table.messages import Effect, Input, PageSwitched
from pi_table.table.settings.preferences import Preferences
from pi_table.table.table import Table
from pi_table.views.kit.frame import Frame

if TYPE_CHECKING:
    from pi_table.app.phones.servers import Servers

log = logging.getLogger(__name__)


class Phones:
    """A source of the changes that phones ask for, and a presenter and subscriber that keeps their server informed."""

    def __init__(
        self,
        table: Table,
        inbox: Inbox,
        config: PhoneConfig,
        state: Path,
        examine: Callable[[], dict[str, Any]],
    ) -> None:
        self._table, self._inbox, self._config = table, inbox, config
        self._state, self._examine = state, examine
        self._listener = Socket(state)
        self._starter = Starter(self._listener.folder)
        self._servers: Servers | None = None
        if table.settings.wants_page:
            self._switch(on=True)

    def descriptors(self) -> list[int]:
        return self._listener.descriptors() + (self._servers.descriptors() if self._servers else [])

    def read(self) -> list[Input]:
        if connection := self._listener.accept():
            self._begin().add(connection)
        return self._servers.read() if self._servers else []

    def present(self, frame: Frame, preferences: Preferences, awake: bool) -> None:
        if self._servers:
            self._servers.inform()

    def on_effect(self, effect: Effect) -> None:
        if isinstance(effect, PageSwitched):
            self._switch(effect.on)
        if self._servers or isinstance(self._table.screen, PlayScreen):
            self._begin().on_effect(effect)

    def close(self) -> None:
        if self._servers:
            self._servers.close()
        self._starter.stop()
        self._listener.close()

    def _begin(self) -> "Servers":
        """At the first connection, or else as the first game comes up, so never in mid-round."""
        if not self._servers:
            from pi_table.app.phones.servers import Servers

            self._servers = Servers(self._table, self._inbox, self._config, self._state, self._examine)
        return self._servers

    def _switch(self, on: bool) -> None:
        if on and self._listener.trouble:
            log.warning("There can be no page for phones. %s", self._listener.trouble)
            self._inbox.post(PageServed(trouble="no_socket"))
        elif on:
            self._starter.start()
        else:
            self._starter.stop()
