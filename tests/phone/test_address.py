"""Which of the machine's addresses goes into the code."""

import ifaddr
import pytest

from pi_table.phone import address


@pytest.fixture
def interfaces(monkeypatch):
    """Addresses by name."""
    present = {"lo": "127.0.0.1"}

    def adapters():
        return [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in present.copy().items()]

    monkeypatch.setattr(ifaddr, "get_adapters", adapters)
    return present


def test_the_address_is_the_one_that_a_phone_is_likeliest_to_reach(interfaces):
    interfaces |= {"docker0": "172.17.0.1", "wlan1": ("fe80::1", 0, 0)}
    assert address.lan_address() is None
    for name, ip in {"usb0": "169.254.3.3", "eth0": "192.168.1.5", "wlan0": "10.0.0.7"}.items():
        interfaces[name] = ip
        assert address.lan_address() == ip
    assert [address.reachable_at(bound) for bound in ("::", "::1", "10.1.1.1")] == ["10.0.0.7", "[::1]", "10.1.1.1"]


def test_interfaces_that_may_not_be_listed_are_no_network(mocker):
    mocker.patch("ifaddr.get_adapters", side_effect=PermissionError)
    assert address.lan_address() is None
