"""Ports and addresses, with other systems simulated from their documented behaviour."""

import errno
import socket
import sys
from types import SimpleNamespace

import psutil
import pytest
from click.testing import CliRunner

from haggis_app.haggis_cli import main
from haggis_app.server import Server
from haggis_app.serving import network
from haggis_core.errors import Refusal

REAL_CARD = "a4:83:e7:00:00:01"


def plug_in(monkeypatch, *adapters):
    """Give this computer these adapters, each a name, an address and perhaps a hardware address."""
    found = {
        name: [
            SimpleNamespace(family=socket.AF_INET, address=address),
            SimpleNamespace(family=psutil.AF_LINK, address=hardware[0] if hardware else REAL_CARD),
        ]
        for name, address, *hardware in (("lo", "127.0.0.1"), *adapters)
    }
    states = {name: SimpleNamespace(isup=True) for name in found}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)


@pytest.mark.parametrize("real", ["Wi-Fi", "WLAN", "Ethernet", "en0", "en5", "wlp3s0", "eth0"])
@pytest.mark.parametrize("address", ["192.168.178.20", "198.18.4.9", "100.70.0.8"])
@pytest.mark.parametrize(
    "other",
    [
        ("vEthernet (WSL)", "172.20.16.1"),
        ("VirtualBox Host-Only Network", "192.168.56.1"),
        ("Ethernet 2", "10.0.0.2", "0A-00-27-00-00-0B"),
        ("VMware Network Adapter VMnet8", "192.168.10.1"),
        ("Tailscale", "10.1.0.7"),
        ("bridge100", "192.168.64.1"),
        ("vnic0", "10.211.55.2"),
        ("utun3", "10.8.0.6"),
        ("docker0", "172.17.0.1"),
        ("wg0", "10.6.0.2"),
        ("Wi-Fi 2", "169.254.3.4"),
    ],
    ids=lambda other: other[0],
)
def test_a_real_network_comes_before_a_virtual_or_dead_one(real, address, other, monkeypatch):
    plug_in(monkeypatch, other, (real, address))
    assert network.lan_addresses() == [address, other[1]]


def test_the_teacher_chooses_the_address_for_the_qr_code(monkeypatch, capsys):
    plug_in(monkeypatch, ("eth0", "10.0.0.5"), ("wlan0", "192.168.1.20"))
    held = SimpleNamespace(getsockname=lambda: ("", 8866))
    monkeypatch.setattr(network, "listen", lambda port, lan: [held] * lan)
    Server(lan=True).print_addresses("Address")
    assert capsys.readouterr().out.splitlines() == [
        "Address: http://192.168.1.20:8866/",
        "Or, on another network: http://10.0.0.5:8866/ (for the QR code, add --address 10.0.0.5)",
    ]
    chosen = Server(address="10.0.0.5")
    assert chosen.shared_urls == ["http://10.0.0.5:8866/", "http://192.168.1.20:8866/"]
    assert Server(address="laptop.local").shared_url == "http://laptop.local:8866/"


@pytest.mark.parametrize("address", ["", "http://10.0.0.5", "10.0.0.5:8866", "a b", "a" * 99 + "!"])
def test_an_address_with_more_than_a_host_is_refused(address):
    result = CliRunner().invoke(main, ["serve", "--address", address])
    assert (result.exit_code, "is not an address" in result.stderr) == (1, True)


@pytest.mark.parametrize("lan_first", [False, True])
def test_two_servers_never_share_a_port_where_the_system_would_let_them(lan_first, monkeypatch):
    listening = set()

    class Lenient(socket.socket):
        """As on macOS and Windows, only the very same address counts as taken."""

        def bind(self, address):
            if address in listening:
                raise OSError(errno.EADDRINUSE, "in use")
            self.address = address

        def listen(self, _backlog):
            listening.add(self.address)

        def getsockname(self):
            return self.address

    monkeypatch.setattr(socket, "socket", Lenient)
    with network.listen(None, lan_first)[0] as one, network.listen(None, not lan_first)[0] as two:
        assert (one.address[1], two.address[1]) == (8866, 8867)
        with pytest.raises(Refusal, match="8866 is in use"):
            network.listen(8866, not lan_first)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no socket files")
def test_a_socket_file_is_private_and_replaces_no_other_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    here = tmp_path.relative_to(tmp_path)  # the path of a socket must be short
    with network.listen_privately(here / "socket")[0]:
        assert (here / "socket").stat().st_mode & 0o777 == 0o600
    (here / "notes").write_text("mine")
    with pytest.raises(Refusal, match="left alone"):
        network.listen_privately(here / "notes")
    with pytest.raises(Refusal, match="Cannot listen"):
        network.listen_privately(here / "no/such/folder")
    assert (here / "notes").read_text() == "mine"
