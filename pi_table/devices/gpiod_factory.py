"""A gpiozero pin factory on the GPIO character device, whose ticks are the kernel's interrupt stamps.

Each line has a request of its own, and so a queue of its own: a chattering line can't evict another's edges.
There is no thread. Whoever owns the factory sleeps on `descriptors()` and then calls `dispatch()`::

    factory = GpiodFactory()
    button = InputDevice(4, pull_up=True, pin_factory=factory)
    button.pin.when_changed = on_edge  # (seconds on the monotonic clock, new level)
    while select.select(factory.descriptors(), [], []):
        factory.dispatch()
"""

import errno
import select
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import gpiod
from gpiod.line import Bias, Direction, Edge, Value
from gpiozero import PinInfo, PinInvalidBounce, PinSetInput
from gpiozero.pins.pi import PiFactory, PiPin

from pi_table.devices import Absent, DeviceError, TableRunning
from pi_table.devices.access import denied
from pi_table.devices.pins import ANY_40_PIN_BOARD, QUEUE

CONSUMER = "pi-table"
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")

_DIRECTIONS = {"input": Direction.INPUT, "output": Direction.OUTPUT}
_BIASES = {"up": Bias.PULL_UP, "down": Bias.PULL_DOWN, "floating": Bias.DISABLED}
_EDGES = {"both": Edge.BOTH, "rising": Edge.RISING, "falling": Edge.FALLING, "none": Edge.NONE}


def find_chip(label: str = "") -> gpiod.Chip:
    """Open the chip with this label, or the Pi's header. Its number moves with kernel updates."""
    wanted = (label,) if label else HEADER_LABELS
    others, refusals = [], []
    for path in sorted(Path("/dev").glob("gpiochip*")):
        try:
            chip = gpiod.Chip(str(path))
            found = chip.get_info().label
        except PermissionError:
            refusals.append(denied(path, "gpio"))
            continue
        except OSError:  # it went away as we looked
            continue
        if found in wanted:
            return chip
        others.append(found)
        chip.close()
    if refusals:
        raise refusals[0]
    raise Absent(
        f"No GPIO chip is labelled {' or '.join(wanted)} (found: {', '.join(others) or 'none'}). "
        "Name yours as `chip` under [pins] in the config, or use `pi-table sim` if this is not a Pi."
    )


def release_outputs(label: str, numbers: Iterable[int]) -> None:
    """Makes inputs of those that nobody holds."""
    with find_chip(label) as chip:
        for number in numbers:
            with suppress(OSError, ValueError):
                chip.request_lines({number: gpiod.LineSettings(direction=Direction.INPUT)}, CONSUMER).release()


class GpiodFactory(PiFactory):  # type: ignore[misc]
    """The pins of one GPIO chip."""

    def __init__(self, label: str = "", needs: Iterable[int] = ()) -> None:
        """Find the chip, and refuse if any of the lines in `needs` is taken."""
        super().__init__()
        self.pin_class = GpiodPin
        self.chip = find_chip(label)
        self.watched: dict[int, GpiodPin] = {}  # by file descriptor
        try:
            for number in needs:
                self.require_free(number)
        except DeviceError:
            self.close()
            raise

    def require_free(self, number: int) -> None:
        chip = self.chip.get_info()
        if number >= chip.num_lines:
            raise DeviceError(f"The chip {chip.label} has no GPIO{number}. Check [pins] in the config.")
        line = self.chip.get_line_info(number)
        if line.used and line.consumer == CONSUMER:
            raise TableRunning(
                f"GPIO{number} is held by another {CONSUMER}. Stop it first: `sudo systemctl stop pi-table`."
            )
        if line.used:
            mend = "Stop that program or take that driver out of config.txt"
            if (line.consumer or "").startswith(("onewire", "w1")):
                mend = "That is 1-Wire: take dtoverlay=w1-gpio out of config.txt and reboot"
            raise DeviceError(
                f'GPIO{number} is held by "{line.consumer or "the kernel"}". {mend}, '
                "or choose another pin under [pins] in the config."
            )

    def descriptors(self) -> list[int]:
        return list(self.watched)

    def dispatch(self) -> None:
        """Call `when_changed` for every queued edge, a line at a time. Never blocks."""
        for descriptor in select.select(self.descriptors(), [], [], 0)[0]:
            self.watched[descriptor].drain()

    def close(self) -> None:
        super().close()
        if self.chip:
            self.chip.close()

    @staticmethod
    def ticks() -> float:
        return time.monotonic()

    @staticmethod
    def ticks_diff(later: float, earlier: float) -> float:
        return later - earlier

    def _get_revision(self) -> int:
        return ANY_40_PIN_BOARD


class GpiodPin(PiPin):  # type: ignore[misc]
    """A line, claimed when it is first given a function."""

    def __init__(self, factory: GpiodFactory, info: PinInfo) -> None:
        super().__init__(factory, info)
        self.after_loss = False  # during `when_changed`: the kernel dropped edges just before this one
        self._request: gpiod.LineRequest | None = None
        self._function, self._pull, self._edges = "input", info.pull or "floating", "both"
        self._level = self._detecting = False
        self._seqno = 0

    def drain(self) -> None:
        assert self._request is not None
        try:
            # One read takes the whole queue, and a line that never stops can't keep us here.
            events = self._request.read_edge_events(QUEUE)
        except OSError as error:
            raise self._failed(error) from error
        for event in events:
            self.after_loss = event.line_seqno != (self._seqno + 1) % 2**32
            self._seqno = event.line_seqno
            if self._when_changed is not None:
                rising = event.event_type is event.Type.RISING_EDGE
                self._call_when_changed(event.timestamp_ns // 1000 / 1e6, int(rising))

    def close(self) -> None:
        self._when_changed, self._detecting = None, False
        if self._request is not None:
            self.factory.watched.pop(self._request.fd, None)
            if self._function == "output":  # a Pi's kernel would leave it driven
                with suppress(OSError):
                    self._request.reconfigure_lines({self._number: gpiod.LineSettings(direction=Direction.INPUT)})
                self._function = "input"
            self._request.release()
            self._request, self._seqno = None, 0

    def output_with_state(self, state: float) -> None:
        self._function, self._level = "output", bool(state)
        self._configure()

    def _configure(self) -> gpiod.LineRequest:
        settings = gpiod.LineSettings(direction=_DIRECTIONS[self._function], output_value=Value(self._level))
        if self._function == "input":
            settings.bias = _BIASES[self._pull]
            settings.edge_detection = _EDGES[self._edges if self._detecting else "none"]
        try:
            if self._request is None:
                self.factory.require_free(self._number)
                self._request = self.factory.chip.request_lines({self._number: settings}, CONSUMER, QUEUE)
            else:
                self._request.reconfigure_lines({self._number: settings})
        except OSError as error:
            raise self._failed(error) from error
        assert self._request is not None
        if self._detecting:
            self.factory.watched[self._request.fd] = self
        else:
            self.factory.watched.pop(self._request.fd, None)
        return self._request

    def _failed(self, error: OSError) -> DeviceError:
        if error.errno == errno.ENODEV:
            return DeviceError("The GPIO chip has gone. Start the table again once it is back.")
        return DeviceError(f"Can't use {self}: {error.strerror}. Check the pins with `pi-table doctor`.")

    def _get_function(self) -> str:
        return self._function

    def _set_function(self, value: str) -> None:
        self._function = value
        self._configure()

    def _get_pull(self) -> str:
        return str(self._pull)

    def _set_pull(self, value: str) -> None:
        self._pull = value
        self._configure()

    def _get_edges(self) -> str:
        return self._edges

    def _set_edges(self, value: str) -> None:
        self._edges = value
        if self._detecting:
            self._configure()

    def _get_state(self) -> int:
        try:
            return int((self._request or self._configure()).get_value(self._number) is Value.ACTIVE)
        except OSError as error:
            raise self._failed(error) from error

    def _set_state(self, value: float) -> None:
        if self._request is None or self._function != "output":
            raise PinSetInput(f"{self} is not an output")
        self._level = bool(value)
        try:
            self._request.set_value(self._number, Value(self._level))
        except OSError as error:
            raise self._failed(error) from error

    def _set_bounce(self, value: float | None) -> None:
        if value is not None:
            raise PinInvalidBounce("the kernel's debounce reorders close presses; debounce from the ticks")

    def _enable_event_detect(self) -> None:
        self._detecting = True
        self._configure()

    def _disable_event_detect(self) -> None:
        self._detecting = False
        self._configure()
