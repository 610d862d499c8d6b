"""The page's server, on loopback, beside the real daemon on mock pins. Linux only.

The daemon is in this process, the server in a second and the pages in a third. They share one clock.

    python -m benchmarks.phone
"""

import asyncio
import json
import multiprocessing
import os
import re
import socket
import subprocess
import sys
import time
from bisect import bisect_left
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import cycle, islice
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from benchmarks.latency import HOUSE, PRESSES, playing, report
from pi_table import games
from pi_table.devices import now_us
from pi_table.devices.wiring import Pins
from pi_table.games.inputs import MS, SECOND
from pi_table.phone.assets import PAGE
from pi_table.table.people.roster import MOST_PEOPLE, PORTRAITS
from tests import tour
from tests.driver import Driver

PAGES = 20
SIZE = 320, 240
STARTS, OPENINGS = 7, 5
EVENT_P99_US, MOST_MIB = 100 * MS, 60
HISTORY_SLACK_US = 2 * MS  # by which 10,000 games may be slower to open than 100


class Server:
    def __init__(self, process: subprocess.Popen) -> None:
        url = urlsplit(process.stdout.readline().strip())
        self.pid, self.port, self.key = process.pid, url.port, url.query.removeprefix("key=")

    def ask(self, path: str, change: dict | None = None) -> bytes:
        headers = {"Authorization": f"Bearer {self.key}", "Content-Type": "application/json"}
        with closing(HTTPConnection("127.0.0.1", self.port)) as connection:
            connection.request("POST" if change else "GET", path, change and json.dumps(change), headers)
            response = connection.getresponse()
            assert response.status == 200, (path, response.read())
            return response.read()

    def timed(self, path: str) -> int:
        began = now_us()
        self.ask(path)
        return now_us() - began

    def open_everything(self) -> None:
        files = [f"/page/{file.name}" for file in PAGE.iterdir() if file.is_file()]
        for path in *files, "/words/en.json", "/words/nb.json", "/font.ttf", "/art/crown.svg":
            self.ask(path)
        for game in json.loads(self.ask("/api/history"))["games"][:10]:
            self.ask(f"/api/history/{game['number']}")
            self.ask(f"/api/history/{game['number']}/record")


def peak_mib(pid: int) -> float:
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


@contextmanager
def serving(folder: Path) -> Iterator[Server]:
    """At the priority that its unit gives it."""
    command = "nice", "-n10", sys.executable, "-m", "pi_table", "phone", "--host", "127.0.0.1", "--port", "0"
    settings = os.environ | {"RUNTIME_DIRECTORY": str(folder)}
    settings.pop("PYTHONDONTWRITEBYTECODE", None)
    with subprocess.Popen(command, env=settings, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Server(process)
        finally:
            process.kill()


async def follow(port: int, key: str, bench: Connection) -> None:
    """Sends back, for each page, when each event came and how many cards it left in the stacks."""
    request = f"GET /api/events HTTP/1.0\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {key}\r\n\r\n".encode()

    async def read(seen: list[tuple[int, int]]) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=2**22)
        with closing(writer):
            writer.write(request)
            async for line in reader:
                if line == b"event: table\n":
                    table = json.loads((await reader.readline()).removeprefix(b"data: "))
                    seen.append((now_us(), sum(table["score"].values())))

    async def never_read() -> None:
        """Anew now and then, since the server hangs up on it in the end."""
        while True:
            with socket.socket() as page:
                page.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
                page.connect(("127.0.0.1", port))
                page.sendall(request)
                await asyncio.sleep(30)

    seen = [[] for _ in range(PAGES)]
    tasks = [asyncio.create_task(job) for job in (never_read(), *map(read, seen))]
    while not all(seen):
        await asyncio.sleep(0.01)
    bench.send("open")
    await asyncio.to_thread(bench.recv)
    assert not any(task.done() for task in tasks)
    bench.send(seen)


def pages(port: int, key: str, bench: Connection) -> None:
    asyncio.run(follow(port, key, bench))


@contextmanager
def open_pages(server: Server) -> Iterator[list]:
    """The list is filled at the end."""
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("spawn").Process(target=pages, args=(server.port, server.key, theirs))
    process.start()
    theirs.close()
    try:
        ours.recv()
        yield (seen := [])
        time.sleep(1)
        ours.send("done")
        seen += ours.recv()
    finally:
        process.kill()


@contextmanager
def mid_round(folder: Path) -> Iterator:
    """Gives a function that lays cards, and says when each was asked for and how long it took to be shown."""
    centre, rng = Pins().centre, Random(1)
    with playing(folder, SIZE, HOUSE.replace("[tango]", "[tango]\nlimit_ms = 60000")) as (_, pins, shown_at):

        def lay() -> tuple[int, int]:
            time.sleep(rng.uniform(0.06, 0.08))
            pressed_at = now_us()
            pins.drive(centre, closed=True)
            took = shown_at.get(timeout=5) - pressed_at
            time.sleep(0.015)
            pins.drive(centre, closed=False)
            return pressed_at, took

        pins.drive(centre, closed=True)
        time.sleep(0.05)
        pins.drive(centre, closed=False)
        shown_at.get(timeout=5)
        yield lambda: [lay() for _ in range(PRESSES)]


def alone(folder: Path) -> None:
    with mid_round(folder) as lay:
        report("centre to card, no server", [took for _, took in lay()])


def followed(folder: Path) -> tuple[int, float]:
    with mid_round(folder) as lay, serving(folder) as server:
        for number, picture in zip(range(MOST_PEOPLE), cycle(PORTRAITS), strict=False):
            server.ask("/api/do", {"do": "add_player", "name": f"Player {number}", "picture": picture})
        with open_pages(server) as seen:
            presses = lay()
        report(f"centre to card, {PAGES} + 1 pages", [took for _, took in presses])
        delays = []
        for events in seen:
            laid = [events[0][1] - left for _, left in events]
            delays += [events[bisect_left(laid, card)][0] - at for card, (at, _) in enumerate(presses, 1)]
        report(f"centre to event, {len(delays)} times", delays)
        return sorted(delays)[round(0.99 * (len(delays) - 1))], peak_mib(server.pid)


def played_games(folder: Path) -> list[Path]:
    """A page of them, of every game, between three players."""
    table, rng = Driver(folder), Random(1)
    table.press(1, 2, 4)
    for game in islice(cycle(games.NAMES), 20):
        table.start(game, seats=())
        tour.play_out(table, rng)
        table.save()
        table.press(1, after_us=4 * SECOND)
        table.wait(SECOND)
    return sorted(folder.glob("records/*.jsonl"))


def copy_games(played: list[Path], folder: Path, count: int) -> None:
    (folder / "records").mkdir(parents=True)
    for number, record in zip(range(1, count + 1), cycle(played), strict=False):
        (folder / "records" / f"{number:06}{record.name[6:]}").write_bytes(record.read_bytes())


def history(folder: Path, played: list[Path], count: int) -> tuple[float, float]:
    at_once, first, again = [], [], []
    copy_games(played, folder, count)
    with mid_round(folder):
        time.sleep(2)  # until its own game is on disk
        for _ in range(STARTS):
            with serving(folder) as server:
                at_once.append(server.timed("/api/history"))
            with serving(folder) as server:
                time.sleep(2)  # nobody scans a code faster
                first.append(server.timed("/api/history"))
                again += [server.timed("/api/history") for _ in range(OPENINGS)]
        with serving(folder) as server, open_pages(server), ThreadPoolExecutor(2) as phones:
            for loading in [phones.submit(server.open_everything) for _ in range(2)]:
                loading.result()
            peak = peak_mib(server.pid)
    at_once_ms, first_ms, again_ms = (median(times) / MS for times in (at_once, first, again))
    print(f"  {count:6} games: first {first_ms:.1f} ms, again {again_ms:.1f} ms, as it starts {at_once_ms:.0f} ms")
    return median(first), peak


def main() -> None:
    os.environ.pop("RUNTIME_DIRECTORY", None)
    with TemporaryDirectory() as scratch:

        def folder(name: str) -> Path:
            Path(scratch, name).mkdir()
            return Path(scratch, name)

        print(f"The page, over {PRESSES} presses, at a load of {os.getloadavg()[0]:.1f}")
        alone(folder("alone"))
        event_p99_us, live_mib = followed(folder("followed"))
        print(f"History's first page, median of {STARTS} starts")
        played = played_games(folder("played"))
        (few_us, _), (many_us, history_mib) = (history(folder(str(count)), played, count) for count in (100, 10_000))
    print(f"The server's peak: {live_mib:.1f} MiB in the game, {history_mib:.1f} MiB with 10,000 games opened too")
    missed = {
        "the events' delay": event_p99_us > EVENT_P99_US,
        "History": many_us > few_us + HISTORY_SLACK_US,
        "memory": max(live_mib, history_mib) >= MOST_MIB,
    }
    if any(missed.values()):
        sys.exit(f"Over its target: {', '.join(name for name, is_over in missed.items() if is_over)}")


if __name__ == "__main__":
    main()
