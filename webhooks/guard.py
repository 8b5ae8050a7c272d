"""Where a webhook may lead. A GM must not reach, through the server, what only the server can."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from django.conf import settings

NAT64 = ip_network("64:ff9b::/96")
EMBEDS_IPV4 = ip_network("::/96")
PRIVATE = (
    "That address is private, or is this computer’s own. "
    "The host can allow those by starting Countup with --private-webhooks."
)


class Refused(Exception):
    pass


def _is_public(ip: IPv4Address | IPv6Address) -> bool:
    """An IPv6 address can stand for an IPv4 one, in several ways."""
    if isinstance(ip, IPv6Address):
        if ip in NAT64 or ip in EMBEDS_IPV4:
            return _is_public(IPv4Address(int(ip) & 0xFFFFFFFF))
        if inner := ip.ipv4_mapped or ip.sixtofour:
            return _is_public(inner)
        if ip.is_site_local:
            return False
    return ip.is_global and not (ip.is_multicast or ip.is_reserved)


def check_name(host: str) -> None:
    """As far as can be told without looking it up."""
    if settings.PRIVATE_WEBHOOKS:
        return
    try:
        is_allowed = _is_public(ip_address(host))
    except ValueError:
        is_allowed = not f".{host.rstrip('.')}".endswith((".localhost", ".local"))
    if not is_allowed:
        raise Refused(PRIVATE)


def look_up(host: str, port: int) -> list[str]:
    return [str(each[4][0]) for each in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]


def addresses_of(host: str, port: int) -> list[str]:
    """Connect to these and not to the name, which could answer otherwise a second time."""
    check_name(host)
    found = list(dict.fromkeys(look_up(host, port)))
    if not (settings.PRIVATE_WEBHOOKS or all(_is_public(ip_address(ip)) for ip in found)):
        raise Refused(PRIVATE)
    return found
