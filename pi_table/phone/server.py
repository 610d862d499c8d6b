"""The server's life: find the daemon, open the port, say where the page is, and end when it is switched off."""

import asyncio
import errno
import gc
import logging
import signal
import socket
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path

import msgspec
from aiohttp import web

from pi_table.devices.systemd import Notifier
from pi_table.phone import PORT, address, assets, wire
from pi_table.phone.access import Access
from pi_table.phone.answers import add_headers
from pi_table.phone.api import Api
from pi_table.phone.backup_api import BackupApi
from pi_table.phone.connections import serving
from pi_table.phone.history_api import HistoryApi
from pi_table.phone.limits import Limits
from pi_table.phone.link import Link
from pi_table.table.equipment import WifiState

log = logging.getLogger(__name__)
EVERY_ADDRESS = "0.0.0.0"
GREETING_S = 3  # how long a server that is run by hand waits for the daemon's host and port
REVIEW_S = 2  # between looks at the network, and between tries for a port
WIFI_UNIT = Path("/etc/systemd/system/pi-table-wifi.path")
WIFI_STATE = Path("/run/pi-table-wifi/state")


class CantListen(OSError):
    """The message names the cause and the mend, and `serving` is what the display is told."""

    def __init__(self, host: str, port: int, error: Exception) -> None:
        number, cause = getattr(error, "errno", None), getattr(error, "strerror", None) or error
        if number == errno.EADDRINUSE:
            text = f"Port {port} is taken, perhaps by the page itself. Choose another with --port, or in [phone]."
        elif number == errno.EACCES:
            text = f"This user may not open port {port}. Choose one from 1024 up with --port, or in [phone]."
        else:
            text = f'"{host}" is not an address of this machine ({cause}). For all of them, give {EVERY_ADDRESS}.'
        super().__init__(text)
        is_the_port = number in (errno.EADDRINUSE, errno.EACCES)
        self.serving = wire.Serving(trouble="port_taken" if is_the_port else "no_network")


class Server:
    """With `follow` it is the daemon's: it serves only while that runs and wants it, and waits for its port."""

    def __init__(
        self, folders: Sequence[Path], show: Callable[[str], None], follow: bool = False, limits: Limits | None = None
    ) -> None:
        self._show, self._follow, self._limits = show, follow, limits or Limits()
        self._access = Access(self._limits)
        self._link = Link(folders, self._access.take_keys)

    async def run(self, host: str | None, port: int | None) -> None:
        jobs = self._link.keep(outlive_daemon=not self._follow), self._serve(host, port), _reassure_systemd()
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                task.result()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _serve(self, host: str | None, port: int | None) -> None:
        link = self._link
        with suppress(TimeoutError):
            async with asyncio.timeout(None if self._follow else GREETING_S):
                await link.until(lambda: link.up or (link.missed and not self._follow))
        hello = link.hello or wire.Hello("", EVERY_ADDRESS, PORT, wanted=True)
        if self._follow and not hello.wanted:
            return
        self._access.host = hello.host if host is None else host
        with await self._open(self._access.host, hello.port if port is None else port) as listener:
            async with self._answering(listener):
                await self._advertise(*listener.getsockname()[:2])

    async def _open(self, host: str, port: int) -> socket.socket:
        said = None
        while True:
            try:
                return await asyncio.to_thread(_listen, host, port)
            except CantListen as error:
                if not self._follow:
                    raise
                self._link.tell(error.serving)
                if str(error) != said:
                    said = str(error)
                    log.warning("%s", said)
            await asyncio.sleep(REVIEW_S)

    @asynccontextmanager
    async def _answering(self, listener: socket.socket) -> AsyncIterator[None]:
        app = web.Application(middlewares=[self._access.guard], client_max_size=self._limits.body)
        api = Api(self._link, self._access, self._limits)
        past = HistoryApi(self._link, api.pace)
        backups = BackupApi(self._link, self._limits, api.pace)
        app.add_routes([*assets.routes, *api.routes(), *past.routes(), *backups.routes()])
        app.on_response_prepare.append(add_headers)
        async with serving(app, listener, self._limits):
            with closing(past):
                past.warm()
                yield

    async def _advertise(self, bound: str, port: int) -> None:
        """For ever, since Wi-Fi comes some time after boot, and its address can change."""
        shown = None
        while True:
            host, key, wifi = address.reachable_at(bound), self._access.key, _own_wifi()
            url = f"http://{host or '127.0.0.1'}:{port}/?key={key}"
            self._link.tell(wire.Serving(url, wifi=wifi) if host else wire.Serving(trouble="no_network", wifi=wifi))
            if url != shown:
                shown = url
                self._show(url)
                if not host:
                    log.warning("This machine is on no network yet, so no phone can reach the page.")
                if not self._link.up:
                    log.warning("No table answers yet. The page will show it when it does.")
            with suppress(TimeoutError):
                async with asyncio.timeout(REVIEW_S):
                    await self._until_replaced(key)

    async def _until_replaced(self, key: str) -> None:
        await self._link.until(lambda: self._access.has_another_than(key))


def _own_wifi() -> WifiState:
    """As its unit last wrote it."""
    with suppress(OSError, ValueError):
        state: WifiState = msgspec.convert(WIFI_STATE.read_text().strip(), WifiState)
        return state
    return "off" if WIFI_UNIT.exists() else "absent"


def _listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host or EVERY_ADDRESS, port, type=socket.SOCK_STREAM)
        family, _, _, _, place = min(found, key=lambda each: each[0] != socket.AF_INET)
        return socket.create_server(place, family=family, dualstack_ipv6=place[0] == "::")
    except (OSError, ValueError) as error:
        raise CantListen(host, port, error) from None


async def _reassure_systemd() -> None:
    systemd = Notifier()
    systemd.ready()
    while systemd.watchdog_us:
        systemd.alive()
        await asyncio.sleep(systemd.watchdog_us / 4e6)
    await asyncio.Future()


def serve(server: Server, host: str | None, port: int | None) -> None:
    """Until the page is switched off, or a signal comes."""

    async def until_signalled() -> None:
        running = asyncio.create_task(server.run(host, port))
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, running.cancel)
        with suppress(asyncio.CancelledError):
            await running

    # A request that is broken off stays in a reference cycle, large but of few objects, so Python must look often.
    gc.freeze()
    gc.set_threshold(700, 1, 1)
    asyncio.run(until_signalled())
