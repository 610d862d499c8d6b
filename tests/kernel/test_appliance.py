"""One card's life, with the real installer and real systemd. Each test goes on from the one before."""

import json
import re
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import pytest

from tests.kernel.rig.disk import WHEELS, make_disks
from tests.kernel.rig.network import add_network_manager
from tests.kernel.rig.pi import BOOT, PHONE, SETTINGS, STATE, WIFI, Pi

# test_first_boot.py has pip install every dependency, which is most of an emulated installation.
INSTALL = f"env RIG_LENDS_PACKAGES=1 systemd/install --wheels {WHEELS}"
# It ends in a section for one model, and without a newline.
CONFIG_TXT = "# Mine\ndtparam=audio=on\n\n[cm4]\notg_mode=1"
CMDLINE_TXT = "console=tty1 root=PARTUUID=1234-02 rootwait"
PHONE_ON = "[phone]\non = true\n"
# Decoding the voice and the music is slow on an emulated CPU, so they are on only early in the second boot.
HUSH = f"""mkdir -p {STATE}; echo '{{"voice": "off", "music": 0}}' >{STATE}/choices.json"""
OWN_ADDRESS = "192.168.73.1"
PATIENT = "systemd/system/pi-table.service.d/patient.conf"


def equip(root):
    add_network_manager(root)
    # A busy host can stall the guest for the watchdog's 10 s, so those hold only around the watchdog's own test.
    (drop_in := root / "usr/lib" / PATIENT).parent.mkdir()
    drop_in.write_text("[Service]\nWatchdogSec=120\n")


@pytest.fixture(scope="module")
def pi():
    with TemporaryDirectory() as folder:
        pi = Pi(Path(folder))
        make_disks(pi.disks, equip)
        pi.power_on()
        yield pi
        pi.guest.cut_power()


@pytest.fixture(scope="module")
def phone(pi):
    """On a radio of its own. It remembers the codes that it has scanned."""
    return SimpleNamespace(get=partial(pi.get, host=OWN_ADDRESS, through="ip netns exec phone"))


def test_the_installer_refuses_with_the_reason_and_a_dry_run_changes_nothing(pi):
    def refusal(command, status=1):
        given, output = pi.attempt(command)
        assert given == status, output
        return output

    assert "there is no /boot/firmware/config.txt" in refusal(INSTALL)
    pi.run(f"printf '# BEGIN pi-table\\nmine=1\\n' >{BOOT}/config.txt")
    assert "# END pi-table" in refusal(INSTALL)
    pi.run(f"printf '{CONFIG_TXT}' >{BOOT}/config.txt")

    before = pi.fingerprint()
    assert "sudo" in refusal(f"runuser -u pi -- {INSTALL}")
    assert "no option '--force'" in refusal("systemd/install --force", 2)
    assert "not a folder" in refusal("systemd/install --wheels /nowhere", 2)
    plan = pi.run(f"runuser -u pi -- {INSTALL} --dry-run") + pi.run(f"{INSTALL} --dry-run --uninstall")
    assert "useradd" in plan and f"systemctl start {PHONE}.path" in plan
    assert f"would write: {BOOT}/config.txt" in plan
    assert pi.fingerprint() == before


def test_one_command_installs_it_and_at_the_pis_own_keyboard_leaves_the_console_up(pi):
    # `script` stands for sudo, which puts a terminal of its own between the console and the installer.
    pi.run(f"umask 077; setsid --wait --ctty bash -c 'script -qec \"{INSTALL}\" /run/seen; true' <>/dev/tty9 >&0 2>&0")
    assert "The table is installed" in (seen := pi.run("cat /run/seen")) and "sudo reboot" in seen
    assert "sudo apt install fonts-" in seen
    assert (pi.service("ActiveState"), pi.console_is_on_the_display()) == ("inactive", True)
    pi.run(f"{HUSH}; systemctl start pi-table")
    pi.wait_for_service()
    assert "screen: attract" in pi.log()
    mine, block = pi.run(f"cat {BOOT}/config.txt").split("\n# BEGIN pi-table")
    assert mine == CONFIG_TXT
    assert block.split("\n", 1)[1] == f"[all]\n{pi.run('cat firmware/config.txt')}\n# END pi-table"
    assert pi.run(f"cat {BOOT}/config.txt.before-pi-table") == CONFIG_TXT
    pi.run(f"cmp firmware/pi-table.toml {BOOT}/pi-table.toml")
    assert "[tango]" in pi.run(f"runuser -l pi -c 'pi-table config {BOOT}/pi-table.toml'")


def test_the_units_are_sound_and_little_exposed(pi, capsys):
    assert pi.run(f"systemd-analyze verify pi-table.service {{{PHONE},{WIFI}}}.{{service,path}}") == ""
    for unit, most in ("pi-table", 1.0), (PHONE, 2.0), (WIFI, 3.0):
        [exposure] = re.findall(r"exposure level for \S+ ([\d.]+)", pi.run(f"systemd-analyze security {unit}"))
        with capsys.disabled():
            print(f"\nsystemd-analyze security {unit}: {exposure}")
        assert float(exposure) <= most


def test_with_no_network_the_buttons_ask_for_the_tables_own_wifi_and_what_is_in_its_way_is_named(pi):
    pi.run(r"printf '[main]\nWirelessEnabled=false\n' >/var/lib/NetworkManager/NetworkManager.state")  # as Pi OS comes
    pi.radios("plug_in_the_radios; rfkill block 0; systemctl start NetworkManager")
    pi.play("open_the_phone_page")
    pi.wait_until(f"journalctl -b -u {PHONE} | grep -q 'on no network yet'")
    assert pi.service("ExecMainStartTimestampMonotonic", WIFI) == "0"
    pi.play("accept")
    pi.wait_for_wifi("no_country")
    pi.run(f"echo '{CMDLINE_TXT} cfg80211.ieee80211_regdom=NO' >{BOOT}/cmdline.txt")
    pi.wait_for_wifi("blocked")
    pi.run(f"touch /var/lib/{WIFI}/radio-off-at-install")  # as a card's first boot does
    pi.wait_for_wifi("up")


def test_a_phone_joins_by_the_code_on_the_display_and_not_with_another_password(pi, phone):
    name, password = re.fullmatch("WIFI:T:WPA;S:(.+);P:(.+);;", pi.scan("WIFI:")).groups()
    pi.radios(f"join {name} {password[:-1]}0")
    pi.wait_until("grep -q WRONG_KEY /run/phone.log")
    pi.radios(f"join {name} {password}")
    pi.wait_until("grep -q EVENT-CONNECTED /run/phone.log")
    offered = pi.radios("$PHONE iw wlan1 scan dump")
    assert "Group cipher: CCMP" in offered and not re.search("TKIP|SAE|MFP|WPS:|WPA:", offered)
    lease = dict(re.findall(r"(?m)^(\w+)=(.*)", pi.radios("ask_for_an_address")))
    assert lease["serverid"] == OWN_ADDRESS and not {"router", "dns"} & set(lease)
    assert password not in pi.run("journalctl -b; ps -eww -o args; cat /run/NetworkManager/system-connections/*")
    assert pi.run("ls /etc/NetworkManager/system-connections") == ""


def test_the_next_code_opens_the_page_where_health_has_the_sound_card(pi, phone):
    pi.play("accept")
    phone.key = pi.scan(f"http://{OWN_ADDRESS}:8080/?key=").split("key=")[1]
    assert (phone.get("/", phone.key)[0], phone.get("/api/table")[0]) == (200, 401)
    checks = {check["name"]: check for check in json.loads(phone.get("/api/health", phone.key)[1])["checks"]}
    assert checks["sound"]["status"] == "ok" and "using MAX98357A" in checks["sound"]["detail"]
    assert pi.run(f"grep -lF -e {phone.key} -r {STATE} | xargs stat -c '%n %U %a'") == f"{STATE}/page.json pi-table 600"


def test_after_a_restart_the_phone_is_back_in_with_no_new_scan(pi, phone):
    wifi = pi.service("MainPID", WIFI)
    pi.run(": >/run/phone.log; systemctl restart pi-table")
    pi.wait_for_service(other_than=wifi, unit=WIFI)
    pi.wait_for_wifi("up")
    pi.wait_for_page()
    pi.wait_until("grep -qa EVENT-CONNECTED /run/phone.log")
    assert phone.get("/api/table", phone.key)[0] == 200


def test_the_wifi_leads_only_to_the_page_even_with_a_cable_and_forwarding_on(pi):
    assert pi.run("cat /proc/sys/net/ipv4/ip_forward") == "0"
    pi.radios("plug_in_a_cable; busybox httpd -p 22; $HOME_ROUTER busybox httpd -p 8080")
    page, *others = places = [f"{OWN_ADDRESS}/8080", f"{OWN_ADDRESS}/22", "192.168.2.20/8080", "192.168.2.1/8080"]
    assert pi.radios(f"within_reach {' '.join(places)}") == page
    without_the_rules = pi.radios(
        f"nft list ruleset >/run/rules; nft flush ruleset; within_reach {' '.join(others)}; nft -f /run/rules"
    )
    assert without_the_rules.split() == others


def test_switched_off_it_gives_way_to_a_known_network_and_then_leaves_that_alone(pi):
    pi.radios("switch_on_the_router")
    pi.play("switch_the_page_off")
    pi.wait_until(f"[ ! -e /run/{WIFI} ] && ip -brief address show wlan0 | grep -q 192.168.1.20")
    assert not re.search(
        "pi.table|dnsmasq", pi.run("nft list ruleset; nmcli connection; ps -o comm= -u nobody || true")
    )
    pi.run(r"printf 'pi-table-abcd\nsamplesample\n' | install -o pi-table -m 600 /dev/stdin /run/request")
    losses = pi.run("cat /sys/class/net/wlan0/carrier_down_count; mv /run/request /run/pi-table/wifi-wanted")
    pi.wait_for_wifi("not_needed")
    assert pi.run("cat /sys/class/net/wlan0/carrier_down_count") == losses


def test_the_menu_switches_the_pi_off(pi):
    pi.run(f"printf '{SETTINGS}' >{BOOT}/pi-table.toml; rm {BOOT}/cmdline.txt {STATE}/choices.json")
    pi.guest.start("/opt/rig/bin/python tests/kernel/guest/player.py switch_off")
    assert "reboot: Power down" in pi.guest.wait_until_off()
    pi.power_on()


def test_it_boots_into_the_lobby_without_root_and_with_every_device(pi):
    pi.wait_for_service()
    pid = pi.service("MainPID")
    user, groups = pi.run(f"ps -o user:20=,supgrp:99= -p {pid}").split()
    assert (user, set(groups.split(","))) == ("pi-table", {"pi-table", "gpio", "spi", "video", "audio", "input"})
    for device in "anon_inode:gpio-line", "/dev/spidev0.1", "/dev/fb0", "/dev/snd/pcmC1D0p":
        pi.wait_until(f"ls -l /proc/{pid}/fd | grep -q {device}")
    pi.wait_until("tr -d '\\0' </sys/kernel/debug/rig_panel/glass | grep -qa .")
    pi.wait_until("journalctl -b -u pi-table | grep -q 'The sound is on MAX98357A'")
    assert sorted(line.split(" is on ")[0] for line in pi.log().splitlines()) == [
        "The display",
        "The sound",
        "screen: attract",
    ]
    assert not pi.console_is_on_the_display()


def test_no_port_is_open_and_no_server_runs_until_the_page_is_switched_on(pi):
    assert pi.service("SubState", f"{PHONE}.path") == "waiting"
    assert pi.page_is_off()
    assert pi.service("ExecMainStartTimestampMonotonic", PHONE) == "0"


def test_the_doctor_tells_a_user_what_the_service_is_using(pi):
    pi.wait_until("grep -q MAX98357A /var/lib/pi-table/health.json")
    report = pi.run("runuser -u pi -G gpio -G spi -G video -G audio -g pi -- pi-table doctor")
    assert all(part in report for part in ("using /dev/fb0", "using MAX98357A", "sudo systemctl stop pi-table"))


def test_buzz_handsets_are_read_and_lit_from_inside_the_sandbox(pi):
    pi.play("join_on_buzz")
    assert "without" not in pi.log()
    pi.wait_until("grep -q Buzz /var/lib/pi-table/buttons.json")
    pi.run(f"systemctl stop pi-table; rm {STATE}/buttons.json; {HUSH}; systemctl start pi-table")
    pi.wait_for_service()


def test_a_tv_that_comes_late_gets_picture_and_sound_from_inside_the_sandbox_and_no_console(pi):
    pi.run("systemd/console on; modprobe rig_hdmi plugged=1; udevadm settle")
    assert not pi.console_is_on_the_display()
    for where in "display is on /dev/fb1", "sound is on vc4hdmi":
        pi.wait_until(f"journalctl -b -u pi-table | grep -q '{where}'")


def test_the_menu_hands_the_console_back_on_the_tv(pi):
    pi.play("ask_for_the_console")
    pi.wait_until("[ $(systemctl show -P ActiveState pi-table) = inactive ]")
    assert pi.console_is_on_the_display()
    pi.run("printf '\\033[41m%2000s' >/dev/tty1")
    pi.wait_until("head -c 200000 /dev/fb1 | tr -d '\\0' | grep -qa .")
    pi.run("echo 0 >/sys/module/rig_hdmi/parameters/plugged; systemctl start pi-table")
    pi.wait_for_service()


def test_a_killed_daemon_is_blanked_and_comes_back_to_its_game(pi):
    verdict = pi.play("sit_down", "play_a_round")[-1]
    assert verdict["stacks"] == {"1": 6, "2": 8}
    pi.wait_until_saved(verdict)
    lit = "tr -d '\\0\\377' </sys/kernel/debug/rig_spi/sent | grep -qa ."
    pi.wait_until(lit)
    pid = pi.service("MainPID")
    # The next start is held back, so that only ExecStopPost can have blanked the strip.
    hold = r"[Service]\nExecStartPre=+sh -c 'while [ -e /run/hold ]; do sleep 0.5; done'\n"
    pi.run(f'printf "{hold}" | install -D /dev/stdin /run/systemd/system/pi-table.service.d/hold.conf')
    # From here the watchdog has its 10 s. Opening a sound card holds the GIL, which on a busy host can take longer.
    pi.run(rf"printf '[Service]\nEnvironment=SDL_AUDIODRIVER=none\n' >/run/{PATIENT}")
    pi.run(f"systemctl daemon-reload; touch /run/hold; kill -KILL {pid}")
    pi.wait_until(f"! {lit}")
    pi.run("rm /run/hold")
    pi.wait_for_service(other_than=pid)
    assert pi.play("resume", "play_a_round")[-1]["stacks"] == {"1": 6, "2": 8}


def test_the_watchdog_ends_a_hang_and_nothing_else(pi):
    pid = pi.service("MainPID")
    assert pi.service("WatchdogUSec") == "10s"
    fed = "systemctl show -P WatchdogTimestampMonotonic pi-table"
    pi.wait_until(f"[ $({fed}) -gt {int(pi.run(fed)) + 11_000_000} ]")
    assert pi.service("MainPID") == pid
    pi.run(f"kill -STOP {pid}")
    pi.wait_for_service(other_than=pid)
    assert "Watchdog timeout" in pi.run("journalctl -b -u pi-table")


def test_after_a_power_cut_the_stacks_are_the_same_and_the_round_is_void(pi):
    pi.run(f"printf '{PHONE_ON}' >>{BOOT}/pi-table.toml; sync")  # for the tests of the page, which share this boot
    *_, verdict, card = pi.play("resume", "play_a_round", "lay")
    assert card["card"] == "tarantula"
    pi.wait_until_saved(card)
    pi.run("sleep 1")  # the last second of play may be lost
    pi.guest.cut_power()
    pi.power_on()
    pi.wait_for_service()
    void, *_, next_verdict = pi.play("resume", "play_a_round")
    assert (void["event"], void["stacks"]) == ("void", verdict["stacks"])
    assert next_verdict["takers"] == [2]


def test_switched_on_the_page_has_its_own_user_and_the_daemon_still_has_no_network(pi):
    server, daemon = pi.wait_for_page(), pi.service("MainPID")
    assert pi.open_ports() == [8080]
    assert (pi.get("/")[0], pi.get("/api/table")[0]) == (200, 401)
    user, nice = pi.run(f"ps -o uid=,nice= -p {server}").split()
    assert user not in ("0", pi.run("id -u pi-table")) and nice == "10"
    assert pi.run(f"readlink /proc/{daemon}/ns/net") != pi.run(f"readlink /proc/{server}/ns/net")
    assert "Read-only" in pi.attempt(f"nsenter --mount --target {server} touch /var/lib/pi-table/records/new")[1]
    pi.wait_until(f"journalctl -b -u {PHONE} | grep -q 'on no network yet'")
    assert "key=" not in pi.run("journalctl -b")


def test_killing_or_stopping_the_server_in_mid_round_costs_the_game_nothing_and_it_comes_back(pi):
    daemon, server = pi.service("MainPID"), pi.service("MainPID", PHONE)
    [key] = json.loads(pi.run(f"cat {STATE}/page.json"))["keys"]
    for signal in "KILL", "STOP":
        *_, card = pi.play("lay")
        pi.run(f"kill -{signal} {server}")
        *_, before, verdict = pi.play("move")
        assert (before, verdict["event"], verdict["takers"]) == (card, "verdict", [2])
        server = pi.wait_for_page(other_than=server)
    assert pi.service("MainPID") == daemon
    assert "Watchdog timeout" in pi.run(f"journalctl -b -u {PHONE}")
    assert pi.get("/api/table", key)[0] == 200


def test_from_inside_its_sandbox_the_server_finds_the_table_and_its_records(pi):
    [key] = json.loads(pi.run(f"cat {STATE}/page.json"))["keys"]
    status, body = pi.get("/api/table", key)
    assert (status, json.loads(body)["doing"], json.loads(body)["game"]) == (200, "playing", "tango")
    assert pi.get("/api/history/1/record", key)[0] == 409  # it has read that the game is under way
    assert [pi.get(path, key)[0] for path in ("/", "/words/nb.json", "/api/health")] == [200] * 3


def test_a_failed_upgrade_leaves_the_table_playing(pi):
    before = pi.fingerprint(), pi.service("MainPID"), pi.service("MainPID", PHONE)
    pi.run("ln -s /bin/false /usr/sbin/apt-get")  # as with no network
    status, output = pi.attempt("PIP_NO_INDEX=1 systemd/install")
    assert status == 1
    assert "Going on without the fonts" in output and "the table is as it was" in output
    assert (pi.fingerprint(), pi.service("MainPID"), pi.service("MainPID", PHONE)) == before
    plan = pi.run("systemd/install --dry-run")
    assert re.search("apt-get install .* fonts-noto-core", plan)
    assert plan.index(f"systemctl stop {PHONE}.path {PHONE}.service") < plan.index("mv -T")
    assert plan.index(f"systemctl stop {WIFI}.path {WIFI}.service") < plan.index("mv -T")


def test_the_service_plays_on_the_systems_rpi_lgpio(pi):
    """As `apt install python3-rpi-lgpio` leaves it."""
    pi.run("cp -r /opt/rig/lib/*/site-packages/{RPi,lgpio.py,_lgpio*.so} /usr/lib/python3/dist-packages")
    pi.run(f"""printf '{SETTINGS}[pins]\\nfactory = "rpigpio"' >{BOOT}/pi-table.toml; systemctl restart pi-table""")
    assert pi.play("take_it_slowly", "resume", "lay")[-1]["event"] == "card"
    assert "timing is coarser" in pi.log()
    pi.run(f"printf '{SETTINGS}' >{BOOT}/pi-table.toml")


def test_an_upgrade_keeps_the_config_and_the_records_and_names_a_pin_that_is_held(pi):
    hold = "import gpiod, time; held = gpiod.request_lines('/dev/gpiochip1', {4: None}, 'onewire@4'); time.sleep(9999)"
    pi.run("systemctl stop pi-table; systemctl disable --now pi-table-wifi.path")
    holder = pi.run(f'/opt/rig/bin/python -c "{hold}" & echo $!')
    kept = f"{BOOT}/pi-table.toml {BOOT}/config.txt.before-pi-table /var/lib/pi-table/records"
    pi.run(f"echo 'gpu_mem=16' >>{BOOT}/config.txt; echo 'disable_splash=1' >>firmware/config.txt")
    pi.run("""sed -i 's/^__version__ = .*/__version__ = "99.0"/' pi_table/__init__.py""")
    before = pi.fingerprint(kept)
    status, output = pi.attempt(f"PIP_NO_BUILD_ISOLATION=false {INSTALL}")  # so pip builds with the lent hatchling
    assert status == 1 and 'GPIO4 is held by "onewire@4"' in output and "dtoverlay=w1-gpio" in output
    assert "The table is installed" not in output
    pi.run(f"kill {holder}")
    pi.wait_for_service()
    pi.wait_until(f"journalctl _SYSTEMD_INVOCATION_ID={pi.service('InvocationID')} | grep -q 'screen: resume'")
    assert pi.page_is_off()
    assert pi.attempt("systemctl is-enabled pi-table-{phone,wifi}.path")[1].split() == ["enabled", "disabled"]
    assert "99.0" in pi.run("pi-table --version")
    assert pi.run("ls /opt/pi-table").split() == ["b", "current"]
    assert "/opt/pi-table/b/" in pi.run(f"cat /proc/{pi.service('MainPID')}/maps")
    assert pi.fingerprint(kept) == before
    config_txt = pi.run(f"cat {BOOT}/config.txt")
    assert config_txt.count("# BEGIN") == 1
    assert config_txt.endswith("disable_splash=1\n# END pi-table\ngpu_mem=16")


def test_the_service_keeps_a_4k_tv_at_1080p(pi):
    port = "/sys/class/drm/card1-HDMI-A-1"
    pi.run(f"echo '{CMDLINE_TXT}' >{BOOT}/cmdline.txt; modprobe drm; mount -t tmpfs tv /sys/class/drm; mkdir {port}")
    pi.run(f"cd {port}; echo connected >status; echo edid >edid; printf '3840x2160\\n1920x1080\\n' >modes")
    pi.run("systemctl stop pi-table")
    assert pi.run(f"cat {BOOT}/cmdline.txt").startswith(f"{CMDLINE_TXT} video=HDMI-A-1:1920x1080@60 ")


def test_after_the_upgrade_the_page_can_be_switched_on_again(pi):
    pi.run(f"printf '{PHONE_ON}' >>{BOOT}/pi-table.toml; systemctl start pi-table")
    assert "/opt/pi-table/b/" in pi.run(f"cat /proc/{pi.wait_for_page()}/maps")


def test_uninstalling_leaves_only_the_config_and_the_records(pi):
    kept = f"{BOOT}/pi-table.toml /var/lib/pi-table/records"
    before = pi.fingerprint(kept)
    pi.run("systemd/install --uninstall; systemd/install --uninstall")
    assert pi.run("find /opt /usr/local /etc -name '*pi-table*' -not -path '/opt/rig/*'") == ""
    assert pi.run("ls -d /var/lib/pi-table*") == STATE
    assert pi.attempt("id pi-table")[0] == 1
    assert pi.attempt("pgrep -f 'bin/pi-table ([r]un|[p]hone)'")[0] == 1
    assert pi.open_ports() == []
    assert pi.run(f"cat {BOOT}/config.txt") == f"{CONFIG_TXT}\ngpu_mem=16"
    assert pi.run(f"cat {BOOT}/cmdline.txt") == CMDLINE_TXT
    assert pi.console_is_on_the_display()
    assert pi.fingerprint(kept) == before
