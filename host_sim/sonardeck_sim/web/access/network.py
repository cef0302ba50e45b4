"""Lists this computer's addresses from its network adapters, without sending any packet."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network

import ifaddr

# The private ranges, in the order in which home routers use them.
_PRIVATE_NETWORKS = [
    IPv4Network(cidr) for cidr in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")
]
# Containers, virtual machines and tunnels, which no phone is on.
_VIRTUAL_ADAPTER = re.compile(
    r"^(docker|podman|lx[cd]br|br-|veth|virbr|vmnet|vbox|u?tun|tap|wg|zt)|virtual|vmware|vpn"
    r"|^(bridge\d|vmenet|vnic|feth)"  # macOS
)


def list_private_addresses(adapters: Iterable[ifaddr.Adapter]) -> list[IPv4Address]:
    """Return the addresses that a phone on the same LAN might reach, the likeliest first."""
    ranked = [
        (bool(_VIRTUAL_ADAPTER.search(adapter.nice_name.lower())), rank, IPv4Address(ip.ip))
        for adapter in adapters
        for ip in adapter.ips
        if isinstance(ip.ip, str)  # an IPv6 address is a tuple
        for rank, network in enumerate(_PRIVATE_NETWORKS)
        if IPv4Address(ip.ip) in network
    ]
    return [address for _, _, address in sorted(ranked)]
