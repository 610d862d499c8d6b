"""Start-up time, memory and CPU, beside Mission Pinball Framework. Linux only.

    python -m benchmarks.footprint PATH_TO_MPF

Ready is from starting the process until the table has drawn its first frame with its pins claimed, and until MPF
logs the end of its reset. MPF has six switches on its virtual platform, its config cached, and no display or sound.
"""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from pi_table import games

STARTS = 15
WATCH_S = 30
MPF_CONFIG = """#config_version=6
hardware: {platform: virtual}
mpf: {report_crashes: never}
bcp: {_overwrite: true, servers: {}, connections: {}}
playfields:
  playfield: {tags: default, default_source_device: None}
switches:
""" + "".join(f"  button{number}: {{number: {number}}}\n" for number in range(6))


@contextmanager
def running(command: list[str], ready: str) -> Iterator[tuple[int, float]]:
    """The process's id, and the seconds that it took to print `ready`."""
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
                yield process.pid, time.perf_counter() - began
            finally:
                process.kill()


def watch(command: list[str], ready: str) -> tuple[float, float]:
    """Its peak resident MiB, and its share of a core."""
    with running(command, ready) as (pid, _):
        cpu_clock = ~pid << 3 | 2  # as clock_getcpuclockid(3) makes it
        time.sleep(2)
        before = time.clock_gettime(cpu_clock)
        time.sleep(WATCH_S)
        share = (time.clock_gettime(cpu_clock) - before) / WATCH_S
        return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024, share


def main(mpf_command: str) -> None:
    with TemporaryDirectory() as machine:
        Path(machine, "config").mkdir()
        Path(machine, "config", "config.yaml").write_text(MPF_CONFIG)
        mpf = ([str(Path(mpf_command).absolute()), "game", machine, "-t", "-b", "-x"], "reset_complete")
        table = {
            doing: ([sys.executable, "-m", "benchmarks.stand", doing], "ready")
            for doing in ("lobby", "asleep", *games.NAMES)
        }

        starts = {"MPF": [], "pi-table": []}
        for _ in range(1 + STARTS):  # in turns, and the first only fills the caches
            for name, subject in (("MPF", mpf), ("pi-table", table["lobby"])):
                with running(*subject) as (_, seconds):
                    starts[name].append(seconds * 1000)
        theirs, ours = (median(times[1:]) for times in starts.values())
        print(f"Ready, median of {STARTS}: MPF {theirs:.0f} ms, pi-table {ours:.0f} ms ({ours / theirs:.2f} times)")

        their_mib, share = watch(*mpf)
        print(f"Peak memory, and CPU over {WATCH_S} s")
        print(f"  MPF, idle            {their_mib:5.1f} MiB               {share:6.2%}")
        for doing, subject in table.items():
            mib, share = watch(*subject)
            print(f"  pi-table, {doing:10} {mib:5.1f} MiB ({mib / their_mib:.2f} times)  {share:6.2%}")


if __name__ == "__main__":
    main(sys.argv[1])
