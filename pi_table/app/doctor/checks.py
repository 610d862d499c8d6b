"""What can be learnt of the machine without touching anything, so that it is safe beside a running table."""

import os
import platform
import re
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Literal

from msgspec import Struct

from pi_table.app.config.sections import Config
from pi_table.devices import Absent, DeviceError, speaker
from pi_table.devices.access import denied
from pi_table.devices.display import find_framebuffer, framebuffers
from pi_table.devices.factories import open_factory
from pi_table.devices.wiring import Pins

MODEL = Path("/proc/device-tree/model")
HWMON = Path("/sys/class/hwmon")
DEV = Path("/dev")
OLDEST_KERNEL = (5, 10)  # the first with version 2 of the GPIO character device


class Check(Struct, frozen=True):
    """One thing that the doctor looked at."""

    name: str
    status: Literal["ok", "warn", "fail"]  # the table plays with a warning, but not well with a failure
    detail: str  # what was found, and how to mend it


def run(config: Config) -> list[Check]:
    return [
        _check("board", _board),
        _check("kernel", _kernel),
        _check("chip", partial(_chip, config.pins), required=True),
        _check("permissions", partial(_permissions, config)),
        _check("lines", partial(_lines, config.pins), required=True),
        _check("spi", partial(_spi, config)),
        _check("framebuffer", partial(_framebuffer, config)),
        _check("sound", partial(_sound, config)),
        _check("under-voltage", _power),
    ]


def require_pins(pins: Pins) -> None:
    open_factory(pins).close()


def _check(name: str, look: Callable[[], str], required: bool = False) -> Check:
    try:
        return Check(name, "ok", look())
    except (DeviceError, OSError) as error:
        return Check(name, "warn" if isinstance(error, Absent) and not required else "fail", str(error))


def _board() -> str:
    if not MODEL.exists():
        raise Absent(f"This {platform.machine()} computer is not a Raspberry Pi. `pi-table sim` plays on it.")
    return MODEL.read_text(errors="replace").strip("\0\n")


def _kernel() -> str:
    release = platform.release()
    if platform.system() != "Linux" or tuple(map(int, re.findall(r"\d+", release)[:2])) < OLDEST_KERNEL:
        raise DeviceError(f"{platform.system()} {release} can't stamp edges. Install Pi OS Bookworm or later.")
    return f"Linux {release}"


def _uses_gpiod(pins: Pins) -> bool:
    mocked = os.environ.get("GPIOZERO_PIN_FACTORY", "").strip().lower() == "mock"
    return pins.factory == "gpiod" and platform.system() == "Linux" and not mocked


def _chip(pins: Pins) -> str:
    if not _uses_gpiod(pins):
        with closing(open_factory(pins)) as factory:
            return f"{type(factory).__name__}, with no kernel timestamps"
    from pi_table.devices.gpiod_factory import find_chip

    with find_chip(pins.chip) as chip:
        info = chip.get_info()
    return f"{info.label} ({info.name}), {info.num_lines} lines"


def _lines(pins: Pins) -> str:
    wanted = (*pins.buttons.values(), *pins.lamps.values(), pins.backlight)
    if not _uses_gpiod(pins):
        return "not checked: only gpiod can tell who holds a line"
    from pi_table.devices.gpiod_factory import GpiodFactory

    try:
        GpiodFactory(pins.chip, needs=wanted).close()
    except Absent:
        raise Absent("Can't be checked until the chip is found.") from None
    return f"all {len(wanted)} are free"


def _permissions(config: Config) -> str:
    patterns = {"gpio": "gpiochip*", "video": "fb[0-9]*", "audio": "snd/pcm*p"}
    devices = {device: group for group, pattern in patterns.items() for device in DEV.glob(pattern)}
    if Path(config.leds.device).exists():
        devices[Path(config.leds.device)] = "spi"
    refused = {group: device for device, group in devices.items() if not os.access(device, os.R_OK | os.W_OK)}
    if refused:
        raise DeviceError(" ".join(str(denied(device, group)) for group, device in refused.items()))
    return f"{len(devices)} device files can be opened" if devices else "there are no device files to open"


def _spi(config: Config) -> str:
    if not Path(config.leds.device).exists():
        raise Absent(f"There is no {config.leds.device} for the LEDs. Put dtparam=spi=on in config.txt and reboot.")
    return f"{config.leds.device}, for {config.leds.count} LEDs within {config.leds.budget_ma} mA"


def _framebuffer(config: Config) -> str:
    device = find_framebuffer(config.display.name)
    return f"{device} ({framebuffers()[device]})"


def _sound(config: Config) -> str:
    cards = speaker.cards()
    if not cards:
        raise Absent("There is no sound card. Put dtoverlay=max98357a,no-sdmode in config.txt and reboot.")
    return speaker.find_card(config.sound.card) or f"the default among {', '.join(cards)}"


def _power() -> str:
    sensors = [name.parent for name in HWMON.glob("*/name") if name.read_text().strip() == "rpi_volt"]
    if not sensors:
        raise Absent("There is no rpi_volt sensor to ask. On a Pi, try `vcgencmd get_throttled`.")
    if (sensors[0] / "in0_lcrit_alarm").read_text().strip() != "0":
        raise DeviceError(
            "The supply is sagging. Use a stronger one or thicker leads, or lower `budget_ma` under [leds]."
        )
    return "none in the last few seconds"
