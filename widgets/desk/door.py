"""The way in for phones: the address and its QR code."""

from functools import lru_cache
from urllib.parse import urlsplit

from markupsafe import Markup

from haggis_host.addresses import Addresses
from widgets.base import action


class Door:
    """``served`` is false in a notebook, and ``on_lan`` if only this computer can connect."""

    def __init__(self, addresses: Addresses) -> None:
        self._addresses = addresses
        self.served = bool(addresses.offered)
        self.on_lan = any(urlsplit(url).hostname != "127.0.0.1" for url in addresses.offered)

    def context(self, place: str = "") -> dict[str, object]:
        """The code also names a ``place`` on the page, which nobody needs to type."""
        chosen = self._addresses.chosen()
        return {
            "players_url": chosen,
            "qr": qr_code(chosen + place),
            "address": _as_typed(chosen),
            "addresses": {url: _as_typed(url) for url in self._addresses.offered},
        }

    @action
    def choose(self, address: str) -> None:
        self._addresses.choose(address)


def _as_typed(url: str) -> str:
    return url.removeprefix("http://").rstrip("/")


@lru_cache(maxsize=4)
def qr_code(url: str) -> Markup:
    """Black on white in both themes, since not every camera reads it the other way round."""
    import segno  # here, since most students' kernels never draw one

    code = segno.make(url, error="m", micro=False)
    return Markup(code.svg_inline(omitsize=True, border=3, dark="#000", light="#fff"))
