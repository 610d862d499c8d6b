"""A backup from a phone. A thread unpacks it and tries it out, and only then does the loop put it in place."""

import logging
import os
import socket
from collections.abc import Callable
from contextlib import closing, suppress
from random import Random
from threading import Thread

from msgspec.structs import replace

from pi_table.app import assemble
from pi_table.app.config import LoadedConfig
from pi_table.app.inbox import Inbox
from pi_table.app.phones.connection import encode
from pi_table.games.inputs import Button
from pi_table.phone import wire
from pi_table.storage import backup, restoring
from pi_table.storage.backup import Unusable
from pi_table.storage.store import Store
from pi_table.table.messages import Input, Restored
from pi_table.table.table import Table

PATIENCE_S = 60  # for the next bytes
log = logging.getLogger(__name__)


class Restorer:
    """One at a time, and never while a game is under way."""

    def __init__(
        self, table: Table, inbox: Inbox, loaded: LoadedConfig, store: Store, save: Callable[[], None]
    ) -> None:
        self._table, self._inbox, self._loaded, self._store, self._save = table, inbox, loaded, store, save
        self._sender: socket.socket | None = None
        self._outcome: wire.Done | wire.Refusal | None = None

    def take(self, sender: socket.socket) -> None:
        if self._sender or self._table.dealer.under_way:
            _answer(sender, wire.Refusal(0, "busy" if self._sender else "game_under_way"))
            return
        self._sender = sender
        Thread(target=self._receive, args=(sender,), name="backup", daemon=True).start()

    def read(self) -> list[Input]:
        if not (self._sender and self._outcome):
            return []
        restored: list[Input] = []
        outcome = self._outcome
        if isinstance(outcome, wire.Done):
            try:
                restored.append(self._put_in_place())
            except Unusable as unusable:
                outcome = wire.Refusal(0, unusable.reason, unusable.detail)
        _answer(self._sender, outcome)
        self._sender = self._outcome = None
        return restored

    def _receive(self, sender: socket.socket) -> None:
        outcome: wire.Done | wire.Refusal = wire.Done(0)
        try:
            self._prepare(sender)
        except Unusable as unusable:
            outcome = wire.Refusal(0, unusable.reason, unusable.detail)
        except Exception:
            log.exception("No table can start from this backup.")
            outcome = wire.Refusal(0, "damaged_backup", "Its files don't fit together.")
        if isinstance(outcome, wire.Refusal):
            restoring.drop(self._store.folder)
        self._outcome = outcome
        self._inbox.wake()

    def _prepare(self, sender: socket.socket) -> None:
        try:
            sender.settimeout(PATIENCE_S)
            with sender.makefile("rb") as packed:
                backup.unpack(packed, folder := restoring.make_room(self._store.folder))
            self._try_out(Store(folder))
            os.sync()
        except (TimeoutError, ConnectionError):
            raise Unusable("damaged_backup", "It stopped coming.") from None
        except OSError as error:
            raise Unusable("no_room", f"It can't be written: {error.strerror}.") from None

    def _try_out(self, trial: Store) -> None:
        """A table must start from it. The page stays on, and so do the USB buttons that have been learned here."""
        table = assemble.build_table(self._loaded, trial, dict.fromkeys(Button, False), 0, Random())
        if damaged := [path.name for path in trial.damaged if path.parent == trial.folder]:
            raise Unusable("damaged_backup", f"{damaged[0]} in it is damaged, or from a newer pi-table.")
        trial.keep(replace(table.settings.preferences, phone=self._table.settings.preferences.phone))
        if (keymap := self._table.controllers.keymap).learned:
            trial.keep(keymap)
        trial.flush()

    def _put_in_place(self) -> Restored:
        try:
            if self._table.dealer.under_way:
                raise Unusable("game_under_way", "A game has begun meanwhile.")
            self._store.restore()
        except OSError as error:
            if (self._store.folder / restoring.RESTORING).exists():
                raise  # the table must not go on with half of each. The next start finishes it
            raise Unusable("no_room", f"It can't be written: {error.strerror}.") from None
        finally:
            restoring.drop(self._store.folder)
        log.info("A backup has been restored.")
        restored = Restored(*assemble.read_state(self._loaded, self._store))
        self._save()
        return restored


def _answer(sender: socket.socket, outcome: wire.Done | wire.Refusal) -> None:
    with closing(sender), suppress(OSError):
        sender.send(encode(outcome))
