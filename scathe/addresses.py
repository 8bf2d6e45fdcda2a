"""The names and addresses at which this machine can be reached."""

import socket
from collections.abc import Iterator
from ipaddress import ip_address

import ifaddr


def own_addresses() -> list[str]:
    """This machine's IPv4 addresses, the one that phones most likely reach first."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    return sorted(found, key=_remoteness)


def _remoteness(address: str) -> tuple[bool, ...]:
    parsed = ip_address(address)
    # Home routers hand out 192.168; containers and virtual machines favour 172.
    return parsed.is_loopback, parsed.is_link_local, address[:8] != "192.168.", address[:4] == "172."


class OwnHosts(list[str]):
    """ALLOWED_HOSTS for a laptop, which may join another network while it is serving."""

    def __init__(self, *extra: str) -> None:
        name = socket.gethostname().lower()
        super().__init__([*extra, ".localhost", "127.0.0.1", "[::1]", name, f"{name.split('.')[0]}.local"])

    def __iter__(self) -> Iterator[str]:
        yield from super().__iter__()
        yield from own_addresses()
