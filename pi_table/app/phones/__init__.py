"""The daemon's end of the way to the phones. It is all done in the loop, and none of it waits for the server."""

import logging
import socket
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from pi_table.app.config import LoadedConfig
from pi_table.app.inbox import Inbox
from pi_table.app.phones.keys import Keyring, PageSecrets
from pi_table.app.phones.listener import Socket
from pi_table.app.phones.starter import Starter
from pi_table.phone import BACKUP_SOCKET, SOCKET
from pi_table.storage.store import Store
from pi_table.table.equipment import Network, PageServed
from pi_table.table.flow.play import PlayScreen
from pi_table.table.messages import Effect, EveningEnded, Input, PageSwitched, ScreenChanged, WifiWanted
from pi_table.table.settings.preferences import Preferences
from pi_table.table.table import Table
from pi_table.views.kit.frame import Frame

if TYPE_CHECKING:
    from pi_table.app.phones.restorer import Restorer
    from pi_table.app.phones.servers import Servers

log = logging.getLogger(__name__)


class Phones:
    """A source of the changes that phones ask for, and a presenter and subscriber that keeps their server informed."""

    def __init__(
        self,
        table: Table,
        inbox: Inbox,
        loaded: LoadedConfig,
        store: Store,
        save_now: Callable[[], None],
        examine: Callable[[], dict[str, Any]],
    ) -> None:
        self._table, self._inbox, self._loaded, self._store = table, inbox, loaded, store
        self._save_now, self._examine = save_now, examine
        self._listener, self._backups = Socket(store.folder, SOCKET), Socket(store.folder, BACKUP_SOCKET)
        self._starter = Starter(self._listener.folder)
        self._keys = Keyring(store)
        if self._keys.are_of_another_boot and not table.evening.may_be_old:  # so nobody will be asked
            self._keys.drop_found()
        self._servers: Servers | None = None
        self._restorer: Restorer | None = None
        self._served = PageServed()
        self._network: Network | None = None  # as systemd has been asked for it
        if table.settings.wants_page:
            self._switch_on()

    def descriptors(self) -> list[int]:
        listening = self._listener.descriptors() + self._backups.descriptors()
        return listening + (self._servers.descriptors() if self._servers else [])

    def read(self) -> list[Input]:
        """A backup comes first, so that whatever else is asked for is done to the restored table."""
        if connection := self._listener.accept():
            self._begin().add(connection)
        if sender := self._backups.accept():
            self._restore(sender)
        arrived = self._restorer.read() if self._restorer else []
        if arrived:  # whoever has restored a backup is here tonight, whatever evening that is of
            self._keys.trust_found()
        return [*arrived, *self._servers.read(), *self._news(self._servers.served)] if self._servers else arrived

    def present(self, frame: Frame, preferences: Preferences, awake: bool) -> None:
        keys, before = self._keys, self._keys.secrets
        if keys.are_overdue:
            keys.drop_found()
        if self._servers and self._servers.need_a_key:
            keys.ensure()
        self._follow(before)
        if self._servers:
            self._servers.inform(keys.secrets.keys)

    def on_effect(self, effect: Effect) -> None:
        keys, before = self._keys, self._keys.secrets
        match effect:
            case PageSwitched(on=True):
                self._switch_on()
            case PageSwitched(on=False):
                keys.drop_all()
                self._starter.stop()
            case EveningEnded(while_off=True):
                keys.drop_found()
            case EveningEnded():
                keys.drop_all()
            case ScreenChanged("phone") if self._table.evening.may_be_old:
                keys.renew()
            case WifiWanted():
                keys.make_network()
        self._follow(before)
        if self._servers or isinstance(self._table.screen, PlayScreen):
            self._begin().on_effect(effect)

    def close(self) -> None:
        if self._servers:
            self._servers.close()
        self._starter.stop()
        self._listener.close()
        self._backups.close()

    def _begin(self) -> "Servers":
        """At the first connection, or else as the first game comes up, so never in mid-round."""
        if not self._servers:
            from pi_table.app.phones.servers import Servers

            config = self._loaded.config.phone
            self._servers = Servers(self._table, self._inbox, config, self._store, self._save_now, self._examine)
        return self._servers

    def _restore(self, sender: socket.socket) -> None:
        from pi_table.app.phones.restorer import Restorer

        self._restorer = self._restorer or Restorer(self._table, self._inbox, self._loaded, self._store, self._save_now)
        self._restorer.take(sender)

    def _switch_on(self) -> None:
        if self._listener.trouble:
            log.warning("There can be no page for phones. %s", self._listener.trouble)
            self._inbox.post(PageServed(trouble="no_socket"))
        else:
            self._starter.start()
            self._follow_network()

    def _follow(self, before: PageSecrets) -> None:
        if self._keys.secrets is not before:  # they are replaced only when they change
            self._save_now()
            self._follow_network()
            self._inbox.wake()

    def _follow_network(self) -> None:
        if self._starter.is_a_unit and self._keys.secrets.network != self._network:
            self._network = self._keys.secrets.network
            self._starter.want_wifi(self._network)

    def _news(self, served: PageServed) -> list[PageServed]:
        served = replace(served, wifi=served.wifi if self._starter.is_a_unit else "absent", network=self._network)
        was, self._served = self._served, served
        return [served] if served != was else []
