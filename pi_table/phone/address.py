"""Where a phone can find this machine. It is read off the interfaces, so nothing is sent anywhere."""

import re
import sys
from ipaddress import IPv4Address, ip_address
from pathlib import Path

import ifaddr

INTERFACES = Path("/sys/class/net")
MACOS_HARDWARE = re.compile(r"(en|bond|vlan)\d+")  # macOS names an interface after its kind


def lan_address() -> str | None:
    """The likeliest IPv4 address: a real interface's, given by a router, and on Wi-Fi as the phones are."""
    try:
        adapters = ifaddr.get_adapters()
    except OSError:  # a sandbox may forbid it
        return None
    found = [
        (adapter.name.partition(":")[0], address)  # eth0:1 is a second address of eth0
        for adapter in adapters
        for each in adapter.ips
        if isinstance(each.ip, str) and not (address := IPv4Address(each.ip)).is_loopback
    ]

    def doubts(candidate: tuple[str, IPv4Address]) -> tuple[bool, ...]:
        name, address = candidate
        return address.is_link_local, not address.is_private, not (INTERFACES / name / "phy80211").exists()

    real = [(name, address) for name, address in found if _leads_to_the_room(name)]
    return str(min(real, key=doubts)[1]) if real else None


def reachable_at(bound: str) -> str | None:
    """The host part of a URL for a socket that is bound to this address."""
    address = ip_address(bound)
    if address.is_unspecified:
        return lan_address()
    return f"[{address}]" if address.version == 6 else bound


def _leads_to_the_room(name: str) -> bool:
    """Tunnels and the networks of virtual machines don't, whatever they are called."""
    if sys.platform == "darwin":
        return bool(MACOS_HARDWARE.fullmatch(name))
    interface = INTERFACES / name
    if not interface.exists():  # a sandbox hides it, so there is nothing to judge by
        return True
    if _read(interface / "carrier") == "0":
        return False
    if any(map(_is_hardware, INTERFACES.iterdir())):
        return _is_hardware(interface)
    # A container has no hardware. Its way out is linked to an interface of its host.
    return _read(interface / "iflink") != _read(interface / "ifindex")


def _is_hardware(interface: Path) -> bool:
    """A card, or a bridge, bond or VLAN over one. systemd/wifi has the same rule."""
    try:
        return (interface / "device").exists() or any(map(_is_hardware, interface.glob("lower_*")))
    except OSError:  # it has just been removed
        return False


def _read(attribute: Path) -> str:
    try:
        return attribute.read_text().strip()
    except OSError:
        return ""
