"""An SD card laid out as Pi OS's: a FAT boot partition, and a root."""

import re
import shutil
from pathlib import Path

from tests.arm.pi.root import trixie_root
from tests.kernel.rig.cache import HERE, copy, run

MIB = 2**20
BOOT_AT, ROOT_AT, END = 8 * MIB, 520 * MIB, 4096 * MIB

FILES = {
    "etc/systemd/journald.conf": "[Journal]\nForwardToConsole=yes\nTTYPath=/dev/ttyS1\n",
    # QEMU's watchdog resets the Pi as soon as it is armed, which would be before the card is unmounted.
    "etc/systemd/system.conf": "[Manager]\nRebootWatchdogSec=off\n",
    # The real-kernel rig's agent, on a serial port.
    "etc/systemd/system/agent.service": """\
[Service]
WorkingDirectory=/opt/bench
Environment=HOME=/root LANG=C.UTF-8
ExecStartPre=stty -F /dev/ttyAMA0 raw -echo
ExecStartPre=mkdir -p /dev/virtio-ports
ExecStartPre=ln -s ../ttyAMA0 /dev/virtio-ports/agent
ExecStart=/usr/bin/python3 /opt/agent.py
""",
}


def write_card(image: Path, boot: Path, bench: Path) -> None:
    """`boot` fills the boot partition, and `bench` goes to /opt/bench."""
    disk = re.search(r"root=PARTUUID=(\w{8})-02", (boot / "cmdline.txt").read_text())[1]
    with image.open("wb") as file:
        file.truncate(END)
    partitions = f"{BOOT_AT // 512},{(ROOT_AT - BOOT_AT) // 512},c\n{ROOT_AT // 512},,83\n"
    run("sfdisk", image, stdin=f"label: dos\nlabel-id: 0x{disk}\n{partitions}")
    run("mkfs.vfat", "-F32", "-n", "bootfs", f"--offset={BOOT_AT // 512}", image, str((ROOT_AT - BOOT_AT) // 1024))
    run("mcopy", "-s", "-i", f"{image}@@{BOOT_AT}", *boot.iterdir(), "::")

    root = image.with_name("root")
    run("cp", "-a", trixie_root(), root)
    shutil.copytree(bench, root / "opt/bench")
    (root / "etc/fstab").write_text(
        f"PARTUUID={disk}-01 /boot/firmware vfat defaults 0 2\nPARTUUID={disk}-02 / ext4 defaults,noatime 0 1\n"
    )
    for path, text in FILES.items():
        (root / path).write_text(text)
    copy(HERE / "agent.py", root / "opt/agent.py")
    (root / "usr/lib/systemd/system/multi-user.target.wants/agent.service").symlink_to("../agent.service")
    run("mke2fs", "-q", "-t", "ext4", "-E", f"offset={ROOT_AT}", "-d", root, image, f"{(END - ROOT_AT) // 1024}k")
    shutil.rmtree(root)


def write_boot_file(image: Path, file: Path) -> None:
    run("mcopy", "-o", "-i", f"{image}@@{BOOT_AT}", file, "::")


def read_boot_file(image: Path, name: str) -> str:
    return run("mtype", "-i", f"{image}@@{BOOT_AT}", f"::{name}")
