import os
import socket

import pytest

from pi_table.devices.systemd import Notifier


@pytest.fixture(autouse=True)
def _no_systemd(monkeypatch):
    for name in "NOTIFY_SOCKET", "WATCHDOG_USEC", "WATCHDOG_PID":
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def systemd(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)  # a socket's path must be short
    monkeypatch.setenv("NOTIFY_SOCKET", "notify")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind("notify")
        listener.setblocking(False)
        yield listener


def test_the_messages_are_sd_notifys(systemd):
    notifier = Notifier()
    notifier.ready()
    notifier.alive()
    notifier.stopping()
    assert [systemd.recv(99) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"STOPPING=1"]


def test_a_systemd_that_does_not_read_holds_nothing_up(systemd):
    for _ in range(2000):
        Notifier().alive()
    assert systemd.recv(99) == b"WATCHDOG=1"


def test_without_systemd_nothing_is_sent(mocker):
    opened = mocker.patch("socket.socket")
    Notifier().ready()
    opened.assert_not_called()
    assert Notifier().watchdog_us is None


@pytest.mark.parametrize(
    ("period", "pid", "watchdog_us"),
    [("5000000", os.getpid(), 5_000_000), ("5000000", 0, None), ("0", os.getpid(), None), ("soon", os.getpid(), None)],
    ids=["ours", "another's", "off", "nonsense"],
)
def test_the_watchdogs_period(monkeypatch, period, pid, watchdog_us):
    monkeypatch.setenv("WATCHDOG_USEC", period)
    monkeypatch.setenv("WATCHDOG_PID", str(pid))
    assert Notifier().watchdog_us == watchdog_us
