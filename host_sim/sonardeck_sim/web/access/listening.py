"""Chooses the addresses and the port to serve at. Each function may raise CommandError."""

import errno
import os
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address

import ifaddr

from sonardeck_sim.errors import CommandError

from .network import list_private_addresses

LOOPBACK = IPv4Address("127.0.0.1")

Address = IPv4Address | IPv6Address


def get_lan_addresses(lan: bool, requested: str | None) -> list[Address]:
    """Return the address to serve phones at, then the alternatives. Empty without --lan."""
    if not lan:
        if requested is not None:
            raise CommandError("sonardeck sim: --address goes with --lan")
        return []
    if requested is None:
        if private_addresses := list_private_addresses(ifaddr.get_adapters()):
            return list(private_addresses)
        reason = "this computer is on no home network; join the phones' Wi-Fi, or give --address IP"
        raise CommandError(f"sonardeck sim: {reason}")
    with suppress(ValueError):
        address = ip_address(requested)
        if not address.is_unspecified and not address.is_multicast:
            return [address]
    reason = f"--address is one address of this computer, such as 192.168.1.20, not {requested!r}"
    raise CommandError(f"sonardeck sim: {reason}")


def open_listener(
    port: int, address: Address = LOOPBACK, preferred: int | None = None
) -> socket.socket:
    """Open a listening socket. Port 0 selects `preferred` if it is free, else any free port."""
    if not 0 <= port <= 65535:
        raise CommandError(f"sonardeck sim: a port is from 0 to 65535, not {port}")
    if port == 0 and preferred:
        with suppress(CommandError):
            return open_listener(preferred, address)
    family = socket.AF_INET if address.version == 4 else socket.AF_INET6
    try:
        return socket.create_server((str(address), port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            raise CommandError(f"sonardeck sim: {address} is not this computer's") from error
        is_in_use = error.errno == errno.EADDRINUSE
        cause = (
            "is already in use"
            if is_in_use
            else f"cannot be used ({os.strerror(error.errno or 0)})"
        )
        raise CommandError(f"sonardeck sim: port {port} {cause}; try --port 0") from error
