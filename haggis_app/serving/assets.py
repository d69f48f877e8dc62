"""The page's scripts, compressed ahead of time and served under addresses that never go stale."""

import gzip
import hashlib
import mimetypes
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import platformdirs
from tornado.web import HTTPError, RequestHandler

# Windows takes its types from the registry, where these are often wrong.
_TEXT = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class Assets:
    """A fixed list of files, by address. Only these are ever served."""

    def __init__(self, sources: Mapping[str, Path]) -> None:
        self.files: dict[str, Path] = {}
        for name, source in sources.items():
            inside = (path for path in source.rglob("*") if path.is_file())
            self.files |= {f"{name}/{path.relative_to(source).as_posix()}": path for path in inside}
            if source.is_file():
                self.files[name] = source
        digests = {name: _digest(content(path)) for name, path in self.files.items()}
        self.version = _digest(repr(sorted(digests.items())).encode())
        self.packed = {
            name: _packed(path, digests[name])
            for name, path in self.files.items()
            if path.suffix in _TEXT
        }


def content(path: Path) -> bytes:
    """A file as we serve it.

    The widget manager waits two seconds for a widget's state, and if that arrives at the last
    moment the page stays blank for good. On a busy laptop it often does, so we wait longer.
    anywidget gives a screen two seconds to start, and plotly.js can hold a phone for longer.
    """
    data = path.read_bytes()
    if b"widget model not found" in data:
        return re.sub(rb"(Date\.now\(\)-\w+<)2e3", rb"\g<1>2e5", data)
    if b"[anywidget] Failed to initialize model" in data:
        return data.replace(b"AbortSignal.timeout(2000)", b"AbortSignal.timeout(2e5)")
    return data


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _packed(path: Path, digest: str) -> bytes:
    """Compress a file, or take the result of an earlier start from the user's cache folder."""
    cached = platformdirs.user_cache_path("haggis-notebooks") / f"{digest}.gz"
    with suppress(OSError):
        return cached.read_bytes()
    data = gzip.compress(content(path), mtime=0)
    with suppress(OSError):
        cached.parent.mkdir(parents=True, exist_ok=True)
        draft = cached.with_suffix(f".{os.getpid()}")
        draft.write_bytes(data)
        draft.replace(cached)
    return data


class AssetHandler(RequestHandler):
    def initialize(self, assets: Assets) -> None:
        self.assets = assets

    def compute_etag(self) -> None:
        """The address holds the version, so a browser never needs to ask again."""

    def get(self, name: str) -> None:
        path = self.assets.files.get(name)
        if path is None:
            raise HTTPError(404)
        kind = _TEXT.get(path.suffix) or mimetypes.guess_type(path)[0]
        self.set_header("Content-Type", f"{kind or 'application/octet-stream'}; charset=utf-8")
        self.set_header("Cache-Control", "public, max-age=31536000, immutable")
        self.set_header("Vary", "Accept-Encoding")
        if name in self.assets.packed and "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(self.assets.packed[name])
        else:
            self.write(content(path))
