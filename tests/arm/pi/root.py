"""A root file system with the packages of Pi OS Lite that the table needs."""

import uuid
from pathlib import Path

from tests.arm import trixie
from tests.kernel.rig.cache import cached, copy, run

PACKAGES = "?essential systemd systemd-sysv udev dbus kmod procps mawk passwd mount e2fsprogs dosfstools"
PACKAGES += " python3 python3-venv ca-certificates libasound2t64 libstdc++6"


def trixie_root() -> Path:
    return cached("arm-root", [Path(__file__)], _build) / "root"


def _build(out: Path) -> None:
    """Does what the packages' own scripts would have done, as far as booting and installing need it."""
    root = out / "root"
    trixie.unpack(PACKAGES.split(), root)
    for name in "passwd", "group":
        copy(root / f"usr/share/base-passwd/{name}.master", root / "etc" / name)
    copy(root / "usr/share/libc-bin/nsswitch.conf", root / "etc/nsswitch.conf")
    (root / "etc/machine-id").write_text(f"{uuid.uuid4().hex}\n")
    (root / "etc/hostname").write_text("raspberrypi\n")
    for folder in "boot/firmware", "usr/local/bin":
        (root / folder).mkdir(parents=True)
    (root / "etc/systemd/system/systemd-binfmt.service").symlink_to("/dev/null")
    (root / "usr/bin/awk").symlink_to("mawk")
    authorities = sorted(root.glob("usr/share/ca-certificates/mozilla/*.crt"))
    (root / "etc/ssl/certs/ca-certificates.crt").write_text("".join(path.read_text() for path in authorities))
    run(trixie.EMULATOR, root / "usr/sbin/ldconfig", "-r", root)
    trixie.compile_all(root / "usr/lib/python3.13")
