"""Keeps webhooks away from internal addresses that the operator has not allowed."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from django.conf import settings

NAT64 = ip_network("64:ff9b::/96")


class InternalAddress(OSError):
    pass


def unwrapped(address: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    """The IPv4 address that an IPv6 one stands for, if any."""
    if isinstance(address, IPv4Address):
        return address
    if address in NAT64:
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address.sixtofour or address


def is_permitted(address: IPv4Address | IPv6Address) -> bool:
    address = unwrapped(address)
    site_local = isinstance(address, IPv6Address) and address.is_site_local
    if address.is_global and not (address.is_multicast or address.is_reserved or site_local):
        return True
    for allowed in settings.WEBHOOK_ALLOW:
        # The others are host names.
        with suppress(ValueError):
            if address in ip_network(allowed, strict=False):
                return True
    return False


def permitted_addresses(host: str) -> list[str]:
    """Connect to these and never to the name, which may resolve differently the next time."""
    found = [str(info[4][0]) for info in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]
    if host.lower() in map(str.lower, settings.WEBHOOK_ALLOW):
        return found
    if permitted := [address for address in found if is_permitted(ip_address(address))]:
        return permitted
    raise InternalAddress(f"{host} is an internal address, and FLAGDESK_WEBHOOK_ALLOW does not list it")
