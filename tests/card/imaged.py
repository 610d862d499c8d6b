"""A boot partition as Raspberry Pi Imager leaves it, and what Pi OS does to it before systemd starts.

The facts are from the sources that docs/reference/pi.md names. `python -m tests.card.imaged FOLDER` makes one.
"""

import sys
from pathlib import Path

STOCK = "console=serial0,115200 console=tty1 root=PARTUUID=0a1b2c3d-02 rootfstype=ext4 fsck.repair=yes rootwait"
BOOKWORM_INIT = " quiet init=/usr/lib/raspberrypi-sys-mods/firstboot"
COUNTRY = " cfg80211.ieee80211_regdom=NO"
FIRSTRUN = " systemd.run=/boot/firstrun.sh systemd.run_success_action=reboot systemd.unit=kernel-command-line.target"
CLOUD_INIT = " ds=nocloud;i=rpi-imager-1"
CMDLINES = {
    "bookworm": f"{STOCK}{BOOKWORM_INIT}\n",
    "bookworm with settings": f"{STOCK}{BOOKWORM_INIT}{COUNTRY}{FIRSTRUN}",
    "trixie": f"{STOCK} resize\n",
    "trixie with settings": f"{STOCK} resize{COUNTRY}{CLOUD_INIT}",
    "trixie with settings from Imager 1": f"{STOCK} resize{COUNTRY}{FIRSTRUN}",
}
CONFIG_TXT = "dtparam=audio=on\nauto_initramfs=1\narm_64bit=1\n\n[cm4]\notg_mode=1\n\n[all]\n"
HOST_NAME = "named-in-imager"
# As it is once Pi OS has given it a new ending: it takes every word of systemd's out of cmdline.txt, ours too.
FIRSTRUN_SH = f"""#!/bin/bash
echo {HOST_NAME} >/etc/hostname
cd /boot/firmware && rm firstrun.sh && sed -i -E 's/ systemd[.][^ ]*//g' cmdline.txt
"""


def imaged(boot: Path, kind: str = "trixie with settings") -> Path:
    files = {
        "cmdline.txt": CMDLINES[kind],
        "config.txt": CONFIG_TXT,
        "issue.txt": "Raspberry Pi reference 2026-04-13\nGenerated using pi-gen, stage2\n",
        **dict.fromkeys(["kernel8.img", "kernel_2712.img", "initramfs8"], ""),
    }
    if FIRSTRUN in CMDLINES[kind]:
        files["firstrun.sh"] = FIRSTRUN_SH
    if CLOUD_INIT in CMDLINES[kind]:
        files |= {"user-data": f"#cloud-config\nhostname: {HOST_NAME}\n", "meta-data": "instance-id: rpi-imager-1\n"}
    boot.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (boot / name).write_text(text)
    return boot


def before_systemd(boot: Path) -> None:
    """What the initramfs and Bookworm's own first boot make of cmdline.txt."""
    line = (boot / "cmdline.txt").read_text()
    if "systemd.run=/boot/firstrun.sh" in line:
        line = line.replace("/boot/", "/boot/firmware/")
    (boot / "cmdline.txt").write_text(line.replace(BOOKWORM_INIT, "").replace(" resize", ""))


if __name__ == "__main__":
    imaged(Path(sys.argv[1]), *sys.argv[2:])
