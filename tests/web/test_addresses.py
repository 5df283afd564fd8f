"""Which of a computer's addresses goes in the QR code. Other computers' adapters are described to it."""

import socket
from ipaddress import IPv4Interface, ip_address
from types import SimpleNamespace as Record
from urllib.parse import urlsplit

import psutil
import pytest

from scorekeeper.app import open_app
from scorekeeper.config import Config
from scorekeeper.web.access.addresses import server_addresses
from tests.support.phone import Phone


def adapter(address, received=0, hardware=True, up=True):
    own = IPv4Interface(address)
    entries = [Record(family=socket.AF_INET, address=str(own.ip), netmask=str(own.netmask))]
    if hardware:
        entries.append(Record(family=psutil.AF_LINK, address="02:00:00:00:00:01", netmask=None))
    return Record(entries=entries, bytes_recv=received, isup=up)


def addresses_with(monkeypatch, adapters):
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {name: each.entries for name, each in adapters.items()})
    monkeypatch.setattr(psutil, "net_if_stats", lambda: adapters)
    monkeypatch.setattr(psutil, "net_io_counters", lambda pernic: adapters)
    return [urlsplit(address).hostname for address in server_addresses(Config())]


VIRTUAL = {
    "VirtualBox Host-Only": adapter("192.168.56.1/24", received=9000),
    "VMware Virtual": adapter("192.168.111.1/24"),
    "vEthernet (WSL)": adapter("172.22.16.1/20", received=9000),
    "WireGuard Tunnel": adapter("10.6.0.2/24", received=9000, hardware=False),
    "bridge100": adapter("192.168.64.1/24"),
    "lxdbr0": adapter("10.27.3.1/24"),
    "podman0": adapter("10.88.0.1/16"),
    "utun4": adapter("100.101.102.103/32", hardware=False),
    "a VPN that looks like Ethernet": adapter("10.8.0.6/24", received=900),
}


@pytest.mark.parametrize("real", ["192.168.178.20/24", "10.200.0.23/16", "172.20.10.2/28"])
def test_the_real_network_comes_first_whatever_the_adapters_are_called(monkeypatch, real):
    found = addresses_with(monkeypatch, VIRTUAL | {"Wi-Fi": adapter(real, received=1000)})
    assert found[0] == real.partition("/")[0] and len(found) == len(VIRTUAL) + 1


def test_addresses_that_no_phone_can_reach_are_left_out(monkeypatch):
    adapters = {
        "lo": adapter("127.0.0.1/8"),
        "unplugged": adapter("192.168.1.9/24", up=False),
        "without DHCP": adapter("169.254.3.4/16"),
    }
    assert addresses_with(monkeypatch, adapters) == ["localhost"]


def test_this_computer_gives_the_same_ipv4_addresses_for_either_wildcard():
    found = server_addresses(Config(host="::"))
    assert sorted(found) == sorted(server_addresses(Config(host="0.0.0.0")))
    assert found == ["http://localhost:8000"] or all(ip_address(urlsplit(each).hostname).version == 4 for each in found)


def test_the_qr_code_holds_an_address_that_phones_can_reach_and_the_host_can_pick(make_app, monkeypatch):
    addresses_with(monkeypatch, {"docker0": adapter("172.17.0.1/16"), "wlan0": adapter("192.168.1.20/24", 1000)})
    host = Phone(make_app(), "http://localhost:8000").start()
    assert host.link().startswith("http://192.168.1.20:8000/join/")
    assert "172.17.0.1:8000" in host.text("/invite")
    assert "http://172.17.0.1:8000/join/" in host.screen("/invite?address=http://172.17.0.1:8000").html


def test_only_a_server_reached_over_https_offers_the_service_worker(make_app, tmp_path):
    def offers(app, address):
        return "data-worker" in Phone(app, address).get("/").text

    with open_app(Config(data_dir=str(tmp_path / "served"))) as served:
        assert offers(served, "https://table.test") and not offers(served, "http://table.test")
    assert not offers(make_app(), "https://table.test")  # As inside a browser, which has a worker of its own.
