"""Puts the table on a card that Raspberry Pi Imager has written, for the Pi to install by itself. See docs/install.md.

It is run before anything is installed, by whichever Python the computer came with, so it needs only 3.9 and pip.
"""

from __future__ import annotations

import argparse
import email
import os
import re
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

REPO = Path(__file__).resolve().parents[1]
FOLDER = "pi-table-install"
CONFIG = "pi-table.toml"
LOG = "pi-table-log.txt"
SCRIPTS = ["card/hook", "card/first-boot", "card/*.service", "systemd/*", "firmware/*"]
SPARE_BYTES = 4_000_000  # for the log, and for what FAT rounds each file up by
WHERE = "The card shows up as a drive named bootfs. If it doesn't, take it out and put it in again."


class Refusal(Exception):
    """Why the card can't be prepared, and what to do about it."""


class System(NamedTuple):
    """A release of Pi OS, as pip sees it."""

    name: str
    python: str
    glibc: int
    machine: str = "aarch64"

    def pip_options(self) -> list[str]:
        tags = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, self.glibc + 1))]
        return [f"--python-version={self.python}", *(f"--platform={tag}_{self.machine}" for tag in tags)]

    def markers(self) -> dict[str, str]:
        return {
            "os_name": "posix",
            "sys_platform": "linux",
            "platform_system": "Linux",
            "platform_machine": self.machine,
            "python_version": self.python,
            "python_full_version": f"{self.python}.2",
        }


# Nothing on the boot partition says for sure which it is, so the card gets the wheels of both.
SYSTEMS = (System("Bookworm", "3.11", glibc=36), System("Trixie", "3.13", glibc=41))


def check(boot: Path) -> None:
    if not boot.is_dir():
        raise Refusal(f"There is no folder {boot}. A path with spaces needs quotes. {WHERE}")
    for name in "config.txt", "cmdline.txt", "issue.txt":
        if not (boot / name).is_file():
            hint = f"Try {boot / 'bootfs'}." if os.path.isdir(boot / "bootfs") else WHERE  # noqa: PTH112 - never raises
            raise Refusal(f"{boot} is not the boot partition of Raspberry Pi OS: it has no {name}. {hint}")
    rewrite = "Write Raspberry Pi OS Lite (64-bit) to it with Imager, where it is under Raspberry Pi OS (other)."
    if (boot / "kernel7.img").exists() or not (boot / "kernel8.img").exists():
        raise Refusal(f"The card has a 32-bit system. {rewrite}")
    if not (boot / "initramfs8").exists():
        raise Refusal(f"The card has no initramfs8, so its system is older than Bookworm. {rewrite}")
    if re.search(rb"stage[3-5]\b", (boot / "issue.txt").read_bytes()):
        raise Refusal(f"The card has a desktop, which would keep the screen from the table. {rewrite}")
    words = first_line(boot / "cmdline.txt").split()
    if not any(word.startswith(b"root=") for word in words):
        raise Refusal(f"The first line of {boot / 'cmdline.txt'} has no root=, so the Pi can't start. {rewrite}")
    if b"overlayroot=tmpfs" in words or b"boot=overlay" in words:
        raise Refusal(
            "The card has the overlay file system on, and would forget the table. Turn it off in raspi-config."
        )
    if not os.access(boot / "cmdline.txt", os.W_OK):
        raise Refusal(f"{boot} can't be written to. Check the lock on the side of the card's adapter.")


def first_line(file: Path) -> bytes:
    return re.split(rb"[\r\n]", file.read_bytes())[0]


def with_hook(cmdline: bytes) -> bytes:
    """Has systemd run card/hook at the next boot, and before Imager's script, which removes every such word."""
    line, *rest = re.split(rb"([\r\n])", cmdline, maxsplit=1)
    words = [word for word in line.rstrip().split(b" ") if not word.endswith(b"/card/hook")]
    # When Pi OS sees Imager's word, it makes /boot/firmware/ of every /boot/ on the line.
    boot = "/boot" if b"systemd.run=/boot/firstrun.sh" in words else "/boot/firmware"
    place = next((place for place, word in enumerate(words) if word.startswith(b"systemd.run")), len(words))
    words.insert(place, f"systemd.run={boot}/{FOLDER}/card/hook".encode())
    for word in b"systemd.run_success_action=reboot", b"systemd.unit=kernel-command-line.target":
        if word not in words:
            words.append(word)
    return b"".join([b" ".join(words), *rest])


def pip(*arguments: str | Path) -> None:
    command = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", *map(str, arguments)]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")
    if done.returncode:
        errors = "".join(re.findall(r"(?m)^.*(?:ERROR|No module named).*\n", done.stdout))
        raise Refusal(f"{errors}pip could not fetch the table's packages. This computer needs pip and a network.")


def lacking(wheels: Path, system: System) -> list[str]:
    """What the wheels need on the Pi alone. pip leaves that out, since it asks about the computer that it runs on."""
    from packaging.requirements import Requirement
    from packaging.utils import canonicalize_name

    present = {canonicalize_name(wheel.name.split("-")[0]) for wheel in wheels.glob("*.whl")}
    needs = (Requirement(line) for wheel in sorted(wheels.glob("*.whl")) for line in requirements_of(wheel))
    return [
        f"{need.name}{need.specifier}"
        for need in needs
        if canonicalize_name(need.name) not in present and need.marker and need.marker.evaluate(system.markers())
    ]


def requirements_of(wheel: Path) -> list[str]:
    with zipfile.ZipFile(wheel) as archive:
        name = next(name for name in archive.namelist() if re.fullmatch(r"[^/]+\.dist-info/METADATA", name))
        return email.message_from_bytes(archive.read(name)).get_all("Requires-Dist", [])


def fetch(table: Path, system: System, wheels: Path) -> None:
    wanted = [str(table)]
    while wanted:
        pip("download", "--only-binary=:all:", *system.pip_options(), "--dest", wheels, *wanted)
        wanted = lacking(wheels, system)


def collect_wheels(work: Path, systems: Sequence[System]) -> list[Path]:
    print("Packing the table. All this takes a minute or so.")
    pip("wheel", "--no-deps", "--ignore-requires-python", "--wheel-dir", work, REPO)
    [table] = work.glob("*.whl")
    pip("download", "--no-deps", "--dest", work / "tools", "packaging>=24")
    sys.path[:0] = map(str, (work / "tools").iterdir())  # a wheel can be imported as it is
    for system in systems:
        print(f"Fetching what it needs on {system.name}")
        fetch(table, system, work / system.name)
    return [wheel for system in systems for wheel in (work / system.name).iterdir()]


def scripts() -> Iterator[tuple[str, bytes]]:
    for file in (file for pattern in SCRIPTS for file in REPO.glob(pattern) if file.is_file()):
        # git on Windows may have changed the line ends.
        yield file.relative_to(REPO).as_posix(), file.read_bytes().replace(b"\r\n", b"\n")


def write(file: Path, content: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("wb") as stream:
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())


def replace(file: Path, content: bytes) -> None:
    draft = file.with_name(f"{file.name}.new")
    write(draft, content)
    draft.replace(file)


def put_on(boot: Path, files: dict[str, bytes]) -> None:
    """cmdline.txt comes last, so that a card that is pulled half-way starts as it did before."""
    draft = boot / f"{FOLDER}.new"
    needed = sum(map(len, files.values())) + SPARE_BYTES
    free = shutil.disk_usage(boot).free + sum(file.stat().st_size for file in draft.rglob("*") if file.is_file())
    if free < needed:
        raise Refusal(
            f"{boot} has {free // 10**6} MB free, and the table needs {needed // 10**6 + 1} MB. Make room there."
        )
    print(f"Writing to {boot}")
    try:
        shutil.rmtree(draft, ignore_errors=True)
        for name, content in files.items():
            write(draft / name, content)
        shutil.rmtree(boot / FOLDER, ignore_errors=True)
        draft.rename(boot / FOLDER)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    if not (boot / CONFIG).exists():
        replace(boot / CONFIG, files[f"firmware/{CONFIG}"])
    replace(boot / LOG, b"The card is prepared, and no Pi has found the table on it yet.\n")
    replace(boot / "cmdline.txt", with_hook((boot / "cmdline.txt").read_bytes()))


def prepare(boot: Path, systems: Sequence[System] = SYSTEMS) -> None:
    check(boot)
    with TemporaryDirectory() as work:
        wheels = {f"wheels/{wheel.name}": wheel.read_bytes() for wheel in collect_wheels(Path(work), systems)}
    put_on(boot, {**dict(scripts()), **wheels})


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        description="Puts the table on a card with 64-bit Raspberry Pi OS Lite, or upgrades it."
    )
    parser.add_argument(
        "boot", nargs="?", help=r"the card's boot partition, such as /Volumes/bootfs, /media/you/bootfs or D:\ "
    )
    named = parser.parse_args(arguments).boot
    if not named:
        parser.error(rf"name the card, as in `make card BOOT=/Volumes/bootfs` or `py card\prepare.py D:\`. {WHERE}")
    boot = Path(os.path.expanduser(named))  # noqa: PTH111 - Path's raises for an unknown ~name
    try:
        prepare(boot)
    except Refusal as refusal:
        print(f"{refusal}\nNothing has been changed.", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("\nStopped before the card was ready. Run this once more.", file=sys.stderr)
        return 1
    except OSError as error:
        print(f"The card is not ready: {error}. Put it in again, and run this once more.", file=sys.stderr)
        return 1
    print(
        f"The card is ready. Its settings are in {boot / CONFIG}.\n"
        "Eject it, put it in the Pi and switch on. It installs for some minutes, and then the table starts.\n"
        f"If it doesn't, put the card back here and read {LOG}."
    )
    return 0


if __name__ == "__main__":
    sys.exit(main())
