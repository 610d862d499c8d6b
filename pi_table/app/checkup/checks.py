"""What can be learnt of the machine without touching anything, so that it is safe beside a running table."""

import os
import platform
import re
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from pi_table import __version__
from pi_table.app import assemble
from pi_table.app.checkup import microphone, usb
from pi_table.app.checkup.installed import Installed
from pi_table.app.config import LoadedConfig
from pi_table.app.config.sections import Config
from pi_table.app.health import CONFIG, DAMAGED, DISK, SUPPLY, Health
from pi_table.app.outputs.subscribers import TROUBLES
from pi_table.app.saver import has_little_room
from pi_table.devices import Absent, DeviceError, supply
from pi_table.devices.access import denied
from pi_table.devices.factories import open_factory
from pi_table.devices.pins import Panel
from pi_table.devices.screens import find_screen
from pi_table.devices.sound_cards import cards_to_try
from pi_table.devices.speaker import NO_CARD
from pi_table.devices.wiring import Pins
from pi_table.storage.mounts import forgetfulness
from pi_table.table.equipment import Equipment
from pi_table.table.settings.choices import offers
from pi_table.table.settings.settings import Settings

MODEL = Path("/proc/device-tree/model")
DEV = Path("/dev")
OLDEST_KERNEL = (5, 10)  # the first with version 2 of the GPIO character device
STOP_IT = "For the guided test, stop it first: `sudo systemctl stop pi-table`."


class Check(Struct, frozen=True):
    """One thing that the doctor looked at."""

    name: str
    status: Literal["ok", "warn", "fail"]  # the table plays with a warning, but not well with a failure
    detail: str  # what was found, and how to mend it


def run(config: Config, table: Installed) -> list[Check]:
    health, needs_pins = table.health, not usb.is_used(table.keymap)
    return [
        _check("board", _board),
        _check("kernel", _kernel),
        _check("chip", partial(_chip, config.pins, health), required=needs_pins),
        _check("permissions", partial(_permissions, config)),
        _check("lines", partial(_lines, config.pins, health), required=needs_pins),
        _check("buttons", partial(_buttons, health)),
        _check("usb", partial(usb.report, table.keymap, health.running)),
        _check("spi", partial(_spi, config, health)),
        _check("framebuffer", partial(_in_use, health, "display", lambda: find_screen(config.display.name))),
        _check("sound", partial(_sound, config, table)),
        _check("microphone", partial(microphone.report, config.sound.microphone, table)),
        _check("under-voltage", partial(_power, health)),
        _check("storage", partial(_storage, table.folder, health, config.table.records_mb)),
        _check("config", partial(_config, health)),
    ]


def report(loaded: LoadedConfig, table: Installed, found: list[Check]) -> dict[str, Any]:
    versions = {"pi_table": __version__, "python": platform.python_version()}
    return versions | {"checks": found, "config": loaded.config, "in_force": _in_force(loaded, table)}


def _in_force(loaded: LoadedConfig, table: Installed) -> dict[str, Any]:
    """The settings, and each game's rules and house rules, with all that was chosen at the table or on a phone."""
    configured, house = assemble.configured(loaded.config), assemble.house_rules(loaded, table.overrides)
    settings = Settings(table.preferences, configured, house, Equipment(configured.display))
    chosen = {key: getattr(table.preferences, key) for key in offers()}
    return {"settings": chosen | {"language": settings.language, "upright": settings.upright}} | {
        game: {"rules": {key: each.value for key, each in settings.rules(game).items()}, "house_rules": box.config}
        for game, box in house.boxes.items()
    }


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


def _chip(pins: Pins, health: Health) -> str:
    if not _uses_gpiod(pins):
        if not health.running:  # RPi.GPIO fails only when it is asked for edges
            with closing(open_factory(pins)) as factory:
                Panel(pins, factory).close()
        return f"{'rpigpio' if pins.factory == 'rpigpio' else 'mock pins'}, with no kernel timestamps"
    from pi_table.devices.gpiod_factory import find_chip

    with find_chip(pins.chip) as chip:
        info = chip.get_info()
    return f"{info.label} ({info.name}), {info.num_lines} lines"


def _lines(pins: Pins, health: Health) -> str:
    if health.running:
        return f"the table is running, and has them. {STOP_IT}"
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


def _spi(config: Config, health: Health) -> str:
    if not Path(config.leds.device).exists():
        raise Absent(f"There is no {config.leds.device} for the LEDs. Put dtparam=spi=on in config.txt and reboot.")
    if health.running and (use := health.parts.get("LEDs")) and not use.works:
        raise Absent(f"The running table has no LEDs. {use.detail}")
    leds = config.leds
    return f"{leds.device}, for {leds.count} {leds.chip.upper()} LEDs within {leds.budget_ma} mA"


def _in_use(health: Health, part: str, would_use: Callable[[], object]) -> str:
    """What the running table says that it has, and only failing that what one would take."""
    if health.running and (use := health.parts.get(part)):
        if not use.works:
            raise Absent(f"The running table has no {part}. {use.detail}")
        return f"the table is using {use.detail}"
    return f"not in use now. The table would take {would_use()}"


def _sound(config: Config, table: Installed) -> str:
    if not table.preferences.volume:
        raise Absent("The volume is 0, so the table is silent. Turn it up in the settings.")
    return _in_use(table.health, "sound", partial(_likeliest_card, config, table.preferences.speaker))


def _likeliest_card(config: Config, chosen: str) -> object:
    if not (cards := cards_to_try(config.sound.card, chosen)):
        raise Absent(NO_CARD)
    return cards[0]


def _when(health: Health, starts_ago: int) -> str:
    return "in an earlier run" if starts_ago else "in this run" if health.running else "in the last run"


def _buttons(health: Health) -> str:
    noticed = ((*what.partition(" ")[::2], ago) for what, ago in health.noticed.items())
    troubles = [
        f"Seen {_when(health, ago)}: the button {button} {TROUBLES[trouble]}"
        for button, trouble, ago in noticed
        if trouble in TROUBLES
    ]
    if troubles:
        raise Absent(" ".join(troubles))
    return "the table has noticed nothing wrong with them" if health.boot else "the table hasn't run here yet"


def _power(health: Health) -> str:
    alarm = supply.find_alarm()
    if alarm and supply.is_raised(alarm):
        raise DeviceError(f"The supply is sagging. {supply.MEND}")
    if (ago := health.noticed.get(SUPPLY)) is not None:
        raise (Absent if ago else DeviceError)(f"The supply sagged {_when(health, ago)}. {supply.MEND}")
    if not alarm:
        raise Absent("There is no rpi_volt sensor to ask. On a Pi, try `vcgencmd get_throttled`.")
    return "none now, and none that the table has noticed"


def _storage(folder: Path, health: Health, records_mb: int) -> str:
    if health.running and (use := health.parts.get(DISK)) and not use.works:
        raise DeviceError(f"The table can't save, and keeps what is new in memory until it can. {use.detail}")
    troubles = [
        f"{what.partition(' ')[2]} was found damaged {_when(health, ago)}. It is kept as NAME.damaged-N in {folder}."
        for what, ago in health.noticed.items()
        if what.startswith(DAMAGED)
    ]
    if has_little_room(folder):
        troubles.append("The card is nearly full. Make room on it, or download a backup and put it on a larger one.")
    if reason := forgetfulness(folder):
        troubles.append(reason)
    if troubles:
        raise Absent(" ".join(troubles))
    cap = f", and the oldest games are deleted beyond records_mb = {records_mb}" if records_mb else ""
    return f"records and scores are kept in {folder}{cap}"


def _config(health: Health) -> str:
    if health.running and (use := health.parts.get(CONFIG)):
        raise DeviceError(f"The table runs on its last good settings. Mend this, and start it again: {use.detail}")
    return "it has no fault"
