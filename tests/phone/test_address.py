"""Which of the machine's addresses goes into the code."""

import ifaddr
import pytest

from pi_table.phone import address


class Machine:
    """Its interfaces, as the C library and sysfs show them."""

    def __init__(self, sysfs):
        self.sysfs, self.adapters = sysfs, []

    def give(self, name, ip):
        self.adapters.append(ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]))

    def virtual(self, name, ip=None, over=(), linked=False, carrier=1):
        (folder := self.sysfs / name).mkdir(parents=True)
        index = len(list(self.sysfs.iterdir()))
        for attribute, value in {"ifindex": index, "iflink": 99 if linked else index, "carrier": carrier}.items():
            (folder / attribute).write_text(f"{value}\n")
        for lower in over:
            (folder / f"lower_{lower}").symlink_to(self.sysfs / lower)
        if ip:
            self.give(name, ip)

    def card(self, name, ip=None, carrier=1):
        self.virtual(name, ip, carrier=carrier)
        (self.sysfs / name / "device").mkdir()

    def radio(self, name, ip=None):
        self.card(name, ip)
        (self.sysfs / name / "phy80211").mkdir()


@pytest.fixture
def computer(monkeypatch, tmp_path):
    computer = Machine(tmp_path / "net")
    computer.give("lo", "127.0.0.1")
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: computer.adapters)
    monkeypatch.setattr(address, "INTERFACES", computer.sysfs)
    monkeypatch.setattr("sys.platform", "linux")
    return computer


@pytest.mark.parametrize("name", ["nordlynx", "vboxnet0", "lxdbr0", "ztks5abcde", "docker0", "wlan-vpn"])
def test_a_tunnel_or_a_virtual_machines_network_is_passed_over_whatever_its_name(computer, name):
    computer.virtual(name, "10.5.0.2")
    computer.card("enp3s0")
    assert address.lan_address() is None
    computer.give("enp3s0", "192.168.1.20")
    assert address.lan_address() == "192.168.1.20"


def test_a_bridge_counts_only_if_it_leads_to_a_card(computer):
    computer.virtual("veth1", "10.9.0.1", linked=True)
    computer.virtual("lxdbr0", "10.8.0.1", over=["veth1"])
    computer.card("eno1")
    computer.virtual("bond0", over=["eno1"])
    computer.virtual("br-lan", "192.168.1.20", over=["veth1", "bond0"])
    assert address.lan_address() == "192.168.1.20"


def test_the_address_is_the_one_that_a_phone_is_likeliest_to_reach(computer):
    computer.radio("wlan1", ("fe80::1", 0, 0))
    computer.card("unplugged0", "192.168.9.9", carrier=0)
    assert address.lan_address() is None
    for add, name, ip in [
        (computer.card, "usb0", "169.254.3.3"),
        (computer.card, "eth1", "100.64.0.9"),
        (computer.card, "eth0", "192.168.1.5"),
        (computer.radio, "ap0", "10.0.0.7"),
    ]:
        add(name, ip)
        assert address.lan_address() == ip
    assert [address.reachable_at(bound) for bound in ("::", "::1", "10.1.1.1")] == ["10.0.0.7", "[::1]", "10.1.1.1"]


def test_an_address_with_a_label_is_judged_by_its_interface(computer):
    computer.virtual("tun0")
    computer.card("eth0")
    computer.give("tun0:1", "10.8.0.2")
    computer.give("eth0:1", "192.168.1.20")
    assert address.lan_address() == "192.168.1.20"


def test_a_container_gives_its_link_to_the_host(computer):
    computer.virtual("wg0", "10.8.0.2")
    computer.virtual("eth0", "172.17.0.2", linked=True)
    assert address.lan_address() == "172.17.0.2"


def test_without_sysfs_any_address_is_better_than_none(computer):
    computer.give("eth0", "192.168.1.20")
    assert address.lan_address() == "192.168.1.20"


def test_on_macos_the_name_tells_the_kind(computer, monkeypatch):
    monkeypatch.setattr("sys.platform", "darwin")
    for name in "utun3", "bridge100", "vboxnet0", "feth1234":
        computer.give(name, "10.5.0.2")
    assert address.lan_address() is None
    computer.give("en0", "192.168.1.20")
    assert address.lan_address() == "192.168.1.20"


def test_interfaces_that_may_not_be_listed_are_no_network(mocker):
    mocker.patch("ifaddr.get_adapters", side_effect=PermissionError)
    assert address.lan_address() is None
