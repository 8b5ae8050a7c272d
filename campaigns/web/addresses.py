"""The address at which phones and the TV reach this server."""

from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest

ALL_ADDRESSES = ("0.0.0.0", "::", "")
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtual", "tun")

_listening_on = "0.0.0.0"


def serving_on(host: str) -> None:
    global _listening_on
    _listening_on = host


def is_local(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or host in ALL_ADDRESSES
    except ValueError:
        return host == "localhost"


def local_origin(port: int) -> str:
    return _origin("localhost" if _listening_on in ALL_ADDRESSES else _listening_on, port)


def lan_origin(port: int) -> str | None:
    """Looked up each time, without sending a packet, so that it follows a change of Wi-Fi."""
    if _listening_on not in ALL_ADDRESSES:
        return None if is_local(_listening_on) else _origin(_listening_on, port)
    found = [
        (
            any(word in adapter.nice_name.lower() for word in VIRTUAL_ADAPTERS),
            not ip_address(ip.ip).is_private,
            not ip.ip.startswith("192.168."),
            ip.ip,
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    return _origin(min(found)[-1], port) if found else None


def shared_origin(request: HttpRequest) -> tuple[str, bool]:
    """Where to send other devices, and whether they can get there."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL, True
    own = f"{request.scheme}://{request.get_host()}"
    parts = urlsplit(own)
    if not is_local(parts.hostname or ""):
        return own, True
    lan = lan_origin(parts.port or 80)
    return lan or own, lan is not None


def _origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
