"""The addresses at which another phone can reach this server, and QR codes for them."""

from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import quote, urlsplit

import ifaddr
import qrcode
from qrcode.image.svg import SvgPathFillImage

from scorekeeper.config import Config

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale", "wg", "zt", "hyper-v")


def is_loopback(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback


def server_addresses(config: Config, port: int | None = None) -> list[str]:
    """The likeliest first: a real network's private address before a VPN's or a container bridge's."""
    if config.public_url:
        return [config.public_url.rstrip("/")]
    hosts = [f"[{config.host}]" if ":" in config.host else config.host]
    if config.host in ("0.0.0.0", "::"):
        found = [
            (adapter.nice_name.lower().startswith(_VIRTUAL), not address.is_private, str(address))
            for adapter in ifaddr.get_adapters()
            for address in (ip_address(each.ip) for each in adapter.ips if isinstance(each.ip, str))
            if not (address.is_loopback or address.is_link_local)
        ]
        hosts = [host for *_, host in sorted(found)] or ["localhost"]
    return [f"http://{host}:{port or config.port}" for host in hosts]


def invite_addresses(config: Config, opened_at: str, by_host: bool) -> list[str]:
    """The address that this browser used, if a phone could too. Only a host is shown the machine's other ones."""
    opened = urlsplit(opened_at)
    if config.public_url or is_loopback(opened.hostname or "") or opened.hostname == "0.0.0.0":
        return server_addresses(config, opened.port)
    others = server_addresses(config, opened.port) if by_host and not config.proxies else []
    return list(dict.fromkeys([opened_at.rstrip("/"), *filter(reaches_phones, others)]))


def reaches_phones(address: str) -> bool:
    return not is_loopback(urlsplit(address).hostname or "")


@lru_cache(256)
def qr_image(text: str) -> str:
    """A data URL of an SVG, black on white in either theme."""
    svg = qrcode.make(text, image_factory=SvgPathFillImage).to_string()
    return f"data:image/svg+xml,{quote(svg, safe=' =:/,')}"
