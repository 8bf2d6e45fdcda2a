"""The names and addresses at which this machine can be reached."""

import re
import socket
from collections.abc import Iterator
from ipaddress import ip_address, ip_network
from typing import NamedTuple

import ifaddr

from campaigns import tunnel

# Linux and macOS name an interface by its kind; Windows describes its driver.
VIRTUAL = re.compile(
    r"^(vbox|vmnet|vnic|virbr|docker|br-|veth|lx[cd]|cni|podman|u?tun|tap|wg|zt|feth|ppp|ipsec|bridge\d{3})"
    # Windows' own hotspot is a "Wi-Fi Direct Virtual Adapter".
    r"|(?<!direct )virtual|vmware|hyper-v|vpn|wireguard|wintun|tailscale|zerotier|hamachi|anyconnect",
    re.IGNORECASE,
)
WIRELESS = re.compile(r"^(wl|en0$)|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
# Phones on an iPhone's hotspot, then on a home router.
LIKELY = (ip_network("172.20.10.0/28"), ip_network("192.168.0.0/16"))


class Address(NamedTuple):
    ip: str
    interface: str

    @property
    def remoteness(self) -> tuple[bool, ...]:
        """Sorts the address that phones most likely reach first."""
        ip = ip_address(self.ip)
        virtual, wireless = (bool(kind.search(self.interface)) for kind in (VIRTUAL, WIRELESS))
        return ip.is_loopback, ip.is_link_local, virtual, not wireless, *(ip not in net for net in LIKELY)


def own_addresses() -> list[Address]:
    """This machine's IPv4 addresses, the best first."""
    found = [
        Address(ip.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    return sorted(found, key=lambda address: address.remoteness)


class OwnHosts(list[str]):
    """ALLOWED_HOSTS for a laptop, which may join another network or open a tunnel while it is serving."""

    def __init__(self, *extra: str) -> None:
        name = socket.gethostname().lower()
        super().__init__([*extra, ".localhost", "127.0.0.1", "[::1]", name, f"{name.split('.')[0]}.local"])

    def __iter__(self) -> Iterator[str]:
        yield from super().__iter__()
        if shared := tunnel.state.host:
            yield shared
        yield from (address.ip for address in own_addresses())
