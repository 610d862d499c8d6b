"""The guest's disk: a minimal Debian, the working tree as a clone, and wheels to install it from.

/opt/rig is a virtual environment with the product's wheel and pytest. /opt/pi-table is left to the installer.
"""

import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.kernel.rig.cache import REPO, cached, copy, run
from tests.kernel.rig.kernel import kernel

CLONE = "/home/pi/pi-table"
WHEELS = "/home/pi/wheels"

SUITE = "bookworm"
PACKAGES = "systemd,systemd-sysv,udev,dbus,kmod,procps,python3,python3-venv,libasound2"
TOOLS = ["pytest", "lgpio>=0.2.2", "rpi-lgpio"]  # lgpio is the race benchmark's baseline too
PIP = [sys.executable, "-m", "pip", "--quiet"]

FILES = {
    "etc/hostname": "rig\n",
    "etc/fstab": "/dev/vda / ext4 noatime 0 0\n/dev/vdb /boot/firmware vfat defaults 0 0\n",
    "etc/modules-load.d/rig.conf": "snd-dummy\n",
    # The card takes the amplifier's name, and another comes before it.
    # Loading xhci_pci plugs in the USB speaker and keyboard.
    "etc/modprobe.d/rig.conf": "options snd-dummy enable=1,1 id=Headphones,MAX98357A\nblacklist xhci_pci\n",
    # After the installed product on the path, so that only tests/ and benchmarks/ come from the clone.
    "opt/rig/lib/python3.11/site-packages/clone.pth": f"{CLONE}\n",
    "etc/systemd/system/agent.service": f"""\
[Unit]
Requires=dev-virtio\\x2dports-agent.device
After=dev-virtio\\x2dports-agent.device
[Service]
WorkingDirectory={CLONE}
Environment=HOME=/root LANG=C.UTF-8 PYTHONSAFEPATH=1
ExecStart=/usr/bin/python3 tests/kernel/rig/agent.py
""",
}


def requirements() -> list[str]:
    """What the installer fetches: the product's dependencies, and what builds its wheel."""
    project = tomllib.loads((REPO / "pyproject.toml").read_text())
    return [*project["project"]["dependencies"], *project["build-system"]["requires"]]


def make_disks(folder: Path) -> None:
    """Write `root.img`, and `boot.img`, an empty FAT partition for /boot/firmware."""
    base = cached("python", [*requirements(), *TOOLS, _debian().name], _add_python)
    with TemporaryDirectory(dir=base.parent) as name:
        root = Path(name, "root")
        run("cp", "-al", base / "root", root)  # hard links: files may be added, but not changed
        run("cp", "-a", kernel() / "lib/modules", root / "usr/lib")
        for path, text in FILES.items():
            (root / path).unlink(missing_ok=True)
            (root / path).write_text(text)
        (root / "boot/firmware").mkdir()
        run("ln", "-s", "../agent.service", root / "etc/systemd/system/multi-user.target.wants")
        _add_product(root)
        run("mke2fs", "-q", "-t", "ext4", "-d", root, folder / "root.img", "2G")
    run("mkfs.vfat", "-C", folder / "boot.img", "32768")


def _debian() -> Path:
    def build(out: Path) -> None:
        sources = run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian", f"Codename: {SUITE}")
        mirror = sources.split()[0]
        run("debootstrap", "--variant=minbase", f"--include={PACKAGES}", SUITE, out / "root", mirror)
        _inside(out / "root", "apt-get", "clean")
        _inside(out / "root", "useradd", "--create-home", "pi")

    return cached("debian", [SUITE, PACKAGES], build)


def _add_python(out: Path) -> None:
    root = out / "root"
    run("cp", "-a", _debian() / "root", root)
    for_guest = ["--only-binary=:all:", "--python-version=3.11"]
    run(*PIP, "download", *for_guest, "--dest", f"{root}{WHEELS}", *requirements(), *TOOLS)
    _inside(root, "python3", "-m", "venv", "/opt/rig")
    _install(root, *requirements(), *TOOLS)


def _add_product(root: Path) -> None:
    for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=REPO).split("\0"):
        if (REPO / name).is_file():
            copy(REPO / name, Path(f"{root}{CLONE}", name))
    _install(root, "--no-build-isolation", CLONE)


def _install(root: Path, *arguments: str) -> None:
    _inside(root, "/opt/rig/bin/pip", "install", "--no-index", "--find-links", WHEELS, *arguments)


def _inside(root: Path, *command: str) -> None:
    run("chroot", root, "/usr/bin/env", "-i", "PATH=/usr/sbin:/usr/bin", *command)
