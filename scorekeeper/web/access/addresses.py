"""The addresses at which another phone can reach this server, and QR codes for them."""

import socket
from collections.abc import Mapping
from functools import lru_cache
from ipaddress import IPv4Interface, ip_address
from urllib.parse import quote, urlsplit

import qrcode
from qrcode.image.svg import SvgPathFillImage

from scorekeeper.config import Config

ALL_INTERFACES = ("0.0.0.0", "::")


def is_loopback(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback


def server_addresses(config: Config, port: int | None = None) -> list[str]:
    """The likeliest first."""
    if config.public_url:
        return [config.public_url.rstrip("/")]
    if config.host in ALL_INTERFACES:
        hosts = _own_addresses() or ["localhost"]
    elif ":" in config.host:
        hosts = [f"[{config.host}]"]
    else:
        hosts = [config.host]
    return [f"http://{host}:{port or config.port}" for host in hosts]


def _own_addresses() -> list[str]:
    """This computer's IPv4 addresses, a real network's first. Adapters go by what they are, since names vary."""
    import psutil  # Only a computer has it, and nothing that has a public URL comes here.

    states, traffic = psutil.net_if_stats(), psutil.net_io_counters(pernic=True)
    ranked = []
    for adapter, entries in psutil.net_if_addrs().items():
        if adapter in states and not states[adapter].isup:
            continue
        is_tunnel = not any(entry.family == psutil.AF_LINK for entry in entries)  # It has no hardware address.
        # Whatever a VPN receives also comes through the real adapter, which therefore receives more.
        received = traffic[adapter].bytes_recv if adapter in traffic else 0
        for entry in entries:
            if entry.family != socket.AF_INET:
                continue
            own = IPv4Interface(f"{entry.address}/{entry.netmask or 32}")
            if own.ip.is_loopback or own.ip.is_link_local:
                continue
            # A network's first address is its router's. This computer has it on those it makes for containers and VMs.
            is_router = int(own.ip) == int(own.network.network_address) + 1
            ranked.append((is_tunnel, is_router, not own.ip.is_private, -received, entry.address))
    return [address for *_, address in sorted(ranked)]


def invite_addresses(config: Config, opened_at: str, by_host: bool) -> list[str]:
    """The address that this browser used, if a phone could too. Only a host is shown the machine's other ones."""
    opened = urlsplit(opened_at)
    if config.public_url or is_loopback(opened.hostname or "") or opened.hostname in ALL_INTERFACES:
        return server_addresses(config, opened.port)
    others = server_addresses(config, opened.port) if by_host and not config.proxies else []
    return list(dict.fromkeys([opened_at.rstrip("/"), *filter(reaches_phones, others)]))


def picked_address(addresses: list[str], query: Mapping[str, str]) -> str:
    picked = query.get("address", "")
    return picked if picked in addresses else addresses[0]


def reaches_phones(address: str) -> bool:
    return not is_loopback(urlsplit(address).hostname or "")


@lru_cache(256)
def qr_image(text: str) -> str:
    """A data URL of an SVG, black on white in either theme."""
    svg = qrcode.make(text, image_factory=SvgPathFillImage).to_string()
    return f"data:image/svg+xml,{quote(svg, safe=' =:/,')}"
