"""Where a phone can find this machine. It is read off the interfaces, so nothing is sent anywhere."""

from ipaddress import IPv4Address, ip_address

import ifaddr

# Containers, virtual machines and tunnels, which no phone in the room is on.
VIRTUAL = (
    "br-",
    "bridge",
    "docker",
    "lxc",
    "podman",
    "tailscale",
    "tap",
    "tun",
    "utun",
    "veth",
    "virbr",
    "vmnet",
    "wg",
)


def lan_address() -> str | None:
    """The likeliest IPv4 address: a real interface's, given by a router, and on Wi-Fi as the phones are."""
    try:
        adapters = ifaddr.get_adapters()
    except OSError:  # a sandbox may forbid it
        return None
    found = [
        (adapter.name, address)
        for adapter in adapters
        for each in adapter.ips
        if isinstance(each.ip, str) and not (address := IPv4Address(each.ip)).is_loopback
    ]

    def doubts(candidate: tuple[str, IPv4Address]) -> tuple[bool, ...]:
        name, address = candidate
        return address.is_link_local, not address.is_private, not name.startswith("wl")

    real = [candidate for candidate in found if not candidate[0].startswith(VIRTUAL)]
    return str(min(real, key=doubts)[1]) if real else None


def reachable_at(bound: str) -> str | None:
    """The host part of a URL for a socket that is bound to this address."""
    address = ip_address(bound)
    if address.is_unspecified:
        return lan_address()
    return f"[{address}]" if address.version == 6 else bound
