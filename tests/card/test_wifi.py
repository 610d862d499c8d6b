"""What systemd/wifi decides, among commands of the test's own. tests/kernel/test_appliance.py has the real ones."""

import os
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "systemd/wifi"
PASSWORD = "k3yw0rdk3yw0"
REQUEST = f"pi-table-ab12\n{PASSWORD}\n"
AT_HOME = "wlan0 UP 192.168.1.20/24\n"
ANSWERS = {"switches": "enabled:enabled", "devices": "eth0:ethernet\nwlan0:wifi\n", "ap": "yes", "addresses": ""}
ANSWERS |= {"states": "disconnected", "calls": "", "slept": ""}
# Each answers from the files above, and fails if its file is gone. Time goes a hundred times as fast.
COMMANDS = {
    "nmcli": """echo "$*" >>calls
        case $* in
            *WIFI-HW*) cat switches ;;
            'radio wifi on') echo enabled:enabled >switches ;;
            *DEVICE,TYPE*) cat devices ;;
            *PROPERTIES.AP*) cat ap ;;
            *STATE*) cat states ;;
            *'connection add'*) [ ! -e profile ] && touch profile ;;
            *'connection up'*) [ ! -e broken ] && cat "${@: -1}" >secret && echo 'wlan0 UP 192.168.73.1/24' >own ;;
            *'connection delete'*) rm profile own ;;
        esac""",
    "ip": "cat addresses; cat own 2>/dev/null",
    "nft": "[ $1 = delete ] || cat >fence",
    "dnsmasq": "[ ! -e no_dhcp ] && exec /bin/sleep 999",
    "nm-online": "",
    "setpriv": 'shift 3; exec "$@"',
    "sleep": '[ $1 = 1 ] && exec /bin/sleep 0.05; echo $1 >>slept; exec /bin/sleep "$1e-2"',
}


class Pi:
    def __init__(self, root):
        self.root, self.request, self.script = root, root / "run/pi-table/wifi-wanted", None
        for name, text in {**ANSWERS, "run/pi-table/wifi-wanted": REQUEST, "run/pi-table-wifi/state": ""}.items():
            self.write(name, text)
        for name, body in COMMANDS.items():
            self.write(f"bin/{name}", f"#!/bin/bash\n{body}\n").chmod(0o755)
        for card in "eth0", "wlan0":
            self.write(f"sys/class/net/{card}/device", "")

    def write(self, name, text):
        (file := self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (draft := self.root / "draft").write_text(text)
        return draft.replace(file)

    def read(self, name):
        return (self.root / name).read_text()

    def serve(self):
        environment = {"PATH": f"{self.root}/bin:/usr/bin:/bin"}
        with (self.root / "log").open("w") as log:
            self.script = subprocess.Popen(
                [SCRIPT, "serve", self.root], cwd=self.root, env=environment, stdout=log, stderr=log, process_group=0
            )

    def until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, self.read("log")
            time.sleep(0.01)

    def says(self, word):
        self.until(lambda: self.read("run/pi-table-wifi/state") == f"{word}\n")

    @property
    def seconds(self):
        return sum(map(int, self.read("slept").split()))

    @property
    def attempts(self):
        return self.read("calls").count("connection add")


@pytest.fixture
def pi(tmp_path):
    pi = Pi(tmp_path)
    yield pi
    with suppress(ProcessLookupError):
        os.killpg(pi.script.pid, signal.SIGKILL)  # as systemd does
    pi.script.wait()


@pytest.mark.parametrize("another", [None, "pi-table-ab12\nan0therw0rd1\n"])
def test_it_keeps_the_password_to_itself_and_ends_when_the_request_goes_or_changes(pi, another):
    pi.serve()
    pi.says("up")
    assert PASSWORD in pi.read("secret") and PASSWORD not in pi.read("calls") + pi.read("log")
    if another:
        pi.write(pi.request, another)
    else:
        pi.request.unlink()
    assert pi.script.wait(60) == 0


def as_a_link(request):
    request.symlink_to(request.replace(request.with_name("elsewhere")))


def as_a_pipe(request):
    request.unlink()
    os.mkfifo(request)


@pytest.mark.parametrize(
    "fault",
    [as_a_link, as_a_pipe, "", f"home\n{PASSWORD}\n", "pi-table-ab12\nshort\n", f"{REQUEST}more", f"\0{REQUEST}"],
)
def test_any_other_request_is_refused(pi, fault):
    if callable(fault):
        fault(pi.request)
    else:
        pi.write(pi.request, fault)
    pi.serve()
    pi.says("failed")
    assert pi.read("calls") == "" and pi.script.poll() is None


@pytest.mark.parametrize(
    ("name", "answer", "word"),
    [
        ("switches", None, "no_manager"),
        ("devices", "eth0:ethernet", "no_radio"),
        ("ap", "no", "no_radio"),
        ("switches", "enabled:disabled", "no_country"),
        ("switches", "disabled:enabled", "blocked"),
    ],
)
def test_an_obstacle_is_named_and_its_removal_is_noticed(pi, name, answer, word):
    if answer:
        pi.write(name, f"{answer}\n")
    else:
        (pi.root / name).unlink()
    pi.serve()
    pi.says(word)
    assert pi.attempts == 0
    pi.write(name, f"{ANSWERS[name]}\n")
    pi.says("up")


def test_a_radio_that_came_switched_off_is_switched_on_once_and_only_with_a_country(pi):
    pi.write("var/lib/pi-table-wifi/radio-off-at-install", "")
    pi.write("switches", "enabled:disabled")
    pi.serve()
    pi.says("no_country")
    pi.write("boot/firmware/cmdline.txt", "rootwait cfg80211.ieee80211_regdom=NO")
    pi.says("up")
    pi.write("switches", "enabled:disabled")
    pi.write("own", "")
    pi.says("blocked")


def test_a_network_that_works_is_left_alone_until_it_has_been_gone_for_a_minute(pi):
    pi.write("addresses", AT_HOME)
    pi.serve()
    pi.says("not_needed")
    pi.write("addresses", "")
    lost_at = pi.seconds
    pi.says("up")
    assert pi.seconds - lost_at >= 60


def test_a_known_network_that_is_being_joined_goes_first(pi):
    pi.write("states", "connecting (configuring)")
    pi.serve()
    pi.until(lambda: "STATE" in pi.read("calls"))
    pi.write("addresses", AT_HOME)
    pi.says("not_needed")
    assert pi.attempts == 0


def test_a_known_network_that_never_lets_it_in_is_given_up_on(pi):
    pi.write("states", "connecting (configuring)")
    pi.serve()
    pi.says("up")
    assert pi.seconds >= 45


def test_only_an_address_on_a_live_card_or_a_bridge_over_one_is_a_network(pi):
    pi.write("addresses", "lo UNKNOWN\nwlan0 UP\neth0 DOWN 192.168.1.20/24\ndocker0 UP 172.17.0.1/16\n")
    pi.serve()
    pi.says("up")
    pi.write("sys/class/net/vlan7/lower_eth0/device", "")
    pi.write("addresses", "vlan7@eth0 UP 192.168.1.20/24\n")
    pi.write("own", "")
    pi.says("not_needed")


def test_a_profile_that_was_left_behind_is_no_obstacle(pi):
    pi.write("profile", "")
    pi.serve()
    pi.says("up")
    assert pi.attempts == 1


@pytest.mark.parametrize("fault", ["broken", "no_dhcp"])
def test_a_failure_is_tried_again_without_haste(pi, fault):
    pi.write(fault, "")
    pi.serve()
    pi.says("failed")
    pi.until(lambda: pi.attempts >= 2)
    assert pi.seconds >= 30
    (pi.root / fault).unlink()
    pi.says("up")
