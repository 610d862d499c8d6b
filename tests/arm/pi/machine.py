"""One boot of QEMU's Pi 3B. QEMU has no firmware, so this does the firmware's part."""

import json
import socket
from itertools import chain
from pathlib import Path
from tempfile import NamedTemporaryFile

import pygame

from tests.arm.pi.card import read_boot_file
from tests.arm.pi.kernel import kernel
from tests.kernel.rig.cache import copy, run
from tests.kernel.rig.guest import Guest

FRAMEBUFFER = 0x3C100000  # where QEMU's display reads its pixels


class Restarted(Exception):
    """The Pi has asked to restart, and the next boot must read the card anew."""


class Pi(Guest):
    """Its clock counts instructions at 1 ns each, and skips idle time."""

    def __init__(self, image: Path, size: tuple[int, int]) -> None:
        self.console, self._monitor = image.with_name("console.log"), image.with_name("monitor")
        self.cmdline = read_boot_file(image, "cmdline.txt").splitlines()[0]
        options = "-M raspi3b -icount shift=0,sleep=off -nic none -display none -no-reboot"
        options += " -global bcm2837.enabled-cpus=1"  # cores take turns, and one that waited for another would count on
        options += f" -global bcm2835-fb.xres={size[0]} -global bcm2835-fb.yres={size[1]}"
        options += " -chardev stdio,id=agent,signal=off -serial chardev:agent"
        settings = {
            "-serial": f"file:{self.console}",
            "-qmp": f"unix:{self._monitor},server=on,wait=off",
            "-drive": f"file={image},format=raw,if=sd,cache=unsafe",
            "-kernel": kernel() / "vmlinuz",
            "-initrd": kernel() / "initrd",
            "-dtb": _device_tree(image.with_name("pi.dtb"), size),
            "-append": f"panic=-1 nr_cpus=1 iomem=relaxed {self.cmdline.replace('serial0', 'ttyS1')}",
        }
        self._start(["qemu-system-aarch64", *options.split(), *map(str, chain(*settings.items()))])

    def wait_until_up(self) -> None:
        self._answer()

    def screen(self) -> pygame.Surface:
        with socket.socket(socket.AF_UNIX) as monitor, monitor.makefile() as answers, NamedTemporaryFile() as dump:
            monitor.connect(str(self._monitor))
            for command, arguments in ("qmp_capabilities", {}), ("screendump", {"filename": dump.name}):
                monitor.sendall(json.dumps({"execute": command, "arguments": arguments}).encode())
                if not any("return" in json.loads(line) for line in answers):
                    raise ConnectionError("QEMU has ended")
            return pygame.image.load(dump.name)

    def _answer(self) -> tuple[int, str]:
        try:
            return super()._answer()
        except RuntimeError:
            if b"reboot: Restarting system" in self.console.read_bytes():
                raise Restarted from None
            raise


def _device_tree(path: Path, size: tuple[int, int]) -> Path:
    """With a screen, and with the first serial port taken from Bluetooth."""
    copy(kernel() / "pi.dtb", path)
    width, height = size
    node = f"/chosen/framebuffer@{FRAMEBUFFER:x}"
    run("fdtput", "--remove", path, "/soc/serial@7e201000/bluetooth")
    for name, value in {"reg": (FRAMEBUFFER, width * height * 2), "width": [width], "height": [height]}.items():
        run("fdtput", "-p", "-tu", path, node, name, *map(str, value))
    run("fdtput", "-tu", path, node, "stride", str(width * 2))
    run("fdtput", "-ts", path, node, "compatible", "simple-framebuffer")
    run("fdtput", "-ts", path, node, "format", "r5g6b5")
    for cells in "#address-cells", "#size-cells":
        run("fdtput", "-tu", path, "/chosen", cells, "1")
    run("fdtput", path, "/chosen", "ranges")
    return path
