"""Puts the table on a card that Imager has written, for the Pi to install by itself. See docs/run/install.md."""

from __future__ import annotations

import argparse
import os
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # it is run as a script

from card import REPO, Refusal, bootfs, builds, cmdline, config, real_voice
from card.choices import Choices, understand
from card.wheels import SYSTEMS, collect_wheels

FOLDER = "pi-table-install"
CONFIG = "pi-table.toml"
LOG = "pi-table-log.txt"
HAS_REAL_VOICE = "real-voice"  # an empty file in the folder, so that an upgrade renders it again
SCRIPTS = ["card/hook", "card/first-boot", "card/*.service", "systemd/*", "firmware/*"]
SPARE_BYTES = 4_000_000  # for the log, and for what FAT rounds each file up by


def settings(choices: Choices, present: bytes) -> config.Settings:
    chosen = {}
    if choices.language:
        chosen["table", "language"] = f'"{choices.language}"'
    if choices.build:
        chosen |= builds.lines_for(choices.build, present)
    return chosen


def boot_files(boot: Path, choices: Choices) -> dict[str, bytes]:
    """cmdline.txt comes last, so that a card that is pulled half-way starts as it did before."""
    present = (boot / CONFIG).read_bytes() if (boot / CONFIG).exists() else dict(scripts())[f"firmware/{CONFIG}"]
    line = (boot / "cmdline.txt").read_bytes()
    if choices.country:
        line = cmdline.with_country(line, choices.country)
    changed = config.with_settings(present, settings(choices, present))
    return {
        **({f"{CONFIG}.before": present} if changed != present and (boot / CONFIG).exists() else {}),
        CONFIG: changed,
        LOG: b"The card is prepared, and no Pi has found the table on it yet.\n",
        "cmdline.txt": cmdline.with_hook(line, f"{FOLDER}/card/hook"),
    }


def table_files(wants_real_voice: bool) -> dict[str, bytes]:
    files = dict(scripts())
    with TemporaryDirectory() as name:
        work, source = Path(name), REPO
        if wants_real_voice and not real_voice.is_in(source):
            source = real_voice.copy_with_it(source, work)
        if real_voice.is_in(source):
            files[HAS_REAL_VOICE] = b""
        return files | {f"wheels/{wheel.name}": wheel.read_bytes() for wheel in collect_wheels(work, SYSTEMS, source)}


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


def put_on(boot: Path, files: dict[str, bytes], beside: dict[str, bytes]) -> None:
    """`files` replace the table's folder, and then come those `beside` it, in their order."""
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
    for name, content in beside.items():
        if not (boot / name).exists() or (boot / name).read_bytes() != content:
            replace(boot / name, content)


def prepare(boot: Path, choices: Choices) -> None:
    bootfs.check(boot)
    if not choices.voice and (boot / FOLDER / HAS_REAL_VOICE).exists():
        choices = choices._replace(voice="real")
    print(f"Preparing {boot}" + "".join(f", {name} {value}" for name, value in choices._asdict().items() if value))
    boot_files(boot, choices)  # to refuse before the long wait
    put_on(boot, table_files(choices.voice == "real"), boot_files(boot, choices))


def parse(arguments: Sequence[str]) -> tuple[str | None, Choices]:
    parser = argparse.ArgumentParser(
        description="Puts the table on a card with 64-bit Raspberry Pi OS Lite, or upgrades it.",
        epilog="LANGUAGE=nb is the same as --language nb, and so on. What is left out stays as the card has it.",
    )
    parser.add_argument(
        "folder", nargs="?", help=r"the card, such as /Volumes/bootfs or D:\. Left out, it is looked for"
    )
    parser.add_argument("--boot", help=argparse.SUPPRESS)
    parser.add_argument("--language", help="en or nb")
    parser.add_argument("--country", help="the Wi-Fi's, in two letters such as NO or GB")
    parser.add_argument("--build", help="spider, box, usb or table")
    parser.add_argument("--voice", help="real renders the real Norwegian voice, and shipped does without")
    flags = [re.sub(r"^[A-Za-z]+=", lambda name: f"--{name[0].lower()}", word) for word in arguments]
    told = parser.parse_args(flags)
    return told.folder or told.boot, Choices(told.language, told.country, told.build, told.voice)


def main(arguments: Sequence[str]) -> int:
    named, typed = parse(arguments)
    try:
        choices = understand(typed)
        boot = Path(os.path.expanduser(named)) if named else bootfs.find()  # noqa: PTH111 - Path's raises for ~nobody
        prepare(boot, choices)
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
    sys.exit(main(sys.argv[1:]))
