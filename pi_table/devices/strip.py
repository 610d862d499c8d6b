"""The spider's LEDs: an APA102 or SK9822 strip on SPI."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from pi_table.devices import Absent, DeviceError
from pi_table.devices.access import denied
from pi_table.devices.wiring import LED_CHANNEL_MA, LED_IDLE_MA, Leds

Pixel = tuple[int, int, int]

_START = bytes(4)
_LED = 0xFF  # three marker bits and full brightness: an APA102 dims by a slow PWM, which flickers


class Strip(Protocol):
    """A chain of LEDs."""

    def show(self, pixels: Sequence[Pixel]) -> None: ...

    def close(self) -> None:
        """Blank the strip and let go of it. The LEDs would keep their colours otherwise."""


class Bus(Protocol):
    """Where a strip's bytes go: SPI, or the simulator."""

    def transfer(self, data: bytes, /) -> object: ...

    def close(self) -> None: ...


def encode(pixels: Sequence[Pixel], leds: Leds) -> bytes:
    """One frame, dimmed evenly if it would draw more than `leds.budget_ma`."""
    asked = sum(map(sum, pixels))
    allowed = max(leds.budget_ma - len(pixels) * LED_IDLE_MA, 0) * 255 // LED_CHANNEL_MA
    if asked > allowed:
        pixels = [(r * allowed // asked, g * allowed // asked, b * allowed // asked) for r, g, b in pixels]
    first, second, third = map("rgb".index, leds.order)
    body = bytes(byte for pixel in pixels for byte in (_LED, pixel[first], pixel[second], pixel[third]))
    # An SK9822 shows a frame only at the next start frame, and each LED delays the data by half a clock.
    return _START + body + _START + bytes((len(pixels) + 15) // 16)


def decode(data: bytes, leds: Leds) -> list[Pixel]:
    """What a strip would show on being sent `data`."""
    if not data.startswith(_START):
        raise ValueError("an APA102 frame starts with 32 zero bits")
    red, green, blue = (1 + leds.order.index(channel) for channel in "rgb")
    pixels = []
    for at in range(len(_START), len(data) - 3, 4):
        if data[at] < 0b1110_0000:
            break
        level = data[at] & 31
        pixels.append((data[at + red] * level // 31, data[at + green] * level // 31, data[at + blue] * level // 31))
    return pixels


class Apa102:
    """The real strip, on `bus` or else on the config's SPI device."""

    def __init__(self, leds: Leds, bus: Bus | None = None) -> None:
        self._leds = leds
        self._bus = _open_spi(leds) if bus is None else bus

    def show(self, pixels: Sequence[Pixel]) -> None:
        self._bus.transfer(encode(pixels, self._leds))

    def close(self) -> None:
        with suppress(OSError):
            self.show([(0, 0, 0)] * self._leds.count)
        with suppress(OSError):
            self._bus.close()


def _open_spi(leds: Leds) -> Bus:
    device = Path(leds.device)
    if not device.exists():
        raise Absent(f"There is no {device} for the LEDs. Put dtparam=spi=on in config.txt and reboot.")
    from periphery import SPI, SPIError

    try:
        return SPI(leds.device, 0, leds.speed_hz)
    except SPIError as error:
        if isinstance(error.__context__, PermissionError):
            raise denied(device, "spi") from error
        raise DeviceError(
            f"Can't use {device} for the LEDs ({error.strerror}). Check `device` under [leds] in the config."
        ) from error
