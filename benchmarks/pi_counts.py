"""Runs on the emulated Pi, where a nanosecond of CPU time is an instruction. Prints lists of counts, as JSON.

    python -m benchmarks.pi_counts clock|start|cards|first_cards|motion|turns

`start` and `cards` also run on release ac5b9a7, so they import the product only when they know which it is.
"""

import ctypes
import json
import mmap
import os
import queue
import struct
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

Counts = dict[str, list[int]]

KNOWN_LOOP = "a loop of 100 million, as a check"
CARD, FIRST_CARD = "a card, from the press", "a round's first card, from the release"
AHEAD, BETWEEN = "painting it beforehand", "all that is done between two cards"
MOVING = "a moving frame"

STARTS, CARDS = 3, 20
CENTRE = 0  # and the seats are 1 to 5
LOOP = 100_000_000
PAUSE_S, REST_S = 0.6, 1.6  # between two cards, and just over the least between two rounds
TURN_S = 2.25
HALF_TARANTULAS = """[tango]
object_ms = 0
false_start_ms = 400
deck = { tarantula = 40, cow-1 = 20, dog-double = 20 }"""

frame_is_done = threading.Event()  # with the next card made ready after it


def clock() -> Counts:
    """A loop of a known length, to check the method."""
    code = mmap.mmap(-1, mmap.PAGESIZE, prot=mmap.PROT_READ | mmap.PROT_WRITE | mmap.PROT_EXEC)
    code.write(struct.pack("3I", 0xF1000400, 0x54FFFFE1, 0xD65F03C0))  # subs x0, x0, 1; b.ne back; ret
    count_down = ctypes.CFUNCTYPE(None, ctypes.c_long)(ctypes.addressof(ctypes.c_char.from_buffer(code)))
    before = time.process_time_ns()
    count_down(LOOP // 2)
    return {KNOWN_LOOP: [time.process_time_ns() - before]}


def start() -> Counts:
    """`pi-table run` on the GPIO driver, until the framebuffer's last row is drawn. The first start fills the cache.

    A second count takes in what was left until after that frame.
    """
    width, height = _screen_size()
    counts, later = [], []
    with Path("/dev/fb0").open("r+b") as device, mmap.mmap(device.fileno(), width * height * 2) as screen:
        for _ in range(1 + STARTS):
            screen[:] = bytes(len(screen))
            with TemporaryDirectory() as state:
                command = [sys.executable, "-c", "from pi_table.app.cli import main; main()", "run"]
                with subprocess.Popen(command, env=os.environ | {"STATE_DIRECTORY": state}) as table:
                    while screen[-2:] == bytes(2):
                        assert table.poll() is None, "it ended without a picture"
                        time.sleep(0.001)
                    its_clock = ~table.pid << 3 | 2  # as clock_getcpuclockid(3) gives
                    counts.append(time.clock_gettime_ns(its_clock))
                    time.sleep(0.5)
                    later.append(time.clock_gettime_ns(its_clock))
                    table.terminate()
    return {"from the start to the first frame": counts[1:], "the same, and half a second more": later[1:]}


def cards() -> Counts:
    """From the centre's press in mid-round."""
    from pi_table.games.tango.cards import STANDARD_DECK, TARANTULA

    deck = "".join(f"{name} = 30\n" for name in STANDARD_DECK if name != TARANTULA)
    counts = {CARD: [], AHEAD: [], BETWEEN: []}
    with playing(f"[tango.deck]\n{deck}", counts[AHEAD].append) as (_, drive, shown_at):
        drive(CENTRE, True)
        time.sleep(0.05)
        drive(CENTRE, False)
        shown = shown_at.get(timeout=9)
        for _ in range(CARDS):
            time.sleep(PAUSE_S)
            pressed = time.process_time_ns()
            counts[BETWEEN].append(pressed - shown)
            drive(CENTRE, True)
            shown = shown_at.get(timeout=9)
            counts[CARD].append(shown - pressed)
            time.sleep(0.05)
            drive(CENTRE, False)
    return counts


def first_cards() -> Counts:
    """From the centre's release, which lays a round's first card while the verdict moves. Half are tarantulas.

    The release comes between two moving frames, or the count would now and then include one.
    """
    counts = []
    with playing(HALF_TARANTULAS) as (daemon, drive, shown_at):
        for _ in range(CARDS):
            time.sleep(REST_S)
            drive(CENTRE, True)
            time.sleep(0.15)
            frame_is_done.clear()
            assert frame_is_done.wait(1), "nothing moves"
            time.sleep(0.001)
            released = time.process_time_ns()
            drive(CENTRE, False)
            counts.append(shown_at.get(timeout=9) - released)
            leader = daemon.table.screen.session.game.pile[-1].seat
            for closed in True, False:  # a slap that is out of turn or too early ends the round
                time.sleep(0.03)
                drive(leader, closed)
    return {FIRST_CARD: counts}


def motion() -> Counts:
    """Each moving frame, flat on a small display and upright on a TV."""
    from benchmarks.motion import DISPLAYS, SCENES, film
    from pi_table.app.outputs.presenters import Parts

    camera = film(lambda loaded: Parts.real(loaded.config), upright=DISPLAYS[_screen_size()])
    return {f"{MOVING} {scene}": camera.costs[scene] for scene in SCENES}


def turns() -> Counts:
    """The recogniser's opinion of a turn, from a player who has taught it every call twice."""
    import numpy as np

    from pi_table.hearing import RATE, Caller
    from tests.hearing.sounds import ANIMALS, call, in_room, pause, turn

    caller, counts = Caller(), []
    assert all(caller.learn(animal, take, call(animal, take)) for animal in ANIMALS for take in (0, 1))
    for owed in ([animal] * times for animal in ANIMALS for times in (1, 2)):
        samples = np.concatenate([in_room(pause(TURN_S)), turn(owed)])[-int(TURN_S * RATE) :]
        before = time.process_time_ns()
        opinion = caller.judge(samples, owed)
        counts.append(time.process_time_ns() - before)
        assert opinion == "right", (owed, opinion)
    return {"a heard turn": counts}


@contextmanager
def playing(house: str, on_painted_ahead: Callable[[int], None] = lambda count: None) -> Iterator[tuple]:
    """The daemon on its real display and sound card, with seats 1 and 3 at Tango.

    Gives it, what works the mock pins, and a queue of the process's count as each card is on the framebuffer.
    """
    from pi_table.app import config
    from pi_table.devices.mock_pins import MockPins
    from pi_table.storage.store import Store

    pins, shown_at = MockPins(), queue.Queue()
    with TemporaryDirectory() as folder:
        Path(folder, "bench.toml").write_text(house)
        loaded = config.load(Path(folder, "bench.toml"))
        wiring = loaded.config.pins
        numbers = wiring.centre, *wiring.seats
        arguments = loaded, Store(Path(folder)), pins
        watched = _today if find_spec("pi_table.app.inbox") else _release
        daemon, run = watched(arguments, lambda: shown_at.put(time.process_time_ns()), on_painted_ahead)
        thread = threading.Thread(target=run)
        thread.start()
        try:
            time.sleep(5)
            yield daemon, (lambda button, closed: pins.drive(numbers[button], closed)), shown_at
        finally:
            daemon.stop()
            thread.join()


def _screen_size() -> tuple[int, ...]:
    return tuple(map(int, Path("/sys/class/graphics/fb0/virtual_size").read_text().split(",")))


def _today(arguments: tuple, on_shown: Callable[[], None], on_painted_ahead: Callable[[int], None]) -> tuple:
    from benchmarks import stand
    from pi_table.app.daemon import Daemon
    from pi_table.app.outputs.canvas import Canvas
    from pi_table.app.outputs.presenters import Parts
    from pi_table.games.inputs import Shown

    loaded, store, pins = arguments
    daemon = Daemon(loaded, store, Parts.real(loaded.config), pins, reads_usb=True)
    post, prepare, ahead = daemon.inbox.post, Canvas._prepare, []

    def posted(arrived) -> None:
        if isinstance(arrived, Shown):
            on_shown()
            on_painted_ahead(sum(ahead))
            ahead.clear()
        post(arrived)

    def prepared(*arguments) -> None:
        before = time.thread_time_ns()
        prepare(*arguments)
        ahead.append(time.thread_time_ns() - before)
        frame_is_done.set()

    stand.prepare_next_table(lambda table: stand.begin(table, "tango", (1, 3)))
    daemon.inbox.post, Canvas._prepare = posted, prepared
    return daemon, daemon.run


def _release(arguments: tuple, on_shown: Callable[[], None], _: object) -> tuple:
    from pi_table.app.daemon import Daemon
    from pi_table.app.outputs import Parts

    class Watched(Daemon):
        def _on_shown(self, reveal: int, us: int) -> None:
            on_shown()
            super()._on_shown(reveal, us)

    def begin(table) -> None:
        table.evening.players = {1: False, 3: False}
        table.lobby.begin("tango", first=1)

    loaded, store, pins = arguments
    daemon = Watched(loaded, store, Parts.real(loaded.config), pins)
    return daemon, partial(daemon.run, begin)


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]]()))
