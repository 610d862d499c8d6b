"""When the server opens its port, where it says that it is, and when it ends."""

import os
import pty
import socket
import subprocess
import sys
from contextlib import contextmanager

import ifaddr
import pytest

from pi_table.app.commands import serve_page
from pi_table.phone import PORT, SOCKET, link, server, wire
from tests.phone.stand import PATIENCE_S, Phone, until

NOT_OURS = "192.0.2.1"  # kept for examples. It is only ever bound to


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(server, "REVIEW_S", 0.01)
    monkeypatch.setattr(link, "RETRY_S", 0.01)
    monkeypatch.setattr(server, "GREETING_S", PATIENCE_S)


@pytest.fixture
def taken():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        yield holder


@pytest.fixture
def interfaces(monkeypatch):
    """Addresses by name."""
    present = {"lo": "127.0.0.1"}

    def adapters():
        return [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in present.copy().items()]

    monkeypatch.setattr(ifaddr, "get_adapters", adapters)
    monkeypatch.setattr("pi_table.phone.address._leads_to_the_room", lambda name: True)
    return present


@contextmanager
def command(folder, *flags, stdout=subprocess.PIPE, python=(), **environment):
    line = [sys.executable, *python, "-m", "pi_table", "phone", *flags]
    environment = os.environ | {"RUNTIME_DIRECTORY": str(folder)} | environment
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen(line, env=environment, stdout=stdout, stderr=log, text=True) as process,
    ):
        try:
            yield process
        finally:
            process.kill()


def test_the_command_prints_its_address_serves_stays_light_and_ends_on_a_signal(folder, daemon):
    with command(folder, python=("-X", "importtime")) as process:
        phone = Phone(process.stdout.readline().strip())
        assert daemon.next(wire.Serving).url == phone.url == f"{phone.origin}/?key={phone.key}"
        for path in "/api/table", "/api/history", "/words/en.json", "/art/crown.svg", "/font.ttf":
            assert phone.get(path).status == 200
        with phone.events():
            process.terminate()
            assert (process.wait(PATIENCE_S), process.stdout.read()) == (0, "")
    log = (folder / "log").read_text().splitlines()
    assert all(line.startswith("import time:") for line in log)
    imported = {line.rpartition("|")[2].strip() for line in log}
    assert imported & {"aiohttp", "pygame", "gpiozero", "numpy"} == {"aiohttp"}


def test_a_terminal_gets_a_code_to_scan_too(monkeypatch):
    ours, theirs = pty.openpty()
    with os.fdopen(theirs, "w", encoding="utf-8") as terminal, os.fdopen(ours, "rb", buffering=0) as screen:
        monkeypatch.setattr(sys, "stdout", terminal)
        serve_page.show("http://192.168.1.20:8080/?key=0123456789abcdef")
        assert screen.readline() == b"http://192.168.1.20:8080/?key=0123456789abcdef\r\n"
        assert screen.readline().decode().strip() == "█" * 33


def test_it_tells_systemd_that_it_is_ready_and_alive(folder, start_server, monkeypatch):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(str(folder / "notify"))
        systemd.settimeout(PATIENCE_S)
        monkeypatch.setenv("NOTIFY_SOCKET", str(folder / "notify"))
        monkeypatch.setenv("WATCHDOG_USEC", "40000")
        start_server()
        assert [systemd.recv(99) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]


def test_the_socket_is_looked_for_where_the_environment_says_or_else_where_a_table_may_be(monkeypatch, folder):
    monkeypatch.setenv("RUNTIME_DIRECTORY", "/a:/b")
    monkeypatch.setenv("STATE_DIRECTORY", "/c")
    for name, expected in ("RUNTIME_DIRECTORY", "/a"), ("STATE_DIRECTORY", "/c"):
        assert list(map(str, serve_page.socket_folders())) == [expected]
        monkeypatch.delenv(name)
    service, own, simulator = serve_page.socket_folders()
    assert (str(service), own.name, simulator) == ("/run/pi-table", "pi-table", own / "simulator")


def test_the_first_folder_whose_socket_answers_is_used(folder, start_daemon, start_server):
    (live := folder / "live").mkdir()
    socket.create_server(str(folder / SOCKET), family=socket.AF_UNIX).close()  # as a killed table leaves it
    start_daemon(live)
    assert start_server([folder / "none", folder, live]).phone().get("/api/table").status == 200


def test_flags_beat_the_config_which_beats_the_defaults(start_daemon, start_server, monkeypatch):
    asked = []
    monkeypatch.setattr(server, "_listen", lambda *place: asked.append(place) or socket.create_server(("127.0.0.1", 0)))

    def serve(host, port):
        running = start_server(host=host, port=port)
        running.phone()
        running.close()

    serve(None, None)
    start_daemon(host="config", port=1234)
    for flags in (None, None), ("flag", None), (None, 0):
        serve(*flags)
    assert asked == [("0.0.0.0", PORT), ("config", 1234), ("flag", 1234), ("config", 0)]


def test_by_hand_it_serves_though_the_daemon_says_nothing(folder, start_server, monkeypatch):
    monkeypatch.setattr(server, "GREETING_S", 0.01)
    with socket.create_server(str(folder / SOCKET), family=socket.AF_UNIX):
        assert start_server().phone().get("/api/table").refusal == (503, "no_table")


def test_by_hand_it_serves_though_the_page_is_off_and_ends_when_it_is_switched_off(start_daemon, start_server):
    daemon, running = start_daemon(wanted=False), start_server()
    phone = running.phone()
    with phone.events():
        daemon.say(wire.SwitchedOff())
        assert running.ends()
    with pytest.raises(ConnectionRefusedError):
        phone.get("/")


def test_following_it_opens_no_port_without_a_daemon_that_wants_one(start_daemon, start_server, mocker):
    listen = mocker.spy(server, "_listen")
    assert start_server(follow=True).ends()
    start_daemon(wanted=False)
    assert start_server(follow=True).ends()
    listen.assert_not_called()


def test_following_it_survives_being_hung_up_on_and_ends_with_the_daemon(daemon, start_server):
    running = start_server(host=None, port=None, follow=True)
    url = daemon.next(wire.Serving).url
    daemon.hang_up()
    assert daemon.next(wire.Serving).url == url
    daemon.close()
    assert running.ends()


def test_following_it_tells_the_display_of_a_taken_port_and_keeps_trying(start_daemon, start_server, taken, caplog):
    port = taken.getsockname()[1]
    daemon = start_daemon(port=port)
    start_server(host=None, port=None, follow=True)
    assert daemon.next(wire.Serving) == wire.Serving(trouble="port_taken")
    taken.close()
    assert Phone(daemon.next(wire.Serving).url).port == port
    assert caplog.text.count(f"Port {port} is taken") == 1


def test_following_it_tells_the_display_of_an_address_that_the_machine_lacks(start_daemon, start_server):
    daemon = start_daemon(host=NOT_OURS)
    start_server(host=None, port=None, follow=True)
    assert daemon.next(wire.Serving) == wire.Serving(trouble="no_network")


def test_by_hand_a_taken_port_or_a_bad_host_is_a_clear_error(cli, taken, folder, monkeypatch):
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(folder))
    port = taken.getsockname()[1]
    for host, cause in ("127.0.0.1", f"Port {port} is taken"), (NOT_OURS, "not an address"), ("a..b", "not an address"):
        result = cli("phone", "--host", host, "--port", port)
        assert (result.exit_code, result.stdout, cause in result.stderr) == (1, "", True)
    assert cli("phone", "--port", 65536).exit_code == 2


def test_without_unix_sockets_it_says_so(cli, monkeypatch):
    monkeypatch.delattr(socket, "AF_UNIX")
    result = cli("phone")
    assert (result.exit_code, "Unix socket" in result.stderr) == (1, True)


def test_the_display_is_told_when_the_network_comes_changes_and_goes(daemon, start_server, interfaces):
    running = start_server(host="0.0.0.0")
    phone = running.phone()
    assert daemon.next(wire.Serving) == wire.Serving(trouble="no_network")
    for ip in "192.168.1.20", "10.0.0.7":
        interfaces["wlan0"] = ip
        assert daemon.next(wire.Serving).url == running.phone().url == f"http://{ip}:{phone.port}/?key={phone.key}"
    del interfaces["wlan0"]
    assert daemon.next(wire.Serving) == wire.Serving(trouble="no_network")
    until(lambda: phone.get("/api/table").status == 200)
