"""The addresses at which people reach this server, and which of them a request came by."""

from ipaddress import ip_address, ip_network
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host

from campaigns import tunnel
from campaigns.addresses import Address, own_addresses

EVERYWHERE = ("0.0.0.0", "::")
THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


def _listens_everywhere() -> bool:
    return urlsplit(settings.LISTEN_URL).hostname in EVERYWHERE


def _at(host: str) -> str:
    return f"http://{host}:{urlsplit(settings.LISTEN_URL).port}"


def own_url() -> str:
    """Where this machine reaches the server."""
    return _at("localhost") if _listens_everywhere() else str(settings.LISTEN_URL)


def choices() -> list[Address]:
    """What the GM may choose among for phones in the room."""
    if settings.PUBLIC_URL or not _listens_everywhere():
        return []
    return [address for address in own_addresses() if not ip_address(address.ip).is_loopback]


def _choice_file() -> Path:
    return Path(settings.DATA_DIR, "address")


def choose(ip: str) -> None:
    """It is kept for whenever this machine has that address."""
    _choice_file().write_text(ip)


def room(request: HttpRequest | None = None) -> str:
    """The address for phones in the room: the one set, chosen or in use, or else the likeliest."""
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    ips = [address.ip for address in choices()]
    if _choice_file().exists() and (chosen := _choice_file().read_text()) in ips:
        return _at(chosen)
    if request and not is_shared(request):
        here = f"{request.scheme}://{request.get_host()}"
        if urlsplit(here).hostname not in THIS_MACHINE or not settings.LISTEN_URL:
            return here
    return _at(ips[0]) if ips else own_url()


def may_share() -> bool:
    """A tunnel belongs to one process of the `scathe` command, and is no use to a server that has a name."""
    return bool(settings.LISTEN_URL) and not (settings.REDIS_URL or settings.PUBLIC_URL.startswith("https:"))


def _is_tunnel(host: str) -> bool:
    # Cloudflare finds the tunnel by this name, so no request that came through it can bear another.
    return bool(tunnel.state.host) and split_domain_port(host)[0] == tunnel.state.host


def is_shared(request: HttpRequest) -> bool:
    return _is_tunnel(request.headers.get("Host", ""))


def same_site(host: str, origin: str) -> bool:
    """For a socket, which a page on another site could otherwise open with the player's cookie."""
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    if _is_tunnel(host):
        return origin == tunnel.state.url
    if settings.PUBLIC_URL.startswith("https:"):
        return bool(origin == settings.PUBLIC_URL)
    return origin in (f"http://{host}", f"https://{host}", settings.PUBLIC_URL or None)


def visitor(request: HttpRequest) -> str:
    """Tells strangers apart, for limits. It proves nothing about who they are."""
    address = request.META.get("REMOTE_ADDR", "")
    try:
        if is_shared(request) or (settings.PUBLIC_URL and _is_proxy(address)):
            # The last is the one that our own proxy added.
            address = request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()
        parsed = ip_address(address)
    except ValueError:
        # A proxy that names nobody. Their browsers still differ.
        return request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")[:64]
    # One household has a whole /64.
    return str(parsed if parsed.version == 4 else ip_network((parsed, 64), strict=False))


def _is_proxy(peer: str) -> bool:
    """With an https address, nobody reaches Scathe but through the proxy that ends the TLS."""
    return bool(settings.PUBLIC_URL.startswith("https:")) or ip_address(peer).is_loopback
