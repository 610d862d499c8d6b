"""What Pi OS Lite has for Wi-Fi, for the one guest that needs it. It is only unpacked, so none of it starts at boot."""

from pathlib import Path

from tests.kernel.rig.cache import cached, copy, run
from tests.kernel.rig.disk import debian, inside

PACKAGES = ["network-manager", "wpasupplicant", "dnsmasq-base", "nftables", "iproute2", "iw", "rfkill"]
SET_UP = """
groupadd --system netdev
ln -s /lib/systemd/system/wpa_supplicant.service /etc/systemd/system/dbus-fi.w1.wpa_supplicant1.service
printf '[main]\\nauth-polkit=root-only\\n' >/etc/NetworkManager/conf.d/rig.conf
"""


def add_network_manager(root: Path) -> None:
    for files in cached("network", [*PACKAGES, debian().name], _download).glob("*.tar"):
        run("tar", "--extract", "--keep-directory-symlink", "--file", files, cwd=root)
    copy(Path("/bin/busybox"), root / "usr/bin/busybox")  # for a phone's DHCP client
    inside(root, SET_UP)


def _download(out: Path) -> None:
    """With whatever they need that the guest lacks."""
    as_the_guest = [f"-oDir::State::status={debian()}/root/var/lib/dpkg/status", "-oDir::Cache::pkgcache="]
    plan = run("apt-get", "install", "--simulate", "--no-install-recommends", *as_the_guest, *PACKAGES)
    run("apt-get", "download", *(line.split()[1] for line in plan.splitlines() if line.startswith("Inst ")), cwd=out)
    for package in out.glob("*.deb"):
        run("sh", "-c", 'dpkg-deb --fsys-tarfile "$0" >"$0.tar" && rm "$0"', package)
