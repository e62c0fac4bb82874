"""This computer's addresses. They are read from its interfaces, and nothing is contacted."""

import ipaddress
import re
import socket

import psutil

# The interfaces of containers, virtual machines and VPNs, which a phone in the room can't reach.
VIRTUAL = re.compile(r"docker|br-|veth|virbr|vmnet|vmware|vbox|virtualbox|u?tun|tap|wg|tailscale")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def network_addresses() -> list[str]:
    """Its IPv4 addresses on the networks that are up, the likeliest to be reached first."""
    down = {name for name, status in psutil.net_if_stats().items() if not status.isup}
    found = [
        (entry.address.startswith("169.254."), bool(VIRTUAL.match(name.lower())), entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and name not in down and not is_loopback(entry.address)
    ]
    return [address for *_, address in sorted(found, key=lambda each: each[:2])]
