"""Debian's arm64 kernel, with drivers for just the parts of a Pi that QEMU has."""

import lzma
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.arm import trixie
from tests.kernel.rig.cache import cached, copy, run
from tests.kernel.rig.kernel import archive, with_dependencies

INIT = Path(__file__).with_name("init")
# bcm2835 is the card's reader, and the watchdog's driver is what reboots a Pi.
MODULES = "bcm2835 bcm2835_wdt bcm2835-rng crc32c_generic ext4 vfat nls_cp437 nls_ascii nls_utf8 autofs4 snd-aloop"


def kernel() -> Path:
    """A folder with `vmlinuz`, `initrd` and `pi.dtb`. The initramfs loads every module."""
    return cached("arm-kernel", [Path(__file__), INIT], _build)


def _build(out: Path) -> None:
    with TemporaryDirectory(dir=out) as name:
        tree, initrd = Path(name, "tree"), Path(name, "initrd")
        trixie.unpack(["linux-image-arm64", "busybox-static"], tree)
        [image] = tree.glob("boot/vmlinuz-*")
        release = image.name.removeprefix("vmlinuz-")
        copy(image, out / "vmlinuz")
        copy(next(tree.rglob("bcm2837-rpi-3-b.dtb")), out / "pi.dtb")
        copy(tree / "usr/bin/busybox", initrd / "busybox")
        copy(INIT, initrd / "init")
        (initrd / "modules").mkdir()
        run("depmod", "-b", tree, release)
        for order, module in enumerate(with_dependencies(tree, release, MODULES.split())):
            (initrd / f"modules/{order:02}-{module.stem}").write_bytes(lzma.decompress(module.read_bytes()))
        archive(initrd, out / "initrd")
