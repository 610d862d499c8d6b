"""How late and how unevenly this Pi stamps an edge, measured over a jumper from an output to seat 1's pin."""

import signal
import time
from collections.abc import Callable
from contextlib import closing
from random import Random

import click
import msgspec
from gpiozero import Factory, InputDevice, OutputDevice
from msgspec import Struct

from pi_table.devices import DeviceError, now_us
from pi_table.devices.factories import open_factory
from pi_table.devices.pins import Polled
from pi_table.devices.wiring import BUS_PINS, Pins

EDGES = 2000
TIE_STEP_US = 50
LEAST_TIE_US = 100  # pins that share one interrupt are stamped lowest first, however even the latency


class Timing(Struct, frozen=True):
    """Latency runs from just before the write, so it is an upper bound. Its constant part harms no race."""

    edges: int
    least_us: int
    median_us: int
    p99_us: int
    most_us: int
    jitter_us: int
    tie_us: int


def measure(
    factory: Factory,
    output: int,
    button: int,
    clock: Callable[[], int] = now_us,
    sleep: Callable[[float], None] = time.sleep,
) -> Timing:
    stamps, latencies, rng = list[int](), list[int](), Random(0)

    def stamp(ticks: float, state: int) -> None:
        stamps.append(round(ticks * 1e6))

    with (
        InputDevice(button, pull_up=True, pin_factory=factory) as line,
        OutputDevice(output, initial_value=True, pin_factory=factory) as driver,
    ):
        line.pin.edges, line.pin.when_changed = "both", stamp
        for edge in range(EDGES):
            stamps.clear()
            written_at = clock()
            driver.pin.state = edge % 2
            sleep(rng.uniform(0.002, 0.006))  # uneven, so as not to keep step with the kernel's tick
            if isinstance(factory, Polled):
                factory.dispatch()
            latencies += [us - written_at for us in stamps if us >= written_at][:1]
            if edge >= 20 and len(latencies) < edge // 2:
                raise DeviceError(f"GPIO{button} doesn't follow GPIO{output}. Check the jumper between them.")
    latencies.sort()
    least, median, p99, most = (latencies[round(part * (len(latencies) - 1))] for part in (0, 0.5, 0.99, 1))
    tie_us = max(LEAST_TIE_US, -((least - p99) // TIE_STEP_US) * TIE_STEP_US)
    return Timing(len(latencies), least, median, p99, most, p99 - least, tie_us)


def report(pins: Pins, output: int, as_json: bool) -> None:
    if output in pins.buttons.values() or output in BUS_PINS:
        raise click.UsageError(
            f"GPIO{output} belongs to a button or a bus. Use a lamp's pin, like {pins.seat_lamps[0]}."
        )
    click.echo(f"Driving GPIO{output} into GPIO{pins.seats[0]}. Don't press button 1: that would short it.", err=True)
    for name in ("SIGTERM", "SIGHUP"):  # so that the pin is let go of as an input, as it is on Ctrl-C
        if number := getattr(signal, name, None):
            signal.signal(number, signal.default_int_handler)
    with closing(open_factory(pins)) as factory:
        timing = measure(factory, output, pins.seats[0])
    if as_json:
        click.echo(msgspec.json.encode(timing))
        return
    click.echo(
        f"Latency over {timing.edges} edges: least {timing.least_us} µs, median {timing.median_us} µs, "
        f"p99 {timing.p99_us} µs, most {timing.most_us} µs. Jitter: {timing.jitter_us} µs.\n"
        f"Set tie_us = {timing.tie_us} under [tango] in the config, and take the jumper off."
    )
