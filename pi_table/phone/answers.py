"""What every answer has in common, and the ways of saying no."""

from http import HTTPStatus

import msgspec
from aiohttp import web

POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # with no-referrer, some browsers would send our own posts as Origin: null
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
STATUSES = {
    "bad_request": 400,
    "key": 401,
    "other_site": 403,
    "not_found": 404,
    "wrong_method": 405,
    "too_slow": 408,
    "game_under_way": 409,
    "too_large": 413,
    "not_json": 415,
    "too_fast": 429,
    "fault": 500,
    "too_many": 503,
    "no_table": 503,
    "not_saved": 507,
}
BY_THE_TABLE = 422  # the status of any `Reason`


class Denied(Exception):
    """A request is refused. The page words the reason; the detail is in English."""

    def __init__(self, reason: str, detail: str, status: int | None = None) -> None:
        super().__init__(reason, detail)
        self.status = status or STATUSES[reason]
        self.body = msgspec.json.encode({"reason": reason, "detail": detail.encode(errors="replace").decode()})
        self.headers = HEADERS | {"Content-Type": "application/json"}
        if self.status == HTTPStatus.UNAUTHORIZED:
            self.headers["WWW-Authenticate"] = "Bearer"
        elif self.status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
            self.headers["Retry-After"] = "1"

    def response(self) -> web.Response:
        return web.Response(status=self.status, body=self.body, headers=self.headers)


def as_json(value: object) -> web.Response:
    return web.Response(body=msgspec.json.encode(value), content_type="application/json")


def as_download(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"'}


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    response.headers["Server"] = "pi-table"
