"""From `make card` to the lobby on an emulated Pi 3B, and what the table's work costs there.

The card, the serial console and pictures of the screen are left in build/pi.

    python -m benchmarks.pi
    python -m benchmarks.pi motion first_cards   # only those counts, of the checkout, on the card of an earlier run
"""

import json
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from statistics import median

from benchmarks.motion import p95
from benchmarks.pi_counts import CARD, FIRST_CARD, KNOWN_LOOP, LOOP, MOVING
from tests.arm import trixie
from tests.arm.pi.card import read_boot_file, write_boot_file, write_card
from tests.arm.pi.machine import Pi, Restarted
from tests.arm.pi.screen import filming, shows_the_lobby
from tests.card.imaged import imaged
from tests.kernel.rig.cache import REPO, run

FOLDER = REPO / "build/pi"
IMAGE = FOLDER / "card.img"
RELEASE = "ac5b9a7"
SCREEN, TV = (800, 480), (1920, 1080)
WORK = {
    SCREEN: ["clock", "turns", "first_cards", "motion", "start", "cards"],
    (320, 240): ["cards"],
    TV: ["first_cards", "motion", "cards"],
}
COMPARED = "start", "cards"  # with the release
MOST_FOR_A_MOVING_FRAME = {SCREEN: 15_000_000, TV: 30_000_000}  # at the median
MOST_FOR_A_CARD = 5_000_000
MOST_BOOTS = 4
HARDENED = ["NoNewPrivs:\t1", "Seccomp:\t2", "CapBnd:\t0000000000000000"]


def make_card() -> None:
    shutil.rmtree(FOLDER, ignore_errors=True)
    boot, bench = imaged(FOLDER / "boot"), FOLDER / "bench"
    run(sys.executable, REPO / "card/prepare.py", boot)
    for needed in "benchmarks", "tests/hearing":
        shutil.copytree(REPO / needed, bench / needed)
    run("git", "archive", f"--prefix={RELEASE}/", "--output", FOLDER / "release.tar", RELEASE, "pi_table", cwd=REPO)
    run("tar", "-xf", FOLDER / "release.tar", "-C", bench)
    trixie.compile_all(bench / RELEASE)
    write_card(IMAGE, boot, bench)


def add_the_checkout() -> None:
    """To the card's boot partition, with its bytecode, which saves installing it."""
    shutil.rmtree(folder := FOLDER / "bench", ignore_errors=True)
    shutil.copytree(REPO / "benchmarks", folder / "benchmarks")
    shutil.copytree(REPO / "pi_table", folder / "checkout/pi_table")
    trixie.compile_all(folder)
    run("tar", "-cf", FOLDER / "checkout.tar", "-C", folder, ".")
    write_boot_file(IMAGE, FOLDER / "checkout.tar")


def boot_to_the_lobby() -> None:
    """Nothing is typed, and the Pi is only looked at."""
    for boot in range(1, MOST_BOOTS + 1):
        with Pi(IMAGE, SCREEN) as pi, filming(pi, FOLDER / f"boot-{boot}"), suppress(Restarted):
            print(f"Boot {boot}: {pi.cmdline}", flush=True)
            wait_for_the_table(pi)
            check_the_table(pi)
            pi.run("sync")
            return
    sys.exit(f"The Pi has restarted {MOST_BOOTS} times.")


def wait_for_the_table(pi: Pi) -> None:
    """Until an installation has ended too, one way or the other."""
    pi.wait_until_up()
    busy = "systemctl list-jobs --no-legend | grep -q . || systemctl is-active --quiet pi-table-install"
    while pi.attempt(f"sleep 5; {busy}")[0] == 0:
        pass
    if pi.attempt("systemctl is-active pi-table")[0]:
        sys.exit(f"The table is not running. The card's log:\n{pi.run('cat /boot/firmware/pi-table-log.txt')}")


def check_the_table(pi: Pi) -> None:
    def unit(name: str) -> str:
        return pi.run(f"systemctl show -P {name} pi-table")

    pi.run("sleep 15")  # longer than its watchdog waits
    status = pi.run(f"cat /proc/{unit('MainPID')}/status").splitlines()
    lines = pi.run("grep -c pi-table /sys/kernel/debug/gpio")
    if unit("NRestarts") != "0" or not set(HARDENED) <= set(status) or "Uid:\t0\t0\t0\t0" in status:
        sys.exit(f"The service has been restarted, or is not hardened:\n{pi.run('systemctl status pi-table')}")
    if not any(shows_the_lobby(pi, FOLDER / "lobby.png") for _ in range(5)):  # it may be caught in mid-frame
        sys.exit(f"The screen is not the lobby: see {FOLDER / 'lobby.png'}")
    ready_s = int(unit("ActiveEnterTimestampMonotonic")) / 1e6
    print(f"In the lobby, holding {lines} GPIO lines, {ready_s:.0f} s into this boot at an instruction a nanosecond")


def count(size: tuple[int, int], works: list[str], of_the_checkout: bool) -> dict[str, list[int]]:
    def counts(work: str, path: str) -> dict[str, list[int]]:
        printed = pi.run(f"PYTHONPATH={path} /opt/pi-table/current/bin/python -m benchmarks.pi_counts {work}")
        return json.loads(printed.splitlines()[-1])

    def millions(counted: list[int]) -> str:
        figures = (median(counted), p95(counted), max(counted)) if counted else ()
        return "".join(f"{figure / 1e6:8.1f}" for figure in figures)

    print(f"\n{f'Millions of instructions at {size[0]} x {size[1]}':<44}  median     p95    most  and of {RELEASE}")
    found = {}
    with Pi(IMAGE, size) as pi:
        wait_for_the_table(pi)
        pi.run("systemctl stop pi-table; /opt/pi-table/current/console off")
        if of_the_checkout:
            pi.run("rm -rf checkout; tar --warning=no-timestamp -xf /boot/firmware/checkout.tar")
        for work in works:
            today = counts(work, "checkout" if of_the_checkout else "")
            before = counts(work, RELEASE) if work in COMPARED else {}
            for label, counted in today.items():
                print(f"  {label:<42}{millions(counted)}{millions(before.get(label, []))}", flush=True)
            found |= today
        pi.run("sync")
    return found


def faults(size: tuple[int, int], found: dict[str, list[int]]) -> Iterator[str]:
    for label, counted in found.items():
        where = f"At {size[0]} x {size[1]}, {label}"
        if label == KNOWN_LOOP and abs(counted[0] / LOOP - 1) > 0.01:
            yield "The clock doesn't count instructions."
        if label in (CARD, FIRST_CARD) and size == SCREEN and max(counted) > MOST_FOR_A_CARD:
            yield f"{where} took over {MOST_FOR_A_CARD:,} instructions."
        if label.startswith(MOVING) and median(counted) > MOST_FOR_A_MOVING_FRAME[size]:
            yield f"{where} took a median of over {MOST_FOR_A_MOVING_FRAME[size]:,} instructions."


def main(only: list[str]) -> None:
    if not only:
        make_card()
        boot_to_the_lobby()
        (FOLDER / "pi-table-log.txt").write_text(read_boot_file(IMAGE, "pi-table-log.txt"))
    elif IMAGE.exists() and set(only) <= set(WORK[SCREEN]):
        add_the_checkout()
    else:
        sys.exit(f"After one whole run, any of these can be counted alone: {' '.join(WORK[SCREEN])}")
    found = []
    for size, works in WORK.items():
        if wanted := [work for work in works if work in (only or works)]:
            found += faults(size, count(size, wanted, of_the_checkout=bool(only)))
    if found:
        sys.exit("\n".join(found))


if __name__ == "__main__":
    main(sys.argv[1:])
