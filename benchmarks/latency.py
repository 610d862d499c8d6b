"""From a clean press on a mock pin to its lamp, and from the centre's press to the card's frame on the display.

A round's first card comes on the centre's release, and is timed from that. Half of those are tarantulas, and each
cuts short the motion that follows a verdict.

The baseline is the least that gpiozero can do: a Button whose `when_pressed` turns an LED on, on the same pins.

    python -m benchmarks.latency
"""

import queue
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import gpiozero

from benchmarks import stand
from pi_table.app import config
from pi_table.app.daemon import Daemon
from pi_table.app.inbox import Inbox
from pi_table.devices import now_us
from pi_table.devices.mock_pins import MockPins
from pi_table.devices.wiring import Pins
from pi_table.games.inputs import Shown
from pi_table.games.tango.cards import STANDARD_DECK, TARANTULA
from pi_table.storage.store import Store

PRESSES, FIRST_CARDS = 500, 150
ANIMALS_ONLY = "".join(f"{name} = 30\n" for name in STANDARD_DECK if name != TARANTULA)
HOUSE = f"[tango]\nguard_ms = 0\n[tango.deck]\n{ANIMALS_ONLY}"
HALF_TARANTULAS = """[tango]
pause_ms = 0
object_ms = 0
false_start_ms = 400
deck = { tarantula = 40, cow-1 = 20, dog-double = 20 }"""


def watch_lamp(pins: MockPins, number: int, lit_at: queue.Queue) -> None:
    pin = pins.pin(number)
    change = pin._change_state

    def changed(value: bool) -> bool:
        if value:
            lit_at.put(now_us())
        return change(value)

    pin._change_state = changed


def timed_press(pins: MockPins, number: int, answers: queue.Queue, rng: Random) -> int:
    time.sleep(rng.uniform(0.03, 0.05))
    pressed_at = now_us()
    pins.drive(number, closed=True)
    took = answers.get(timeout=5) - pressed_at
    time.sleep(0.015)
    pins.drive(number, closed=False)
    return took


def report(label: str, times: list[int]) -> None:
    median, p99, most = (sorted(times)[round(part * (len(times) - 1))] / 1000 for part in (0.5, 0.99, 1))
    print(f"  {label:36} median {median:5.2f} ms, p99 {p99:5.2f} ms, most {most:5.2f} ms")


@contextmanager
def playing(folder: Path, size: tuple[int, int], house: str) -> Iterator[tuple[Daemon, MockPins, queue.Queue]]:
    """Seats 1 and 3 at a game of Tango. The queue gets the time at which each card is on the display."""
    (folder / "bench.toml").write_text(house)
    loaded, pins, drawn = config.load(folder / "bench.toml"), MockPins(), threading.Event()
    shown_at = queue.Queue()

    def post(arrived) -> None:
        if isinstance(arrived, Shown):
            shown_at.put(arrived.us)
        Inbox.post(daemon.inbox, arrived)

    daemon = Daemon(loaded, Store(folder), stand.parts(loaded, drawn, size), pins)
    daemon.inbox.post = post
    stand.prepare_next_table(lambda table: stand.begin(table, "tango", (1, 3)))
    thread = threading.Thread(target=daemon.run)
    thread.start()
    try:
        drawn.wait()
        yield daemon, pins, shown_at
    finally:
        daemon.stop()
        thread.join()


def table(folder: Path, size: tuple[int, int]) -> None:
    wiring, lit_at, rng = Pins(), queue.Queue(), Random(1)
    with playing(folder, size, HOUSE) as (_, pins, shown_at):
        for seat in (2, 4, 5):  # empty, so that a press is no fault; in turns, so that each lamp has gone out
            watch_lamp(pins, wiring.seat_lamps[seat - 1], lit_at)
        pins.drive(wiring.centre, closed=True)
        time.sleep(0.05)
        pins.drive(wiring.centre, closed=False)
        shown_at.get(timeout=5)
        lamps, cards = [], []
        for press in range(PRESSES):
            time.sleep(0.02)
            cards.append(timed_press(pins, wiring.centre, shown_at, rng))
            lamps.append(timed_press(pins, wiring.seats[(1, 3, 4)[press % 3]], lit_at, rng))
    report(f"press to lamp, {size[0]} x {size[1]}", lamps)
    report(f"centre to card, {size[0]} x {size[1]}", cards)


def first_cards(folder: Path, size: tuple[int, int]) -> None:
    wiring, rng, times = Pins(), Random(1), {"animal": [], TARANTULA: []}
    with playing(folder, size, HALF_TARANTULAS) as (daemon, pins, shown_at):
        for _ in range(FIRST_CARDS):
            pins.drive(wiring.centre, closed=True)
            time.sleep(rng.uniform(0.06, 0.08))
            released_at = now_us()
            pins.drive(wiring.centre, closed=False)
            took = shown_at.get(timeout=5) - released_at
            top = daemon.table.screen.session.game.pile[-1]
            times[TARANTULA if top.card.name == TARANTULA else "animal"].append(took)
            for closed in True, False:  # a false slap or a false start ends the round
                time.sleep(0.03)
                pins.drive(wiring.seats[top.seat - 1], closed)
            time.sleep(0.05)
    for card, taken in times.items():
        report(f"first card, {card}, {size[0]} x {size[1]}", taken)


def baseline() -> None:
    pins, lit_at, rng = MockPins(), queue.Queue(), Random(1)
    with gpiozero.Button(4, pin_factory=pins) as button, gpiozero.LED(12, pin_factory=pins) as lamp:
        button.when_pressed, button.when_released = lamp.on, lamp.off
        watch_lamp(pins, 12, lit_at)
        report("baseline: Button to LED", [timed_press(pins, 4, lit_at, rng) for _ in range(PRESSES // 5)])


if __name__ == "__main__":
    print(f"Latency over {PRESSES} presses each")
    for size in ((320, 240), (800, 480), (1920, 1080)):
        for measure in table, first_cards:
            with TemporaryDirectory() as scratch:
                measure(Path(scratch), size)
    baseline()
