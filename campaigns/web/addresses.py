"""The address at which phones and the TV reach this server."""

import socket
import sys
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest

from campaigns.web import tunnel

ALL_ADDRESSES = ("0.0.0.0", "::", "")
UNREACHABLE = ("127.", "169.254.", "0.")
REMEMBERED = 8
POLL_HEADERS = ("HX-Request", "Live-Stamp")
LINUX_ADAPTERS = Path("/sys/class/net")

# Anywhere in an adapter's name, and then at its start. On Windows, the name is the device's.
VIRTUAL_ADAPTERS = (
    *("docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtual", "tun", "parallels"),
    *("vpn", "tailscale", "zerotier", "wireguard", "nordlynx", "hamachi", "anyconnect", "fortinet"),
    *("juniper", "mullvad", "proton", "warp", "loopback", "bluetooth", "podman"),
)
VIRTUAL_PREFIXES = ("wg", "zt", "tap", "ppp", "ipsec", "bridge", "vnic", "feth", "lx", "cni", "ham")
WIRELESS_ADAPTERS = ("wi-fi", "wifi", "wireless", "wlan", "802.11")
WIRELESS_PREFIXES = ("wl", "en0")

_listening_on = "0.0.0.0"


@dataclass(frozen=True)
class Address:
    ip: str
    port: int
    adapter: str = ""
    was_reached: bool = False  # by a phone or a TV

    @property
    def origin(self) -> str:
        return _origin(self.ip, self.port)

    @property
    def is_virtual(self) -> bool:
        return self._is_named(VIRTUAL_ADAPTERS, VIRTUAL_PREFIXES)

    @property
    def is_wireless(self) -> bool:
        return self._is_named(WIRELESS_ADAPTERS, WIRELESS_PREFIXES)

    def _is_named(self, words: tuple[str, ...], prefixes: tuple[str, ...]) -> bool:
        name = self.adapter.lower()
        return name.startswith(prefixes) or any(word in name for word in words)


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
    found = lan_addresses(port)
    return found[0].origin if found else None


def lan_addresses(port: int) -> list[Address]:
    """Likeliest first. Looked up each time, with no packet sent, to follow a change of Wi-Fi."""
    if _listening_on not in ALL_ADDRESSES:
        return [] if is_local(_listening_on) else [Address(_listening_on, port)]
    reached = _reached()

    def rank(address: Address) -> tuple[object, ...]:
        unplugged = _is_unplugged(address)
        return (
            unplugged or not address.was_reached,
            unplugged or address.is_virtual,  # one player's VPN must not displace the Wi-Fi
            reached.index(address.ip) if address.was_reached else len(reached),
            address.ip.endswith(".1"),  # a network that this computer runs itself, as for a VM
            not ip_address(address.ip).is_private,
            not address.is_wireless,
            not address.ip.startswith("192.168."),
            address.ip,
        )

    found = [Address(ip, port, name, ip in reached) for ip, name in _own_addresses().items()]
    return sorted(found, key=rank)


def shared_origin(request: HttpRequest) -> tuple[str, bool]:
    """Where to send other devices, and whether they can get there."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL, True
    own = f"{request.scheme}://{request.get_host()}"
    offered = _choices(request)
    for address in offered:
        if address.ip == request.GET.get("address"):
            return address.origin, True
    if not is_local(urlsplit(own).hostname or ""):
        return own, True
    return (offered[0].origin, True) if offered else (own, False)


def public_origin() -> str:
    """Where the internet reaches this server, if anywhere."""
    return str(settings.PUBLIC_URL) or tunnel.saved()


def is_public(origin: str) -> bool:
    return origin == public_origin() or origin.startswith("https:")


def origin_for_later(request: HttpRequest) -> str:
    """For an address that is kept, such as in a calendar: the way that this visitor came in."""
    public = public_origin()
    host = urlsplit(f"//{request.get_host()}").hostname or ""
    came_through_it = is_local(host) or host == urlsplit(public).hostname
    return public if public and came_through_it else shared_origin(request)[0]


def menu(request: HttpRequest) -> list[tuple[Address, bool]]:
    """Each with whether it is on show, if there is a choice. None moves under a second tap."""
    shown, _ = shared_origin(request)
    offered = _choices(request)
    return [(each, each.origin == shown) for each in offered] if len(offered) > 1 else []


def _choices(request: HttpRequest) -> list[Address]:
    """What `?address=` may pick. Behind a proxy or a tunnel, this computer's own are of no use."""
    parts = urlsplit(f"//{request.get_host()}")
    host = parts.hostname or ""
    found = [] if settings.PUBLIC_URL else lan_addresses(parts.port or 80)
    return found if is_local(host) or any(each.ip == host for each in found) else []


def note_arrival(request: HttpRequest) -> None:
    """Remember the socket's own address, which no header can change, if another device used it."""
    scope = getattr(request, "scope", {})
    if not (scope.get("server") and scope.get("client")):
        return
    if any(name in request.headers for name in POLL_HEADERS):
        return  # or two devices that poll would swap the QR code back and forth
    ip = scope["server"][0].removeprefix("::ffff:")
    visitor = scope["client"][0].removeprefix("::ffff:")
    reached = _reached()
    if ip.startswith(UNREACHABLE) or reached[:1] == [ip]:
        return
    own = _own_addresses()
    if ip in own and visitor not in own and not visitor.startswith(UNREACHABLE):
        newest_first = [ip, *(each for each in reached if each != ip)]
        with suppress(OSError):  # a full disk is no reason to turn a phone away
            _reached_file().write_text("\n".join(newest_first[:REMEMBERED]))


def _reached_file() -> Path:
    path: Path = settings.DATA_DIR / "reached-at"
    return path


def _reached() -> list[str]:
    try:
        return _reached_file().read_text(errors="replace").split()
    except OSError:
        return []


def _own_addresses() -> dict[str, str]:
    """Each with its adapter's name."""
    return {
        ip.ip: adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(UNREACHABLE)
    }


def _is_unplugged(address: Address) -> bool:
    """A port can keep its address with no cable in it. Windows then lets nothing bind to it."""
    if sys.platform == "win32":
        with suppress(OSError), socket.socket() as probe:
            probe.bind((address.ip, 0))
            return False
        return True
    with suppress(OSError):
        return (LINUX_ADAPTERS / address.adapter / "operstate").read_text().strip() == "down"
    return False


def _origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
