"""The servers that are connected: what they ask for, and what they are told."""

import socket
from collections.abc import Callable
from itertools import count
from pathlib import Path
from threading import Thread
from typing import Any, assert_never

from pi_table.app.config.sections import PhoneConfig
from pi_table.app.inbox import Inbox
from pi_table.app.phones.connection import Connection
from pi_table.app.phones.topics import Topics
from pi_table.phone import wire
from pi_table.table.equipment import PageServed
from pi_table.table.messages import Answered, Asked, Effect, Input, PageSwitched
from pi_table.table.table import Table

MOST_LINES = 4
MOST_PATIENTS = 20


class Servers:
    """It follows a game even while none is connected, so that a late one is told the latest verdict."""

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
        self._topics = Topics(table)
        self._lines: list[Connection] = []
        self._served = PageServed()
        self._tickets = count()
        self._owed: dict[int, tuple[Connection, int]] = {}  # by ticket: who asked, and under what id
        self._doctor: Thread | None = None
        self._findings: dict[str, Any] | None = None
        self._patients: list[tuple[Connection, int]] = []

    def descriptors(self) -> list[int]:
        return [line.descriptor for line in self._lines]

    def add(self, connection: socket.socket) -> None:
        if len(self._lines) >= MOST_LINES:
            connection.close()
        else:
            config, wanted = self._config, self._table.settings.wants_page
            hello = wire.Hello(str(self._state.absolute()), config.host, config.port, wanted)
            self._lines.append(Connection(connection, hello))

    def read(self) -> list[Input]:
        arrived = [each for line in self._lines for message in line.receive() for each in self._take(message, line)]
        self._lines = [line for line in self._lines if line.is_open]
        served = max((line.served for line in self._lines), key=lambda each: bool(each.url), default=PageServed())
        if served != self._served:
            self._served = served
            arrived.append(served)
        return arrived

    def inform(self) -> None:
        self._report_findings()
        for line in self._lines:
            line.flush(self._topics.encoded)
        self._inbox.wake_when_writable([line.descriptor for line in self._lines if line.is_behind])

    def on_effect(self, effect: Effect) -> None:
        if self._topics.note(effect) and self._lines:
            self._inbox.wake()
        if isinstance(effect, PageSwitched) and not effect.on:
            for line in self._lines:
                line.send(wire.SwitchedOff())
            self._inbox.wake()
        if isinstance(effect, Answered) and effect.ticket in self._owed:
            line, id = self._owed.pop(effect.ticket)
            done = wire.Done(id, effect.when, effect.player)
            line.send(wire.Refusal(id, effect.refusal, effect.detail) if effect.refusal else done)
            self._inbox.wake()

    def close(self) -> None:
        for line in self._lines:
            line.close()

    def _take(self, message: wire.ToDaemon, line: Connection) -> list[Input]:
        match message:
            case wire.Serving(url, trouble):
                line.served = PageServed(url, trouble)
            case wire.Examine(id):
                self._see_doctor(line, id)
            case wire.Request(id, change):
                self._owed[ticket := next(self._tickets)] = line, id
                return [Asked(ticket, change)]
            case _:
                assert_never(message)
        return []

    def _see_doctor(self, line: Connection, id: int) -> None:
        """On a thread, since it looks at devices. Not in mid-round, since that would share the time with a card."""

        def examine() -> None:
            try:
                self._findings = self._examine()
            finally:
                self._doctor = None
                self._inbox.wake()

        if self._table.screen.mid_round or len(self._patients) >= MOST_PATIENTS:
            line.send(wire.Refusal(id, "busy"))
            return
        self._patients.append((line, id))
        if not self._doctor:
            self._doctor = doctor = Thread(target=examine, name="doctor", daemon=True)
            doctor.start()

    def _report_findings(self) -> None:
        if self._patients and not self._doctor:
            findings, self._findings = self._findings, None
            for line, id in self._patients:
                line.send(wire.Findings(id, findings) if findings else wire.Refusal(id, "busy"))
            self._patients.clear()
