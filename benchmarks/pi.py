"""From `make card` to the lobby on an emulated Pi 3B, and what the table's work costs there. See docs/arm.md.

The card, the serial console and pictures of the screen are left in build/pi.

    python -m benchmarks.pi
"""

import json
import shutil
import sys
from contextlib import suppress
from statistics import median

from benchmarks.pi_counts import CARD, FIRST_CARD, KNOWN_LOOP, LOOP
from tests.arm import trixie
from tests.arm.pi.card import read_boot_file, write_card
from tests.arm.pi.machine import Pi, Restarted
from tests.arm.pi.screen import filming, shows_the_lobby
from tests.card.imaged import imaged
from tests.kernel.rig.cache import REPO, run

FOLDER = REPO / "build/pi"
IMAGE = FOLDER / "card.img"
RELEASE = "ac5b9a7"
SCREEN, OTHER_SCREENS = (800, 480), [(320, 240), (1920, 1080)]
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


def count(size: tuple[int, int], ours: list[str], compared: list[str]) -> dict[str, list[int]]:
    def counts(work: str, path: str = "") -> dict[str, list[int]]:
        printed = pi.run(f"PYTHONPATH={path} /opt/pi-table/current/bin/python -m benchmarks.pi_counts {work}")
        return json.loads(printed.splitlines()[-1])

    def millions(counted: list[int]) -> str:
        return f"{median(counted) / 1e6:9.1f}{max(counted) / 1e6:9.1f}" if counted else ""

    print(f"\n{f'Millions of instructions at {size[0]} x {size[1]}':<44}   median     most  {RELEASE}: median, most")
    found = {}
    with Pi(IMAGE, size) as pi:
        wait_for_the_table(pi)
        pi.run("systemctl stop pi-table; /opt/pi-table/current/console off")
        for work in *ours, *compared:
            today, before = counts(work), counts(work, RELEASE) if work in compared else {}
            for label, counted in today.items():
                print(f"  {label:<42}{millions(counted)}{millions(before.get(label, []))}", flush=True)
            found |= today
        pi.run("sync")
    return found


def main() -> None:
    make_card()
    boot_to_the_lobby()
    (FOLDER / "pi-table-log.txt").write_text(read_boot_file(IMAGE, "pi-table-log.txt"))
    found = count(SCREEN, ["clock", "turns", "first_cards"], ["start", "cards"])
    for size in OTHER_SCREENS:
        count(size, [], ["cards"])
    if abs(found[KNOWN_LOOP][0] / LOOP - 1) > 0.01:
        sys.exit("The clock doesn't count instructions.")
    if max(found[CARD] + found[FIRST_CARD]) > MOST_FOR_A_CARD:
        sys.exit(f"A card took over {MOST_FOR_A_CARD:,} instructions at {SCREEN[0]} x {SCREEN[1]}.")


if __name__ == "__main__":
    main()
