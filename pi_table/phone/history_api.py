"""All that is under /api/history. The records are read on one thread, so that no page's events wait for them."""

import asyncio
import os
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from aiohttp import web

from pi_table.phone.answers import Denied, as_download, as_json
from pi_table.phone.history import History, NoSuchGame, UnderWay
from pi_table.phone.link import Link
from pi_table.table.settings.preferences import LANGUAGES

T = TypeVar("T")
NUMBER = "[0-9]{1,18}"
CHUNK = 32_768


class HistoryApi:
    """The handlers that read the records. They too need the daemon, which knows the folder and the names."""

    def __init__(self, link: Link, pace: Callable[[web.Request], None]) -> None:
        self._link, self._pace = link, pace
        self._reader = ThreadPoolExecutor(1)
        self._history = lru_cache(1)(History)  # run by hand, the server may outlive one table and find another

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/history", self.page),
            web.get(f"/api/history/{{number:{NUMBER}}}", self.game),
            web.get(f"/api/history/{{number:{NUMBER}}}/record", self.record, allow_head=False),
        ]

    def warm(self) -> None:
        if self._link.up:
            self._reader.submit(self._of_the_table().warm)

    def close(self) -> None:
        self._reader.shutdown(wait=False, cancel_futures=True)

    async def page(self, request: web.Request) -> web.Response:
        before = request.query.get("before")
        if before and not re.fullmatch(NUMBER, before):
            raise Denied("bad_request", "`before` must be a game's number.")
        number = int(before) if before else None
        return as_json(await self._read(request, lambda history: history.page(number, self._link.names)))

    async def game(self, request: web.Request) -> web.Response:
        number, language = int(request.match_info["number"]), request.query.get("language", "en")
        if language not in LANGUAGES:
            raise Denied("bad_request", f"`language` must be {' or '.join(LANGUAGES)}.")
        return as_json(await self._read(request, lambda history: history.game(number, language, self._link.names)))

    async def record(self, request: web.Request) -> web.StreamResponse:
        number = int(request.match_info["number"])
        with await self._read(request, lambda history: history.record(number).open("rb")) as file:
            response = web.StreamResponse(headers=as_download(Path(file.name).name))
            response.content_type, response.content_length = "application/jsonl", os.fstat(file.fileno()).st_size
            with suppress(ConnectionError):
                await response.prepare(request)
                while chunk := await asyncio.get_running_loop().run_in_executor(self._reader, file.read, CHUNK):
                    await response.write(chunk)
        return response

    async def _read(self, request: web.Request, job: Callable[[History], T]) -> T:
        self._pace(request)
        self._link.require()
        try:
            return await asyncio.get_running_loop().run_in_executor(self._reader, job, self._of_the_table())
        except NoSuchGame as error:
            raise Denied("not_found", str(error)) from None
        except UnderWay as error:
            raise Denied("game_under_way", str(error)) from None
        except OSError as error:
            raise Denied("not_found", f"The record can't be read: {error.strerror}.") from None

    def _of_the_table(self) -> History:
        assert self._link.hello
        return self._history(Path(self._link.hello.folder))
