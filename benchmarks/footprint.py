"""Start-up time, memory and CPU, beside Mission Pinball Framework. Linux only.

    python -m benchmarks.footprint PATH_TO_MPF

Ready is from starting the process until the table has drawn its first frame with its pins claimed, and until MPF
logs the end of its reset. MPF has six switches on its virtual platform, its config cached, and no display or sound.
The table draws at 800 x 480.
"""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory

from pi_table import games
from pi_table.views.kit import tunes

STARTS = 15
WATCH_S = 120  # long enough to fill the table's caches
MOST_MIB = 60
# The stand, spared the same imports as `pi-table run`. The mock pins would bring one of them back.
STAND = """import sys
from pi_table.app import spared
spared.import_sparingly()
sys.modules["importlib_metadata"] = spared.BACKPORTS["importlib_metadata"]
from benchmarks import stand
stand.main(sys.argv[1], (800, 480))"""
MPF_CONFIG = """#config_version=6
hardware: {platform: virtual}
mpf: {report_crashes: never}
bcp: {_overwrite: true, servers: {}, connections: {}}
playfields:
  playfield: {tags: default, default_source_device: None}
switches:
""" + "".join(f"  button{number}: {{number: {number}}}\n" for number in range(6))


@contextmanager
def running(command: list[str], ready: str) -> Iterator[tuple[subprocess.Popen, float]]:
    """The process, and the seconds that it took to print `ready`."""
    with TemporaryDirectory() as state:
        settings = os.environ | {"STATE_DIRECTORY": state, "WATCHDOG_USEC": "10000000", "PYTHONUNBUFFERED": "1"}
        settings.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed table has its bytecode, as MPF does
        began = time.perf_counter()
        with subprocess.Popen(
            command, env=settings, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        ) as process:
            try:
                if not any(ready in line for line in process.stdout):
                    raise RuntimeError(f"{command} ended before it was ready")
                yield process, time.perf_counter() - began
            finally:
                process.kill()


def watch(command: list[str], ready: str) -> tuple[float, float, float]:
    """Its peak resident MiB, its share of a core, and the share of the time in which it streams music."""
    with running(command, ready) as (process, _):
        pid = process.pid
        cpu_clock, music = ~pid << 3 | 2, []  # as clock_getcpuclockid(3) makes it
        time.sleep(2)
        before, began = time.clock_gettime(cpu_clock), time.monotonic()
        while time.monotonic() < began + WATCH_S:
            time.sleep(0.5)
            if process.poll() is not None:
                raise RuntimeError(f"{command} ended with status {process.returncode}:\n{process.stdout.read()}")
            music.append(has_music_open(pid))
        share = (time.clock_gettime(cpu_clock) - before) / (time.monotonic() - began)
        peak_kib = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1])
        return peak_kib / 1024, share, fmean(music)


def has_music_open(pid: int) -> bool:
    tracks = {tunes.file_of(tune).resolve() for tune in (tunes.TANGO, tunes.SNEAK)}
    with suppress(FileNotFoundError):  # a file was closed meanwhile
        return any(file.readlink() in tracks for file in Path(f"/proc/{pid}/fd").iterdir())
    return False


def main(mpf_command: str) -> None:
    with TemporaryDirectory() as machine:
        Path(machine, "config").mkdir()
        Path(machine, "config", "config.yaml").write_text(MPF_CONFIG)
        mpf = ([str(Path(mpf_command).absolute()), "game", machine, "-t", "-b", "-x"], "reset_complete")
        python = sys.executable, "-X", "faulthandler", "-c"  # as the unit runs it
        table = {doing: ([*python, STAND, doing], "ready") for doing in ("lobby", "asleep", *games.NAMES)}

        starts = {"MPF": [], "pi-table": []}
        for _ in range(1 + STARTS):  # in turns, and the first only fills the caches
            for name, subject in (("MPF", mpf), ("pi-table", table["lobby"])):
                with running(*subject) as (_, seconds):
                    starts[name].append(seconds * 1000)
        theirs, ours = (median(times[1:]) for times in starts.values())
        print(f"Ready, median of {STARTS}: MPF {theirs:.0f} ms, pi-table {ours:.0f} ms ({ours / theirs:.2f} times)")

        with ThreadPoolExecutor(1 + len(table)) as threads:  # side by side, since each is mostly idle
            (their_mib, share, _), *watched = threads.map(lambda subject: watch(*subject), [mpf, *table.values()])
    print(f"Peak memory, and CPU over {WATCH_S} s")
    print(f"  MPF, idle            {their_mib:5.1f} MiB               {share:6.2%}")
    faults = []
    for doing, (mib, share, music) in zip(table, watched, strict=True):
        print(f"  pi-table, {doing:10} {mib:5.1f} MiB ({mib / their_mib:.2f} times)  {share:6.2%}  music {music:.0%}")
        if mib > MOST_MIB:
            faults.append(f"{doing} took over {MOST_MIB} MiB")
        if doing in games.NAMES and not music:
            faults.append(f"{doing} played no music")
    if faults:
        sys.exit("; ".join(faults))


if __name__ == "__main__":
    main(sys.argv[1])
