"""The table as it stands, changes to it, and its health."""

import asyncio
from contextlib import suppress

import msgspec
from aiohttp import web

from pi_table.phone import wire
from pi_table.phone.access import Access
from pi_table.phone.answers import BY_THE_TABLE, Denied, as_download, as_json
from pi_table.phone.limits import Allowance, Limits
from pi_table.phone.link import TOPICS, Link
from pi_table.storage import files
from pi_table.table.requests import Change

EVENT = b"event: %b\ndata: %b\n\n"
HEARTBEAT = b":\n\n"  # by which each end finds out that the other has gone
_decode_change = msgspec.json.Decoder(Change).decode


class Api:
    """The handlers that need the daemon."""

    def __init__(self, link: Link, access: Access, limits: Limits) -> None:
        self._link, self._access, self._limits = link, access, limits
        self._work = Allowance(limits.work)
        self._streams = 0

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get(f"/api/{{topic:{'|'.join(TOPICS)}}}", self.topic),
            web.get("/api/events", self.events, allow_head=False),
            web.post("/api/do", self.do),
            web.get("/api/health", self.health),
        ]

    async def topic(self, request: web.Request) -> web.Response:
        self._link.require()
        return web.Response(body=self._link.topics[request.match_info["topic"]], content_type="application/json")

    async def events(self, request: web.Request) -> web.StreamResponse:
        if self._streams >= self._limits.streams:
            raise Denied("too_many", f"The table takes {self._limits.streams} open pages at a time.")
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        self._streams += 1
        try:
            with suppress(ConnectionError):
                await response.prepare(request)
                await self._stream(request, response)
        finally:
            self._streams -= 1
        return response

    async def _stream(self, request: web.Request, response: web.StreamResponse) -> None:
        """Each page goes at its own pace, and skips to the latest if it falls behind. It ends with its key."""
        sent: dict[str, bytes] = {}
        await response.write(b"retry: 1000\n\n")
        while self._access.key_of(request):
            changed = self._link.changed
            latest = self._link.topics | {"link": msgspec.json.encode({"up": self._link.up})}
            news = [EVENT % (name.encode(), data) for name, data in latest.items() if sent.get(name) != data]
            await response.write(b"".join(news) or HEARTBEAT)
            sent = latest
            with suppress(TimeoutError):
                async with asyncio.timeout(self._limits.heartbeat_s):
                    await changed.wait()

    async def do(self, request: web.Request) -> web.Response:
        # Another site's form can't send this type, and its scripts may not without asking first.
        if request.content_type != "application/json":
            raise Denied("not_json", "Send the change as application/json.")
        self.pace(request)
        try:
            change: Change = _decode_change(await request.read())
            msgspec.msgpack.encode(change)  # which takes no number beyond 64 bits
        except OverflowError:
            raise Denied("malformed", "A number is far too large.", BY_THE_TABLE) from None
        except (ValueError, RecursionError) as error:
            raise Denied("malformed", str(error), BY_THE_TABLE) from None
        return as_json(await self._link.ask(lambda number: wire.Request(number, change), self._limits.answer_s))

    async def health(self, request: web.Request) -> web.Response:
        self.pace(request)
        findings = await self._link.ask(wire.Examine, self._limits.findings_s)
        assert isinstance(findings, wire.Findings)
        response = as_json(findings.report)
        if request.query.get("download") == "1":
            response.body = files.as_json(findings.report)
            response.headers.update(as_download("pi-table-health.json"))
        return response

    def pace(self, request: web.Request) -> None:
        if not self._work.take(request.remote):
            raise Denied("too_fast", "The table needs a moment between these. Try again.")
