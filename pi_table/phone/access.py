"""Who gets in: whoever has the key, from the table's own page, and not too often."""

import asyncio
import logging
import secrets
from ipaddress import ip_address
from itertools import product

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from pi_table.phone import assets, new_key
from pi_table.phone.answers import Denied
from pi_table.phone.backup_api import is_upload
from pi_table.phone.limits import Allowance, Limits

log = logging.getLogger(__name__)
COOKIE_S = 30 * 24 * 3600
HOME_DOMAINS = (".local", ".lan", ".home", ".home.arpa", ".internal", ".localdomain", ".localhost")


class Access:
    """Every request passes here first."""

    def __init__(self, limits: Limits) -> None:
        self._tables: tuple[str, ...] = ()
        self._own: tuple[str, ...] = ()
        self.host = ""  # the name that the server was told to listen on
        self._limits = limits
        self._guests, self._strangers = Allowance(limits.guests), Allowance(limits.strangers)

    @property
    def key(self) -> str:
        """The one to show. Before any table has answered, the server makes its own."""
        if not (self._tables or self._own):
            self._own = (new_key(),)
        return (*self._tables, *self._own)[0]

    def has_another_than(self, key: str) -> bool:
        return self._tables[:1] not in ((), (key,))

    def take_keys(self, keys: tuple[str, ...]) -> None:
        """When one of the table's ends, so does the server's own."""
        if not set(self._tables) <= set(keys):
            self._own = ()
        self._tables = keys

    def key_of(self, request: web.Request) -> str | None:
        """Any that it shows will do, so that an old link doesn't lock out a phone that is in."""
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        bearer = token if scheme.lower() == "bearer" else None
        shown = request.query.get("key"), bearer, request.cookies.get(_cookie(request))
        for each, key in product(filter(None, shown), (*self._tables, *self._own)):
            if secrets.compare_digest(each.encode(errors="replace"), key.encode()):
                return key
        return None

    @web.middleware
    async def guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        key = self.key_of(request)
        try:
            return await self._let_in(request, handler, key) if key else self._turn_away(request)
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

    def _turn_away(self, request: web.Request) -> web.Response:
        # Strangers have an allowance of their own, so that they can't use up a guest's at the same address.
        if not self._strangers.take(request.remote):
            if request.can_read_body and request.transport:
                request.transport.abort()  # or aiohttp would keep the request in memory while it waits for the body
            raise Denied("too_fast", "Too many requests without the key. Wait a moment.")
        if _is_front_page(request):
            return assets.locked()
        raise Denied("key", "This needs the key. Scan the code on the table's display.")

    async def _let_in(self, request: web.Request, handler: Handler, key: str) -> web.StreamResponse:
        self._check_site(request)
        if not self._guests.take(request.remote):
            raise Denied("too_fast", "Too many requests. Wait a moment.")
        if is_upload(request):
            return await handler(request)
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
            return self._welcome(request, key)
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

    def _welcome(self, request: web.Request, key: str) -> web.Response:
        """Leads on at once, which takes the key out of the address bar and of any Referer."""
        response = web.Response(status=303, headers={"Location": "/"})
        # Strict would hold the cookie back when another app opens the link.
        response.set_cookie(_cookie(request), key, max_age=COOKIE_S, httponly=True, samesite="Lax")
        return response


def _is_front_page(request: web.Request) -> bool:
    return request.path == "/" and request.method in ("GET", "HEAD")


def _cookie(request: web.Request) -> str:
    """A browser shares cookies between ports, and two tables may share a computer."""
    return f"pi-table-{request.get_extra_info('sockname', ('', 0))[1]}"
