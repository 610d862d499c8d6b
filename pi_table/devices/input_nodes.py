"""Which of the kernel's input devices can be played with, from what sysfs says of them. Nothing is opened."""

import os
import re
import struct
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from pi_table.devices import Absent
from pi_table.games.inputs import MS
from pi_table.table.buttons.keymap import Controller

CLASS = Path("/sys/class/input")
NODES = Path("/dev/input")

UNKNOWN_POLL_US = 16 * MS  # taken for Bluetooth, and whatever else doesn't say
FINEST_POLL_US = MS  # a device that asks to be polled more often needn't scan its keys as often

# From <linux/input.h> and <linux/input-event-codes.h>.
_BUILT_IN_BUSES = (0x19, 0x1E)  # power buttons and infrared; HDMI-CEC
_POWER_KEYS = {116, 142, 143, 205}
_TYPING_KEYS = frozenset(range(1, 112))
_LETTER_KEYS = frozenset(range(16, 26))  # Q to P. Some keyboards claim joystick keys as well
_JOYSTICK_KEYS = frozenset([*range(0x120, 0x140), *range(0x2C0, 0x2E8)])
_OTHER_BUTTONS = frozenset([*range(0x100, 0x10A), *range(0x220, 0x224)])
_POINTER_KEYS = frozenset([0x110, 0x140, 0x14A])
PLAYABLE = frozenset(range(1, 0x100)) - _POWER_KEYS | _JOYSTICK_KEYS | _OTHER_BUTTONS

_BUZZ_FIRST_KEY, _BUZZ_KEYS = 0x2C0, 5  # a handset's keys follow each other, with the big red one first


class Lamp(Struct, frozen=True):
    """A Buzz! handset's."""

    brightness: Path
    keys: range


class Node(Struct, frozen=True):
    """An event device that has keys to play with."""

    folder: Path
    controller: Controller
    poll_us: int
    keyboard: bool

    @property
    def path(self) -> Path:
        return NODES / self.folder.name

    @property
    def lamps(self) -> list[Lamp]:
        leds = sorted(self.folder.parent.glob("device/leds/*::buzz[1-4]"))
        firsts = (_BUZZ_FIRST_KEY + _BUZZ_KEYS * (int(led.name[-1]) - 1) for led in leds)
        return [Lamp(led / "brightness", range(at, at + _BUZZ_KEYS)) for led, at in zip(leds, firsts, strict=True)]

    def __str__(self) -> str:
        name, port = self.controller.name, self.controller.port
        return f'"{name}" ({self.folder.name}{f" at {port}" if port else ""}, timed to {self.poll_us / MS:g} ms)'


def folders() -> set[Path]:
    """One for each event device. The kernel uses a name like event3 again, but never the same folder."""
    try:
        links = [link for link in CLASS.iterdir() if link.name.startswith("event")]
    except OSError:
        return set()
    return {folder for link in links if (folder := _target(link))}


def nodes() -> list[Node]:
    found = []
    for folder in sorted(folders()):
        with suppress(Absent):
            found.append(describe(folder))
    return [node for node in found if node]


def describe(folder: Path) -> Node | None:
    """None for a mouse, a power button, a TV's remote and the like. Raises `Absent` while it is coming or going."""
    device = folder.parent
    try:
        keys, bus = _bits(_read(device / "capabilities/key")), int(_read(device / "id/bustype"), 16)
        is_pad = bool(keys & _JOYSTICK_KEYS or (keys & _OTHER_BUTTONS and not keys & (_POINTER_KEYS | _TYPING_KEYS)))
        if bus in _BUILT_IN_BUSES or not (is_pad or keys & _TYPING_KEYS):
            return None
        interface = next((each for each in device.parents if (each / "bInterfaceNumber").exists()), None)
        is_usb = interface is not None and bus == 0x03  # a Bluetooth adapter may be on USB too
        model = f"{_read(device / 'id/vendor')}:{_read(device / 'id/product')}"
        part = (int(_read(interface / "bInterfaceNumber"), 16) if interface and is_usb else 0, _place(device))
        controller = Controller(
            _read(device / "name") or "nameless",
            f"{model}/{part[0]}.{part[1]}" if any(part) else model,
            _read(device / "uniq"),
            _read(device / "phys"),
        )
        poll_us = _poll_us(interface) if interface and is_usb else UNKNOWN_POLL_US
    except (OSError, ValueError) as error:
        raise Absent(f"{folder.name} is being plugged in or pulled.") from error
    return Node(folder, controller, poll_us, keyboard=not is_pad or keys >= _LETTER_KEYS)


def _target(link: Path) -> Path | None:
    """In one system call, where `resolve` makes a dozen: this runs twice a second."""
    try:
        return Path(os.path.normpath(link.parent / link.readlink()))
    except OSError:
        return None


def _place(device: Path) -> int:
    """An encoder for two players is one plug with two devices, which are alike in all else."""
    if not (device / "device").exists():
        return 0
    numbers = sorted(int(sibling.name.removeprefix("input")) for sibling in device.parent.glob("input[0-9]*"))
    return numbers.index(int(device.name.removeprefix("input")))


def _poll_us(interface: Path) -> int:
    """What its endpoint asks for. The host may poll more often, but never less."""
    if not (endpoints := sorted(interface.glob("ep_8?"))):  # the kernel lists them after the event device
        raise FileNotFoundError(interface / "ep_81")
    for endpoint in endpoints:
        if _read(endpoint / "type") == "Interrupt" and (
            found := re.fullmatch(r"(\d+)([mu])s", _read(endpoint / "interval"))
        ):
            return max(FINEST_POLL_US, int(found[1]) * (MS if found[2] == "m" else 1))
    return UNKNOWN_POLL_US


def _bits(words: str) -> set[int]:
    width = 8 * struct.calcsize("L")
    mask = sum(int(word, 16) << width * place for place, word in enumerate(reversed(words.split())))
    return {bit for bit in range(mask.bit_length()) if mask >> bit & 1}


def _read(path: Path) -> str:
    """A device chooses its own name, which ends up in logs and terminals."""
    text = path.read_bytes().decode(errors="replace")
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())
