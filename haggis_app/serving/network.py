"""Ports and addresses."""

import errno
import os
import re
import socket
from collections.abc import Sequence
from ipaddress import IPv4Address
from pathlib import Path

import psutil
from tornado import netutil

from haggis_core.errors import Refusal
from haggis_core.text import quoted

FIRST_PORT = 8866
LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"

#: What Linux, macOS and Windows call the adapters of containers, virtual machines and VPNs.
_VIRTUAL_NAME = re.compile(
    r"^(br-|bridge|cni|docker|ipsec|lx[cd]|incus|podman|ppp|tap|u?tun|vbox|veth|virbr|vm|vnic|wg|zt)"
    r"|virtual|vpn|tailscale|zerotier|wireguard|hamachi|bluetooth",
    re.IGNORECASE,
)
#: How the hardware addresses of VirtualBox, VMware, Hyper-V and Parallels begin. Windows may call
#: such an adapter no more than "Ethernet 2".
_VIRTUAL_HARDWARE = re.compile(r"0a.00.27|00.50.56|00.15.5d|00.1c.42", re.IGNORECASE)
_WIRELESS_NAME = re.compile(r"wl|wi-?fi|en0$", re.IGNORECASE)


def listen(port: int | None, lan: bool) -> list[socket.socket]:
    """Open the port asked for, or else the first free one from 8866."""
    ports = range(FIRST_PORT, FIRST_PORT + 20) if port is None else [port]
    wanted, other = (EVERYWHERE, LOOPBACK) if lan else (LOOPBACK, EVERYWHERE)
    for candidate in ports:
        try:
            _check_free(other, candidate)
            return netutil.bind_sockets(candidate, wanted)
        except OSError as error:
            cause = "is in use" if error.errno == errno.EADDRINUSE else "cannot be opened"
    raise Refusal(
        f"Port {candidate} {cause}. Close the program that holds it, or choose another, "
        f"such as --port {FIRST_PORT + 100 if candidate != FIRST_PORT + 100 else FIRST_PORT}."
    )


def _check_free(address: str, port: int) -> None:
    """macOS and Windows let one server hold a port on loopback while another holds it everywhere.

    The probe never listens, so it lets nobody in.
    """
    with socket.socket() as probe:
        if os.name == "posix":  # or else a server that has just stopped would still count
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind((address, port))


def listen_privately(path: Path) -> list[socket.socket]:
    """Open a socket file that only this account can use."""
    if os.name != "posix":
        raise Refusal("This system has no socket files. Use --port.")
    if path.exists() and not path.is_socket():
        raise Refusal(f"{path} is not a socket, so it was left alone. Choose another name.")
    try:
        return [netutil.bind_unix_socket(str(path), mode=0o600)]
    except OSError as error:
        raise Refusal(f"Cannot listen at {path}: {error.strerror or error}.") from error


def lan_addresses(chosen: str | None = None) -> list[str]:
    """This computer's addresses on local networks: ``chosen``, then the likeliest first.

    ``chosen`` may be unknown here, as a name is, or the address of a computer that forwards to
    this one. Nothing is sent.
    """
    if chosen is not None and not re.fullmatch(r"[A-Za-z0-9]+([.-]+[A-Za-z0-9]+)*", chosen):
        raise Refusal(
            f"{quoted(chosen)} is not an address. Give only its numbers or its name, "
            "such as 192.168.1.20 or laptop.local."
        )
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    ranked = sorted(
        (_doubts(name, ip, [other.address for other in entries]), ip)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
        if not (ip := IPv4Address(entry.address)).is_loopback
    )
    found = [str(ip) for _, ip in ranked]
    return list(dict.fromkeys([chosen, *found] if chosen else found))


def _doubts(adapter: str, ip: IPv4Address, addresses: Sequence[str]) -> tuple[bool, ...]:
    """The reasons to think that phones cannot reach an address, weightiest first."""
    is_virtual = _VIRTUAL_NAME.search(adapter) or any(map(_VIRTUAL_HARDWARE.match, addresses))
    return (
        ip.is_link_local,  # what an adapter takes when no network answers it
        bool(is_virtual),
        not _WIRELESS_NAME.match(adapter),
        ip.packed[-1] == 1,  # this computer made that network itself
        not ip.is_private,
    )
