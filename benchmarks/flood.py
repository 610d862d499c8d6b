"""The peak memory of a server on loopback while the largest requests fill every connection. Linux only.

python -m benchmarks.flood
"""

import re
import subprocess
import sys
import time
from collections import deque
from contextlib import closing, suppress
from itertools import product
from os import environ
from pathlib import Path
from tempfile import TemporaryDirectory

from pi_table.phone.limits import Limits
from tests.phone.stand import Daemon, Phone

LIMITS = Limits()
CHUNKED = b"Transfer-Encoding: chunked"


def padding(count):
    """One emoji makes Python keep four bytes for each letter of a text."""
    return [b"X%02d: %b" % (at, "🕷".encode().ljust(LIMITS.header - 8, b"x")) for at in range(count)]


def largest(line, *headers):
    target = line + b"?" + b"x" * (LIMITS.header - 40) + b" HTTP/1.1"
    return b"\r\n".join([target, b"Host: table", *headers, *padding(LIMITS.headers - 1 - len(headers)), b"", b""])


def floods(key):
    """What each connection says."""
    guest = f"Authorization: Bearer {key}".encode()
    return {
        "strangers, headers that never end": largest(b"GET /")[:-2],
        "strangers, a body that never comes": largest(b"POST /", b"Content-Length: 100"),
        "strangers, a body in tiny chunks": largest(b"POST /", CHUNKED) + b"2\r\nxx\r\n" * 20_000,
        "strangers, request upon request": largest(b"GET /") * 40,
        "guests, a body in tiny chunks": largest(b"POST /api/do", guest, CHUNKED) + b"1\r\nx\r\n" * 8000,
        "guests, trailers that never end": b"\r\n".join(
            [largest(b"POST /api/do", guest, CHUNKED) + b"0", *padding(LIMITS.headers - 1)]
        ),
        "guests, requests behind a stream": largest(b"GET /api/events", guest) * 40,
        "guests, answers that are never read": largest(b"GET /font.ttf", guest) * 40,
    }


def flood(phone, saying, seconds, per_second):
    """Fills the server's connections at once, and then opens more."""
    senders, began, opened = deque(), time.monotonic(), 0
    while (passed := time.monotonic() - began) < seconds:
        for _ in range(min(LIMITS.connections, LIMITS.connections + int(per_second * passed) - opened)):
            opened += 1
            senders.append([phone.connect(), memoryview(saying)])
            senders[-1][0].setblocking(False)
        while len(senders) > 4 * LIMITS.connections:
            senders.popleft()[0].close()
        for sender in senders:
            with suppress(OSError):
                sender[1] = sender[1][sender[0].send(sender[1]) :]
        time.sleep(0.002)
    for connection, _ in senders:
        connection.close()


def peak_mib(names, seconds, rates=(50, 500)):
    command = sys.executable, "-m", "pi_table", "phone", "--host", "127.0.0.1", "--port", "0"
    with TemporaryDirectory() as folder, closing(Daemon(Path(folder))):
        places = environ | {"RUNTIME_DIRECTORY": folder}
        with subprocess.Popen(command, env=places, stdout=subprocess.PIPE, text=True) as server:
            try:
                phone = Phone(server.stdout.readline().strip())
                for name, rate in product(names, rates):
                    flood(phone, floods(phone.key)[name], seconds, rate)
                return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[1]) / 1024
            finally:
                server.kill()


if __name__ == "__main__":
    for name in floods(""):
        print(f"{peak_mib([name], 3):6.1f} MiB  {name}", flush=True)
    print(f"{peak_mib(floods(''), 3):6.1f} MiB  all of them in turn")
