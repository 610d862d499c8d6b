"""A table with 100 games and one with 10,000: its start, and a backup out of it and onto a new one. Linux only.

Both are the real commands, on mock pins. The baseline for the start has no index, and so lists the records.

    python -m benchmarks.many_games
"""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.phone import MOST_MIB, copy_games, peak_mib, played_games, serving
from pi_table.storage import records

COUNTS = 100, 10_000
STARTS = 45  # fewer leave more noise than the slack
SLACK = 1.03  # by which 10,000 games may be slower to start than 100


@contextmanager
def running(folder: Path) -> Iterator[tuple[int, float]]:
    """Gives the daemon's pid, and the CPU seconds of its main thread until it was ready."""
    with closing(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)) as systemd:
        (notify := folder.with_suffix(".notify")).unlink(missing_ok=True)
        systemd.bind(str(notify))
        ours = {"STATE_DIRECTORY": str(folder), "NOTIFY_SOCKET": str(notify), "GPIOZERO_PIN_FACTORY": "mock"}
        command = sys.executable, "-m", "pi_table", "run"
        with subprocess.Popen(command, env=os.environ | ours, stderr=subprocess.DEVNULL) as daemon:
            try:
                systemd.recv(99)
                yield daemon.pid, int(Path(f"/proc/{daemon.pid}/schedstat").read_text().split()[0]) / 1e9
            finally:
                daemon.terminate()


def start_s(folder: Path, has_index: bool = True) -> float:
    if not has_index:
        (folder / records.INDEX).unlink()
    with running(folder) as (_, took_s):
        return took_s


def back_up(old: Path, new: Path) -> float:
    """Gives the servers' peak."""
    with running(old), serving(old) as server:
        began = time.monotonic()
        backup = server.ask("/api/backup")
        out_s, out_mib = time.monotonic() - began, peak_mib(server.pid)
    with running(new) as (daemon, _), serving(new) as server:
        began, before_mib = time.monotonic(), peak_mib(daemon)
        with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
            headers = {"Authorization": f"Bearer {server.key}", "Content-Type": "application/octet-stream"}
            connection.request("POST", "/api/backup", backup, headers)
            assert connection.getresponse().status == 200
        in_s, in_mib, more_mib = time.monotonic() - began, peak_mib(server.pid), peak_mib(daemon) - before_mib
    assert records.Records(new).since(0).keys() == records.Records(old).since(0).keys()
    print(
        f"  {old.name:>6} games: {len(backup) / 1e6:.1f} MB, out in {out_s:.1f} s and in in {in_s:.1f} s. The server "
        f"peaks at {out_mib:.1f} and {in_mib:.1f} MiB, and the daemon grows by {more_mib:.1f} MiB"
    )
    return max(out_mib, in_mib)


def main() -> None:
    os.environ.pop("RUNTIME_DIRECTORY", None)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with TemporaryDirectory() as scratch:
        played, few, many = (Path(scratch, str(name)) for name in ("played", *COUNTS))
        played.mkdir()
        games = played_games(played)
        for folder, count in zip((few, many), COUNTS, strict=True):
            copy_games(games, folder, count)
            start_s(folder)
        rounds = [(start_s(few), start_s(many), start_s(many, has_index=False)) for _ in range(STARTS)]
        few_s, many_s, listing_s = map(median, zip(*rounds, strict=True))
        # A shared host changes its speed from round to round, so each start is held against its own round's.
        slower = median(with_many / with_few for with_few, with_many, _ in rounds)
        print(f"CPU time until ready, median of {STARTS} starts in turn, at a load of {os.getloadavg()[0]:.1f}")
        print(f"  100 games {few_s:.3f} s, 10,000 games {many_s:.3f} s, and those with no index {listing_s:.3f} s")
        print(f"  Within a round, 10,000 games take {slower:.3f} times as long as 100")
        print("A backup, over loopback")
        most_mib = max(back_up(folder, folder.with_name(f"new-{folder.name}")) for folder in (few, many))
    if slower > SLACK or most_mib >= MOST_MIB:
        sys.exit(f"Over its target: {'memory' if most_mib >= MOST_MIB else 'the start'}")


if __name__ == "__main__":
    main()
