"""Ports and addresses."""

import errno
import ipaddress
import socket

import psutil
from tornado.netutil import bind_sockets

from haggis_core.errors import Refusal

FIRST_PORT = 8866
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "utun", "tun", "bridge")


def listen(port: int | None, lan: bool) -> list[socket.socket]:
    """Open the port asked for, or else the first free one from 8866."""
    ports = range(FIRST_PORT, FIRST_PORT + 20) if port is None else [port]
    for candidate in ports:
        try:
            return bind_sockets(candidate, "0.0.0.0" if lan else "127.0.0.1")
        except OSError as error:
            cause = "is in use" if error.errno == errno.EADDRINUSE else "cannot be opened"
    raise Refusal(
        f"Port {candidate} {cause}. Close the program that holds it, or choose another, "
        f"such as --port {FIRST_PORT + 100 if candidate != FIRST_PORT + 100 else FIRST_PORT}."
    )


def lan_addresses() -> list[str]:
    """This computer's addresses on local networks, likeliest first. Nothing is sent."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name, ipaddress.IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    ]
    ranked = sorted(
        (name.lower().startswith(_VIRTUAL), ip.is_link_local, not ip.is_private, str(ip))
        for name, ip in found
        if not ip.is_loopback
    )
    return [address for *_, address in ranked]
