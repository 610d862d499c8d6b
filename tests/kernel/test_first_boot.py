"""Cards that `make card` has prepared, booted with their own cmdline.txt, real systemd and no network."""

import json
import shutil
import sys
import time
from contextlib import contextmanager

import pytest

from card import prepare
from card.wheels import System
from tests.card.imaged import CMDLINES, CONFIG_TXT, FIRSTRUN, HOST_NAME, STOCK, before_systemd, imaged
from tests.kernel.rig.cache import REPO, run
from tests.kernel.rig.disk import CLONE, inside, make_disks
from tests.kernel.rig.pi import BOOT, SETTINGS, STATE, Pi

RIG = System("the rig", "3.11", glibc=36, machine="x86_64")
LOG = "pi-table-log.txt"
UNITS = "/etc/systemd/system"
RELEASE = "5d36ec1"
ON_THE_RELEASE = "env PYTHONPATH=/release /opt/pi-table/a/bin/python -P"  # its program and its tests, and none of ours
AS_THE_TABLE = "runuser -u pi-table --"
OWN_LINES = {'# language = "en"': 'language = "nb"  # på norsk', "# on = false": "on = true", "[tango]\n": SETTINGS}
OWN_BOOT_LINE = "gpu_mem=16\n"
RECORDS = f"cd {STATE}/records; sha256sum *"
REPLAY = f"for record in {STATE}/records/*.jsonl; do pi-table replay --json $record; done"
# As userconf-pi's userconfig.service and its script: it brings console 8 forward, asks, and waits for an answer.
DIALOG = r"""[Unit]
After=systemd-user-sessions.service
[Service]
Type=oneshot
ExecStart=/bin/sh -c 'printf "\033[12;8]A name for the user?"; read name'
StandardInput=tty
TTYPath=/dev/tty8
TTYReset=yes
TTYVHangup=yes
TTYVTDisallocate=yes
"""
SEEMS_32_BIT = "/usr/sbin/getconf"  # the quickest way to fail
REAL_VOICE = "/opt/pi-table/a/lib/python3.11/site-packages/pi_table/views/clips/nb/rendered.json"


class CardPi(Pi):
    @contextmanager
    def card_in_a_computer(self):
        image, folder = self.disks / "boot.img", self.disks / "bootfs"
        folder.mkdir()
        run("mcopy", "-s", "-n", "-i", image, "::/", folder)
        yield folder
        image.unlink()
        run("mkfs.vfat", "-F", "32", "-C", image, "262144")
        run("mcopy", "-s", "-i", image, *folder.iterdir(), "::/")
        shutil.rmtree(folder)

    def read(self, name):
        """As any computer would find it, were the power cut now."""
        return run("mtype", "-i", self.disks / "boot.img", f"::/{name}")

    def switch_on(self):
        """With the restart that follows a boot for the commands in cmdline.txt."""
        if "systemd.run" in self.read("cmdline.txt"):
            self.power_on(self.read("cmdline.txt").strip())
            assert "reboot: Restarting system" in self.guest.wait_until_off()
        assert "systemd." not in self.read("cmdline.txt")
        self.power_on(self.read("cmdline.txt").strip())

    def remembered(self):
        """What the page tells, in the terms that both releases have. It is served by hand, as the docs say."""
        server = self.run(f"{AS_THE_TABLE} pi-table phone --host 127.0.0.1 >/run/page & echo $!")
        self.wait_until("grep -q key= /run/page")

        def get(name):
            """Until the daemon has greeted it, the server has a key of its own and nothing to tell."""
            for _ in range(60):
                status, body = self.get(f"/api/{name}", self.run("cat /run/page").split("key=")[-1])
                if status == 200:
                    return json.loads(body)
                time.sleep(2)
            raise AssertionError(body)

        table, players, rules, history = map(get, ["table", "players", "rules", "history"])
        self.run(f"kill {server}")
        [tango] = (game for game in rules["games"] if game["game"] == "tango")
        return {
            "players": {player["name"]: player for player in players["players"]},
            "tonight": {each["who"]["name"]: each["wins"] for each in table["standings"] if each["wins"]},
            "bests": {
                best["label"].split(".")[-1]: (best["value"]["en"], [holder["name"] for holder in best["holders"]])
                for best in table["bests"]
            },
            "history": [
                (game["game"], [seat["name"] for seat in game["seats"]], game["winners"]) for game in history["games"]
            ],
            "settings": {
                each["key"]: each["value"]
                for each in rules["settings"] + tango["house"]
                if each["key"] in ("language", "volume", "limit_ms", "pause_ms")
            },
        }

    def wait_for_log(self, words):
        self.wait_until(f"grep -q '{words}' {BOOT}/{LOG}", patience_s=900)

    def console(self):
        """The words on the console that is in front."""
        assert self.console_is_on_the_display()
        return " ".join(self.run("cat /dev/vcs").split())

    def wait_for_screen(self, screen):
        self.wait_for_log("^ok .*lines")
        assert f"screen: {screen}" in self.log()
        self.wait_until("journalctl -b -u pi-table | grep -q 'The display is on /dev/fb0'")
        assert not self.console_is_on_the_display()

    def assert_installed(self, cmdline):
        assert self.read("cmdline.txt").split() == cmdline.split()
        assert self.read("config.txt").startswith(f"{CONFIG_TXT}# BEGIN pi-table")
        assert "The table is installed.\nThe table has started.\n" in self.read(LOG)


@pytest.fixture(scope="module")
def make_card(tmp_path_factory):
    """The real script, but that the wheels are for the rig's processor and are fetched once."""
    wheels = prepare.collect_wheels(tmp_path_factory.mktemp("wheels"), [RIG], REPO)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(prepare, "collect_wheels", lambda *_: wheels)

        def make_card(boot, *told):
            assert prepare.main([str(boot), *told]) == 0

        yield make_card


@pytest.fixture
def pi(tmp_path):
    pi = CardPi(tmp_path)
    yield pi
    if hasattr(pi, "guest"):
        pi.guest.cut_power()
    for image in tmp_path.glob("*.img"):
        image.unlink()


def as_pi_os_with_a_fault(root):
    """It comes with the radio off, and asks for a user."""
    (root / "etc/systemd/system/userconfig.service").write_text(DIALOG)
    (root / "etc/systemd/system/multi-user.target.wants/userconfig.service").symlink_to("../userconfig.service")
    inside(root, f"printf '#!/bin/sh\\necho 32' >{SEEMS_32_BIT}; chmod +x {SEEMS_32_BIT}")
    (root / "var/lib/NetworkManager").mkdir()
    (root / "var/lib/NetworkManager/NetworkManager.state").write_text("[main]\nWirelessEnabled=false\n")


def make_the_releases_card(release, boot):
    """With its own script, but that the wheels are for the rig's processor. Its owner then edits the config."""
    release.mkdir()
    run("git", "archive", "--output", release / "all.tar", RELEASE, cwd=REPO)
    run("tar", "-xf", "all.tar", cwd=release)
    script = f"from prepare import *; prepare(Path(sys.argv[1]), [System{tuple(RIG)}])"
    run(sys.executable, "-c", script, boot, cwd=release / "card")
    config = (boot / "pi-table.toml").read_text()
    for line, own in OWN_LINES.items():
        config = config.replace(line, own)
    (boot / "pi-table.toml").write_text(config)
    before_systemd(boot)


def install_the_release_and_play(root, release, boot):
    """The card's own two scripts, but not under QEMU, so there is no systemd or udev to tell.

    Its owner forbids the page, and an evening is played.
    """
    shutil.copytree(release / "tests", root / "release/tests")
    (firmware := root / BOOT.lstrip("/")).rmdir()
    shutil.move(boot, firmware)
    inside(
        root,
        f"""mkdir -p /run/systemd/system; export SYSTEMD_OFFLINE=1
        udevadm() {{ :; }}; systemctl() {{ command systemctl "${{@/--now/--no-reload}}"; }}; export -f udevadm systemctl
        chmod -R +x {BOOT}  # as on FAT
        {BOOT}/pi-table-install/card/hook
        {BOOT}/pi-table-install/card/first-boot || {{ cat {BOOT}/{LOG}; false; }}
        systemctl disable pi-table-phone.path
        install -d -o pi-table -g pi-table {STATE}
        cd {CLONE}/tests/kernel/guest
        {AS_THE_TABLE} {ON_THE_RELEASE} evening_on_{RELEASE}.py {STATE} {BOOT}/pi-table.toml""",
    )
    shutil.move(firmware, boot)
    firmware.mkdir()
    # The other test has pip install every dependency.
    with (root / "etc/systemd/system.conf").open("a") as settings:
        settings.write("DefaultEnvironment=RIG_LENDS_PACKAGES=1\n")


def test_a_first_boot_shows_a_failure_or_its_progress_and_after_a_power_cut_comes_up_in_the_lobby(pi, make_card):
    make_disks(pi.disks, as_pi_os_with_a_fault)
    with pi.card_in_a_computer() as boot:
        make_card(imaged(boot, "bookworm with settings"), "LANGUAGE=norsk", "COUNTRY=uk", "BUILD=table")
        assert FIRSTRUN in (boot / "cmdline.txt").read_text()
        for wheel in list(boot.rglob("*.whl")):
            wheel.with_name(f"._{wheel.name}").write_bytes(b"\0\5\x16\7")  # as macOS leaves beside each file
        before_systemd(boot)
    pi.switch_on()
    assert pi.run("hostname") == HOST_NAME
    assert pi.run("ls /sys/class/net") == "lo"
    assert "ili9341" in pi.run(f"cat {BOOT}/config.txt"), "the small display is there for the progress"
    pi.wait_until("grep -qs 'A name for the user' /dev/vcs8 && grep -q 32-bit /dev/vcs")
    assert "this is a 32-bit system" in pi.console() and "Any computer can read pi-table-log.txt" in pi.console()
    assert pi.service("SubState", "userconfig") == "start", "the dialog is still there for whoever has a keyboard"
    assert pi.service("SubState", "getty@tty4") == "dead"

    pi.run(f"rm {SEEMS_32_BIT}; systemctl restart --no-block pi-table-install")
    pi.wait_for_log("Step 2")
    pi.wait_until("grep -q 'Step 2' /dev/vcs")
    assert pi.console().startswith("Installing pi-table.") and "Step 2 of 6: Installing the program" in pi.console()
    pi.wait_until("ls /opt/pi-table/a/lib/*/site-packages/tomli_w", patience_s=900)
    pi.run("sync")  # or little of the half would be there to trip over
    pi.guest.cut_power()
    assert pi.read(LOG).endswith("Step 2 of 6: Installing the program\n")

    pi.switch_on()
    pi.wait_for_screen("attract")
    assert pi.run(f"cat {BOOT}/{LOG}").count("Step 1 of 6") == 2
    assert pi.run(f"ps -o user:20= -p {pi.service('MainPID')}") == "pi-table"
    assert pi.play("sit_down", "lay")[-1]["event"] == "card"
    assert pi.service("SubState", "userconfig") == "start", "the table plays while nobody answers"
    assert pi.run(f"find /etc {BOOT} -name '*pi-table-install.service' -path '/etc/*' -o -name '*.whl'") == ""
    pi.assert_installed(cmdline=f"{STOCK} cfg80211.ieee80211_regdom=GB")
    in_force = pi.run("cat /var/lib/pi-table/last-good-config.json")
    assert r"\nlanguage = \"nb\"" in in_force and r"\nbudget_ma = 1000" in in_force
    assert pi.service("SubState", "pi-table-wifi.path") == "waiting"
    pi.run("test -x /opt/pi-table/current/wifi; test -e /var/lib/pi-table-wifi/radio-off-at-install")

    pi.run(f"bash {BOOT}/pi-table-install/systemd/install --uninstall")
    assert pi.run("find /opt /usr/local /etc -name '*pi-table*' -not -path '/opt/rig/*'") == ""


def test_an_upgrade_of_the_last_release_that_fails_is_tried_again_and_keeps_everything(pi, make_card, tmp_path):
    release, card = tmp_path / "release", imaged(tmp_path / "card", "trixie with settings")
    make_the_releases_card(release, card)
    make_disks(pi.disks, lambda root: install_the_release_and_play(root, release, card))
    with pi.card_in_a_computer() as boot:
        shutil.copytree(card, boot, dirs_exist_ok=True)
        with (boot / "config.txt").open("a") as boot_config:
            boot_config.write(OWN_BOOT_LINE)
    pi.switch_on()
    pi.wait_for_service()
    played = json.loads(pi.run(f"{ON_THE_RELEASE} /release/tests/kernel/guest/player.py resume play_a_round"))
    old = pi.remembered()
    pi.run("systemctl stop pi-table; sync")
    config, records, events = pi.read("pi-table.toml"), pi.run(RECORDS), pi.run(REPLAY)
    pi.guest.cut_power()
    assert old["players"].keys() == {"Åse", "Bjørn", "Mia"} and old["players"]["Mia"]["help"]["epleslang"] == 2
    assert old["tonight"] == {"Mia": 2, "Bjørn": 1} and len(old["bests"]) == 3
    assert [game for game, *_ in old["history"]] == ["tango", "epleslang", "tango"]
    assert old["settings"] == {"language": "nb", "volume": 2, "limit_ms": 60000, "pause_ms": 1200}
    assert "dtparam=audio=off" in pi.read("config.txt")

    with pi.card_in_a_computer() as boot:
        make_card(boot)
        [wheel] = (path.relative_to(boot) for path in boot.rglob("pi_table-*.whl"))
        whole = (boot / wheel).read_bytes()
        (boot / wheel).write_bytes(whole[:100_000])  # as if the card had been pulled out too soon
        before_systemd(boot)
    pi.switch_on()
    pi.wait_for_log("could not be installed")
    pi.wait_until("grep -q pi-table-log /dev/vcs")
    assert "the table is as it was" in pi.console() and "Any computer can read pi-table-log.txt" in pi.console()
    pi.wait_for_service()
    assert "screen: resume" in pi.log() and pi.run("ls /opt/pi-table").split() == ["a", "current"]
    pi.run(f"""echo '{{"voice": "no_NO-talesyntese-medium"}}' | install -D /dev/stdin {REAL_VOICE}; sync""")
    pi.guest.cut_power()
    assert wheel.name in pi.read(LOG) and "eject the card" in pi.read(LOG)

    with pi.card_in_a_computer() as boot:
        (boot / wheel).write_bytes(whole)
    pi.switch_on()
    pi.wait_for_screen("resume")
    assert pi.run("cat /sys/class/tty/tty0/active") == "tty1"
    assert "`make card VOICE=real` brings the real one back" in pi.read(LOG)
    assert "/opt/pi-table/b/" in pi.run(f"cat /proc/{pi.service('MainPID')}/maps")
    pi.assert_installed(cmdline=CMDLINES["trixie with settings"].replace(" resize", ""))
    assert pi.read("pi-table.toml") == config
    _, _, block = pi.read("config.txt").partition("rewrites these lines\n[all]\n")
    assert block == f"{(REPO / 'firmware/config.txt').read_text()}# END pi-table\n{OWN_BOOT_LINE}"
    pi.run(f"cd systemd; for unit in pi-table*; do diff $unit {UNITS}; done")
    assert pi.attempt("systemctl is-enabled pi-table-{phone,wifi}.path")[1].split() == ["disabled", "enabled"]
    pi.run("test -e /run/pi-table/phone-wanted")
    assert pi.page_is_off(), "it was forbidden, though the config asks for it"

    pi.wait_until(f"grep -q tonight {STATE}/scores.json")
    assert pi.remembered() == old
    assert pi.run(REPLAY) == events
    *finished, _converted, unfinished = pi.run(RECORDS).splitlines()
    assert "\n".join([*finished, unfinished]) == f"{records}.as-it-was"
    *_, card, verdict = pi.play("resume", "play_a_round")
    assert card["seat"] == 2, "who took the last pile before the upgrade"
    assert verdict["stacks"] == played[-1]["stacks"] == {"1": 6, "2": 8}
