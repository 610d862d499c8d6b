"""A guest as the owner of an installed table sees it."""

import base64
import json
import time

import numpy as np
import zxingcpp

from tests.kernel.rig.guest import Guest

BOOT = "/boot/firmware"
STATE = "/var/lib/pi-table"
# The guest runs in real time here, so the players get as long as the rules allow.
SETTINGS = "[tango]\nlimit_ms = 60000\nhold_ms = 10000\ndeck = {tarantula = 14}\n"
PHONE = "pi-table-phone"
WIFI = "pi-table-wifi"
OWNED = "/opt/pi-table /usr/local/bin /etc/systemd/system /etc/udev /etc/passwd /boot/firmware"


class Pi:
    def __init__(self, disks):
        self.disks = disks

    def power_on(self, cmdline=""):
        self.guest = Guest(self.disks, cmdline=cmdline)
        self.run, self.attempt = self.guest.run, self.guest.attempt

    def wait_until(self, condition, patience_s=300):
        """Each look takes the guest's one CPU from what is waited for, so they come more seldom after a while."""
        give_up = f"[ $SECONDS -lt {patience_s} ] || {{ journalctl -b -u 'pi-table*'; false; }}"
        self.run(f"until {condition}; do {give_up}; sleep $((SECONDS > 3)).5; done")

    def service(self, name, unit="pi-table"):
        return self.run(f"systemctl show -P {name} {unit}")

    def wait_for_service(self, other_than="0", unit="pi-table"):
        """systemd calls it running once it has said READY=1."""
        self.wait_until(
            f"now=$(systemctl show -p MainPID -p SubState {unit} | xargs) && "
            f"[[ $now = *SubState=running && $now != 'MainPID={other_than} '* ]]"
        )

    def play(self, *steps):
        return json.loads(self.run(f"/opt/rig/bin/python tests/kernel/guest/player.py {' '.join(steps)}"))

    def log(self):
        return self.run(f"journalctl -o cat _SYSTEMD_INVOCATION_ID={self.service('InvocationID')}")

    def wait_until_saved(self, event):
        replay = f"pi-table replay --json $(ls {STATE}/records/*.jsonl | tail -n 1)"
        self.wait_until(f"""{replay} | grep '"us": {event["us"]},'""")

    def fingerprint(self, paths=OWNED):
        return self.run(f"find {paths} ! -type d -printf '%p %s %T@\\n' 2>/dev/null | sort | md5sum")

    def open_ports(self):
        listening = self.run("""cat /proc/net/tcp* | awk '$4 == "0A" { print $2 }'""")
        return [int(place.split(":")[1], 16) for place in listening.split()]

    def page_is_off(self):
        return (self.open_ports(), self.service("MainPID", PHONE)) == ([], "0")

    def wait_for_page(self, other_than="0"):
        self.wait_for_service(other_than, PHONE)
        self.wait_until("grep -q ':1F90 00000000:0000 0A' /proc/net/tcp")
        return self.service("MainPID", PHONE)

    def wait_for_wifi(self, state):
        self.wait_until(f"grep -qsx {state} /run/{WIFI}/state")

    def radios(self, command):
        return self.run(f"source tests/kernel/guest/radios.sh; {command}")

    def scan(self, beginning):
        """Waits for such a QR code on the display, and gives its text."""
        for _ in range(60):
            glass = base64.b64decode(self.run("base64 /sys/kernel/debug/rig_panel/glass"))
            green = (np.frombuffer(glass, "<u2").reshape(240, 320) >> 3 & 0xFC).astype(np.uint8)
            if (code := zxingcpp.read_barcode(green)) and code.text.startswith(beginning):
                return code.text
            time.sleep(2)
        raise AssertionError(f"The display has no code with {beginning}\n{self.log()}")

    def get(self, path, key="", host="127.0.0.1", through=""):
        request = rf"GET {path} HTTP/1.0\r\nHost: {host}\r\nAuthorization: Bearer {key}\r\n\r\n"
        ask = f"exec 3<>/dev/tcp/{host}/8080; cat >&3 < <(printf '{request}'); cat <&3"
        answer = self.run(f'{through} bash -ec "{ask}"')
        head, body = answer.split("\r\n\r\n", 1)
        return int(head.split()[1]), body

    def console_is_on_the_display(self):
        return self.run("cat $(dirname $(grep -l 'frame buffer' /sys/class/vtconsole/*/name))/bind") == "1"
