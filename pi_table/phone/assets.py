"""The page's files, and the table's own font, pictures and words. A name is looked up, never made into a path."""

import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path

from aiohttp import web

from pi_table import views
from pi_table.phone.answers import POLICY, as_json
from pi_table.table.settings.preferences import LANGUAGES
from pi_table.views.kit.artwork import font_file
from pi_table.views.kit.style import SEAT_COLOURS, WHITE
from pi_table.views.kit.texts import catalogue, read_keys

PAGE = Path(__file__).parent / "page"
VIEWS = Path(views.__file__).parent
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".ttf": "font/ttf",
}
TINTS = {str(seat): colour for seat, colour in SEAT_COLOURS.items()}
KEPT = {"Cache-Control": "private, max-age=3600"}  # or pictures would blink whenever the page is drawn anew

routes = web.RouteTableDef()


@cache
def _page_files() -> dict[str, Path]:
    return {file.relative_to(PAGE).as_posix(): file for file in PAGE.rglob("*") if file.suffix in TYPES}


@cache
def _pictures() -> dict[str, Path]:
    def name(file: Path) -> str:
        return "/".join(part for part in file.relative_to(VIEWS).parts if part != "art")

    return {name(file): file for file in VIEWS.rglob("*.svg")}


def _send(file: Path | None) -> web.Response:
    if file is None:
        raise web.HTTPNotFound
    return web.Response(body=file.read_bytes(), headers={"Content-Type": TYPES[file.suffix]})


def locked() -> web.Response:
    """It can fetch nothing without the key, so its style is inline, and allowed by its hash."""
    page = PAGE / "locked.html"
    styles = re.findall(r"<style>(.*?)</style>", page.read_text(encoding="utf-8"), re.DOTALL)
    hashes = [f"'sha256-{b64encode(sha256(style.encode()).digest()).decode()}'" for style in styles]
    response = _send(page)
    response.headers["Content-Security-Policy"] = " ".join([f"{POLICY}; style-src 'self'", *hashes])
    return response


@routes.get("/")
async def front_page(request: web.Request) -> web.Response:
    return _send(_page_files().get("index.html"))


@routes.get("/page/{name:.+}")
async def page_file(request: web.Request) -> web.Response:
    return _send(_page_files().get(request.match_info["name"]))


@routes.get("/font.ttf")
async def font(request: web.Request) -> web.Response:
    response = _send(font_file())
    response.headers.update(KEPT)
    return response


@routes.get("/art/{name:.+}")
async def picture(request: web.Request) -> web.Response:
    if not (file := _pictures().get(request.match_info["name"])):
        raise web.HTTPNotFound
    svg = file.read_text(encoding="utf-8").replace("#FF00FF", TINTS.get(request.query.get("seat", ""), WHITE))
    return web.Response(text=svg, content_type=TYPES[".svg"], headers=KEPT)


@routes.get("/words/{language}.json")
async def words(request: web.Request) -> web.Response:
    if (language := request.match_info["language"]) not in LANGUAGES:
        raise web.HTTPNotFound
    parts = {folder.parent.name: catalogue(language, folder.parent.name) for folder in VIEWS.glob("*/words")}
    parts["page"] = read_keys(PAGE / "words" / f"{language}.toml")
    prefixed = {f"{part}:{key}": text for part, texts in parts.items() for key, text in texts.items()}
    return as_json(catalogue(language) | prefixed)
