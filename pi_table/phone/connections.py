"""Serving within limits: how many connections there are, and how long and how much each may take."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

from aiohttp import web
from aiohttp.typedefs import Handler

from pi_table.phone.backup_api import is_upload
from pi_table.phone.limits import Limits

INCOMING = 4096  # bytes that wait in the kernel, and again in aiohttp. Parsed, they can take thirty times as much
OUTGOING = 16_384
SHUTDOWN_S = 0.1  # an event stream never ends by itself

# aiohttp would log a bad request, key and all. The middleware logs the server's own faults.
_unheard = logging.Logger("aiohttp")
_unheard.disabled = True


@asynccontextmanager
async def serving(app: web.Application, listener: socket.socket, limits: Limits) -> AsyncIterator[None]:
    _limit_sockets(listener, limits)
    crowd = _Crowd(limits.connections)
    app.middlewares.extend([_hear_no_more, crowd.keep_while_answering])
    app.on_response_prepare.append(_close_after)
    runner = web.AppRunner(
        app,
        access_log=None,  # it would hold the key
        logger=_unheard,
        auto_decompress=False,
        handler_cancellation=True,
        keepalive_timeout=limits.patience_s,  # for the request's headers
        max_line_size=limits.header,
        max_field_size=limits.header,
        max_headers=limits.headers,
        read_bufsize=INCOMING,
        shutdown_timeout=SHUTDOWN_S,
    )
    await runner.setup()
    loop, server = asyncio.get_running_loop(), runner.server
    assert server

    def connect() -> web.RequestHandler:
        loop.call_later(0, crowd.thin, server)  # by when the newcomer is among them
        return server()

    try:
        with closing(await loop.create_server(connect, sock=listener)):
            yield
    finally:
        await runner.cleanup()


def _limit_sockets(listener: socket.socket, limits: Limits) -> None:
    """Each connection inherits these."""
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, INCOMING)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, OUTGOING)
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # or a phone that has left, or doesn't read, would keep its stream
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, round(limits.unread_s * 1000))


@web.middleware
async def _hear_no_more(request: web.Request, handler: Handler) -> web.StreamResponse:
    """A connection has one request, which has been read by now. aiohttp would keep 32 more in memory behind it."""
    if is_upload(request):
        request.content.on_eof(request.protocol.close)
    else:
        request.protocol.close()
    return await handler(request)


async def _close_after(request: web.Request, response: web.StreamResponse) -> None:
    """After a refusal too, which has come to no handler."""
    request.protocol.close()
    response.headers["Connection"] = "close"


class _Crowd:
    """aiohttp has no limit on connections. The oldest idle one goes, so that silent strangers keep no guest out."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._answering: set[asyncio.Transport | None] = set()

    @web.middleware
    async def keep_while_answering(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        self._answering.add(transport := request.transport)
        try:
            return await handler(request)
        finally:
            self._answering.discard(transport)

    def thin(self, server: web.Server) -> None:
        transports = [each.transport for each in server.connections if each.transport]
        still_open = [transport for transport in transports if not transport.is_closing()]
        idle = [transport for transport in still_open if transport not in self._answering]
        for transport in idle[: max(0, len(still_open) - self._most)]:
            transport.abort()
