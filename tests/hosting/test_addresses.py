"""Which of a laptop's addresses the invitation has."""

import ifaddr
import pytest

from campaigns import origins
from campaigns.addresses import own_addresses

MAC = {"lo0": "127.0.0.1", "vboxnet0": "192.168.56.1", "utun4": "10.8.0.2", "en0": "172.20.10.2"}


def plug_in(monkeypatch, interfaces):
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in interfaces.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


@pytest.mark.parametrize(
    "interfaces",
    [
        MAC,
        {"bridge100": "192.168.64.1", "en5": "169.254.3.3", "en7": "10.0.0.4"},
        {
            "docker0": "172.17.0.1",
            "virbr0": "192.168.122.1",
            "tailscale0": "100.64.0.9",
            "wlp2s0": "10.1.1.7",
        },
        {"tun0": "192.168.255.6", "br-1f2e": "192.168.32.1", "enp3s0": "172.16.4.4"},
        {
            "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
            "Hyper-V Virtual Ethernet Adapter": "192.168.144.1",
            "TAP-Windows Adapter V9": "192.168.200.6",
            "WireGuard Tunnel": "192.168.2.2",
            "Apple Mobile Device Ethernet": "172.20.10.3",
        },
        {"Realtek PCIe GbE Family Controller": "192.168.0.9", "Intel(R) Wi-Fi 6 AX201 160MHz": "172.20.10.4"},
        {
            "VMware Virtual Ethernet Adapter": "192.168.9.1",
            "Microsoft Wi-Fi Direct Virtual Adapter": "192.168.137.1",
        },
    ],
)
def test_the_last_of_each_is_the_one_that_phones_reach(monkeypatch, interfaces):
    plug_in(monkeypatch, interfaces)
    assert own_addresses()[0].interface == [*interfaces][-1]


def test_the_gm_picks_another_and_a_change_of_network_needs_no_restart(cast, settings, monkeypatch, tmp_path):
    def panel():
        return cast.gm.client.get(f"{cast.gm.home}people", headers={"Host": "localhost:8000"}).text

    settings.LISTEN_URL, settings.DATA_DIR = "http://0.0.0.0:8000", tmp_path
    plug_in(monkeypatch, MAC)
    assert "http://172.20.10.2:8000/join/" in panel()
    assert "people/address/10-8-0-2" in panel()
    assert cast.gm.post("people/address/10-9-9-9").status_code == 404
    cast.gm.post("people/address/10-8-0-2")
    assert "http://10.8.0.2:8000/join/" in panel()
    assert "http://10.8.0.2:8000/p/" in cast.gm.page("paper")
    plug_in(monkeypatch, {"en0": "192.168.1.20"})
    assert "http://192.168.1.20:8000/join/" in panel()
    plug_in(monkeypatch, {"lo0": "127.0.0.1"})
    assert origins.room() == "http://localhost:8000"
