"""The limits that aiohttp lacks: how many connections there are, and how long and how much each may take."""

import asyncio
import logging
import socket
from collections import Counter
from typing import cast

from aiohttp import web
from aiohttp.http_exceptions import LineTooLong

from pi_table.phone.answers import Denied
from pi_table.phone.limits import Limits

log = logging.getLogger(__name__)
END_OF_HEAD = b"\r\n\r\n"
SEND_BUFFER = 32_768  # what the kernel holds for a page that doesn't read


class Connections:
    """All that are open, oldest first. Calling it makes another."""

    def __init__(self, server: web.Server, limits: Limits) -> None:
        self.server, self.limits = server, limits
        self.open: list[Connection] = []
        self._route, server.request_handler = server.request_handler, self._answer

    def __call__(self) -> "Connection":
        return Connection(self)

    def add(self, newcomer: "Connection") -> None:
        self.open.append(newcomer)
        if len(self.open) > self.limits.connections:
            self._make_room()

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        """aiohttp answers `Expect` before any middleware, and fails on one that isn't text."""
        if request.headers.get("Expect", "100-continue").lower() != "100-continue":
            return Denied("bad_request", "Only 100-continue can be expected.").response()
        return await self._route(request)

    def _make_room(self) -> None:
        """A spare one goes, or else the oldest of the address with the most strangers, so none can keep guests out."""
        loser = next((connection for connection in self.open if connection.is_spare), None)
        if loser is None:
            strangers = [connection for connection in self.open if not connection.has_key]
            crowds = Counter(stranger.address for stranger in strangers)
            loser = max(strangers, key=lambda stranger: crowds[stranger.address])
            loser.refuse(Denied("too_many", f"The table takes {self.limits.connections} connections at a time."))
        loser.drop()


class Connection(web.RequestHandler):
    """One browser's socket."""

    def __init__(self, among: Connections) -> None:
        self._among, self._limits = among, among.limits
        super().__init__(
            among.server,
            loop=asyncio.get_running_loop(),
            access_log=None,  # type: ignore[arg-type]  # it would hold the key
            auto_decompress=False,
            max_line_size=self._limits.header,
            max_field_size=self._limits.header,
            max_headers=self._limits.headers,
        )
        self.has_key = False
        self._last = b""  # of a stranger's head so far
        self._held: bytes | None = None  # what has come after it
        self._received = 0  # since the last answer
        self._answering = self._refused = False
        self._deadlines: dict[str, asyncio.TimerHandle] = {}

    @property
    def is_spare(self) -> bool:
        """Kept open for a guest's next request, which their browser would simply make on another."""
        return self.has_key and not (self._answering or self._received)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._socket = cast(asyncio.Transport, transport)
        self.address: str = (transport.get_extra_info("peername") or ("",))[0]
        self._socket.set_write_buffer_limits(0)
        options = transport.get_extra_info("socket")
        options.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)
        if hasattr(socket, "TCP_USER_TIMEOUT"):  # or a phone that has left would keep its stream for 15 minutes
            options.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, round(self._limits.patience_s * 2000))
        self._wait_for("request")
        self._among.add(self)

    def connection_lost(self, exc: BaseException | None) -> None:
        super().connection_lost(exc)
        self._forget()

    def data_received(self, data: bytes) -> None:
        self._received += len(data)
        if self._received > self._limits.request:
            self.refuse(Denied("too_large", f"A request may have {self._limits.request} bytes."))
        if not self._refused:
            super().data_received(data if self.has_key else self._head_in(data))

    def _head_in(self, data: bytes) -> bytes:
        """The rest waits for the key: parsed, a stranger's tiny chunks or requests would take many times their size."""
        if self._held is not None:
            self._held += data
            return b""
        _, end, rest = (self._last + data).partition(END_OF_HEAD)
        self._last = (self._last + data)[-len(END_OF_HEAD) :]
        if end:
            self._held = rest
        return data[: len(data) - len(rest)]

    def admit(self) -> None:
        held, self._held, self.has_key = self._held, None, True
        if held and not self._refused:
            super().data_received(held)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._wait_for("reading")

    def resume_writing(self) -> None:
        super().resume_writing()
        self._stop_waiting_for("reading")

    def request_is_whole(self) -> None:
        if self._refused:
            raise Denied("too_slow", "The request has been refused already.")
        self._answering = True
        self._stop_waiting_for("request")

    async def finish_response(
        self, request: web.BaseRequest, resp: web.StreamResponse, start_time: float | None
    ) -> tuple[web.StreamResponse, bool]:
        if self._refused:
            return resp, False
        if not self.has_key:
            resp.force_close()
        self._answering, self._received = True, 0
        finished = await super().finish_response(request, resp, start_time)
        self._answering = False
        self._wait_for("request")
        return finished

    def handle_error(
        self, request: web.BaseRequest, status: int = 500, exc: BaseException | None = None, message: str | None = None
    ) -> web.StreamResponse:
        """aiohttp's own would log the bad request, key and all."""
        if isinstance(exc, LineTooLong) or "Too many headers" in (message or ""):
            limits = self._limits
            denied = Denied("too_large", f"A request may have {limits.headers} headers of {limits.header} bytes.")
        elif status < 500:
            denied = Denied("bad_request", "That is not HTTP/1.1. The address begins with http://, not https://.")
        else:
            log.error("A request for %s failed", request.path, exc_info=exc)
            denied = Denied("fault", "The server failed. Its log says why.")
        if request.writer.output_size:
            raise ConnectionError("Half of another answer has been sent")
        response = denied.response()
        response.force_close()
        return response

    def refuse(self, denied: Denied) -> None:
        """What still comes is thrown away until the deadline: closing now could lose the refusal on its way."""
        if self._answering:
            self.drop()
        elif not self._refused and not self._socket.is_closing():
            self._socket.write(denied.last_words())
            try:
                self._socket.write_eof()
            except OSError:
                self.drop()
        self._refused = True

    def drop(self) -> None:
        self._socket.abort()
        self._forget()

    def _forget(self) -> None:
        self._held = b""  # or it would stay until the garbage collector comes
        for what in list(self._deadlines):
            self._stop_waiting_for(what)
        if self in self._among.open:
            self._among.open.remove(self)

    def _wait_for(self, what: str) -> None:
        self._stop_waiting_for(what)
        if self.connected:
            self._deadlines[what] = asyncio.get_running_loop().call_later(self._limits.patience_s, self._give_up)

    def _stop_waiting_for(self, what: str) -> None:
        if deadline := self._deadlines.pop(what, None):
            deadline.cancel()

    def _give_up(self) -> None:
        if self._received:
            self.refuse(Denied("too_slow", f"A request must come within {self._limits.patience_s:g} s."))
        self.drop()
