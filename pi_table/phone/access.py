"""Who gets in: whoever has the key, from the table's own page, and not too often."""

import asyncio
import logging
import secrets
from ipaddress import ip_address

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from pi_table.phone import assets
from pi_table.phone.answers import Denied
from pi_table.phone.limits import Allowance, Limits

log = logging.getLogger(__name__)
KEY_BYTES = 12  # 16 letters, so that any IPv4 address fits a QR code of version 3
COOKIE_S = 30 * 24 * 3600
HOME_DOMAINS = (".local", ".lan", ".home", ".home.arpa", ".internal", ".localdomain", ".localhost")


class Access:
    """Every request passes here first."""

    def __init__(self, limits: Limits) -> None:
        self.key = secrets.token_urlsafe(KEY_BYTES)
        self.host = ""  # the name that the server was told to listen on
        self._limits = limits
        self._guests, self._strangers = Allowance(limits.guests), Allowance(limits.strangers)

    @web.middleware
    async def guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        has_key = self._has_key(request)
        try:
            return await self._let_in(request, handler) if has_key else self._turn_away(request)
        except Denied as denied:
            return denied.response()
        except web.HTTPNotFound:
            return Denied("not_found", "There is nothing at this address.").response()
        except web.HTTPMethodNotAllowed as error:
            response = Denied("wrong_method", f"This address takes {error.headers['Allow']}.").response()
            response.headers["Allow"] = error.headers["Allow"]
            return response
        except Exception:
            log.exception("A request for %s failed", request.path)
            if request.writer.output_size:  # half of another answer has been sent, so aiohttp must hang up
                raise
            return Denied("fault", "The server failed. Its log says why.").response()

    def _has_key(self, request: web.Request) -> bool:
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        shown = token if scheme.lower() == "bearer" else request.cookies.get(_cookie(request), "")
        return secrets.compare_digest(request.query.get("key", shown).encode(errors="replace"), self.key.encode())

    def _turn_away(self, request: web.Request) -> web.Response:
        # Strangers have an allowance of their own, so that they can't use up a guest's at the same address.
        if not self._strangers.take(request.remote):
            if request.can_read_body and request.transport:
                request.transport.abort()  # or aiohttp would keep the request in memory while it waits for the body
            raise Denied("too_fast", "Too many requests without the key. Wait a moment.")
        if _is_front_page(request):
            return assets.locked()
        raise Denied("key", "This needs the key. Scan the code on the table's display.")

    async def _let_in(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        self._check_site(request)
        if not self._guests.take(request.remote):
            raise Denied("too_fast", "Too many requests. Wait a moment.")
        try:
            async with asyncio.timeout(self._limits.patience_s):
                await request.read()
        except TimeoutError:
            raise Denied("too_slow", f"A body must come within {self._limits.patience_s:g} s.") from None
        except web.HTTPRequestEntityTooLarge:
            raise Denied("too_large", f"A body may have {self._limits.body} bytes.") from None
        except (web.RequestPayloadError, HttpProcessingError, ConnectionError):
            raise Denied("bad_request", "The body is broken.") from None
        if _is_front_page(request) and "key" in request.query:
            return self._welcome(request)
        return await handler(request)

    def _check_site(self, request: web.Request) -> None:
        if not self._is_our_name(request.host):
            raise Denied("other_site", "The table doesn't go by that name. Use the address on its display.")
        ours = f"http://{request.host}"
        # A camera app or a chat may lead to the front page, which does nothing by being opened.
        may_be_led_here = _is_front_page(request) and request.headers.get("Sec-Fetch-Dest") == "document"
        is_from_here = request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
        if request.headers.get("Origin", ours) != ours or not (is_from_here or may_be_led_here):
            raise Denied("other_site", "Only the table's own page may ask this.")

    def _is_our_name(self, authority: str) -> bool:
        """Anybody can point a name on the internet at the table, and so pass for its own page."""
        name = authority[1:].partition("]")[0] if authority.startswith("[") else authority.partition(":")[0]
        name = name.lower().removesuffix(".")
        try:
            ip_address(name)
        except ValueError:
            return "." not in name or name.endswith(HOME_DOMAINS) or name == self.host.lower()
        return True

    def _welcome(self, request: web.Request) -> web.Response:
        """Leads on at once, which takes the key out of the address bar and of any Referer."""
        response = web.Response(status=303, headers={"Location": "/"})
        # Strict would hold the cookie back when another app opens the link.
        response.set_cookie(_cookie(request), self.key, max_age=COOKIE_S, httponly=True, samesite="Lax")
        return response


def _is_front_page(request: web.Request) -> bool:
    return request.path == "/" and request.method in ("GET", "HEAD")


def _cookie(request: web.Request) -> str:
    """A browser shares cookies between ports, and two tables may share a computer."""
    return f"pi-table-{request.get_extra_info('sockname', ('', 0))[1]}"
