"""The app as a static site. Its screens need nothing of Jupyter, so it loads Pyodide alone."""

import gzip
import hashlib
import io
import json
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Iterable, Mapping
from itertools import groupby
from pathlib import Path

from jinja2 import FileSystemLoader

from haggis_app import bundled
from haggis_app.export import pyodide
from haggis_core.clauses import Clause, clauses
from widgets.base import sources
from widgets.base.templates import ENVIRONMENT

_PAGE = Path(__file__).with_name("page")
#: Folders and modules that the app never imports.
_UNUSED_PACKAGES = {"ipython"}
_UNUSED_PARTS = {"tests", "labextension", "nbextension", "desk", "live", "classroom", "teacher"}
_UNUSED_STDLIB = {
    *("_pydatetime", "_pyio", "_pyrepl", "argparse", "configparser", "dbm", "doctest", "ftplib"),
    *("http", "imaplib", "mailbox", "multiprocessing", "optparse", "pdb", "pickletools", "poplib"),
    *("pydoc", "smtplib", "unittest", "wsgiref", "xml", "xmlrpc"),
}
# Earlier exports had the app at this address, and links to it must still work.
_OLD_ADDRESS = "voici/render/app.html"
_FORWARD = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Haggis and Haggle</title>
<link rel="icon" href="data:,">
<script>location.replace("../../" + location.hash)</script>
<a href="../../">Haggis and Haggle</a></html>
"""


def write(site: Path, runtime: Path) -> None:
    """Write the site into a new folder, with the copy of Pyodide that is in ``runtime``."""
    app = _app_files()
    compiled = _bytecode(runtime, _archive(app))
    large = {
        "pyodide.asm.wasm": pyodide.runtime_file(runtime, "pyodide.asm.wasm"),
        "pyodide.asm.js": pyodide.runtime_file(runtime, "pyodide.asm.js"),
        "python_stdlib.zip": _archive(_preferring(compiled, _standard_library(runtime))),
        "app.zip": _archive(_preferring(compiled, app)),
        "plotly.js": sources.plotly_script().read_bytes(),
    }
    # Not ".gz", which some hosts unpack on the way and some do not.
    packed = {f"{name}.pack": gzip.compress(data, mtime=0) for name, data in large.items()}
    small = {"pyodide.js": pyodide.runtime_file(runtime, "pyodide.js")}
    small |= {name: (_PAGE / name).read_bytes() for name in ("loader.js", "models.js", "worker.js")}
    files = large | packed | small
    folder = "app-" + hashlib.sha256(b"".join(files.values())).hexdigest()[:12]
    lock = json.loads(pyodide.runtime_file(runtime, pyodide.LOCK)) | {"packages": {}}
    sizes = {name: len(data) for name, data in files.items()}
    about = {"folder": folder, "sizes": sizes, "lock": lock}
    _save(site / folder, files)
    _save(site, {name: text.encode() for name, text in _pages(about).items()})


def _pages(about: Mapping[str, object]) -> dict[str, str]:
    pages = ENVIRONMENT.overlay(loader=FileSystemLoader([_PAGE, bundled.TEMPLATE, sources.ROOT]))
    rules = {
        "Haggis": _sections(clauses("haggis")),
        "Haggle": _sections(each for each in clauses("haggle") if each.section == "Playing"),
    }
    return {
        "index.html": pages.get_template("index.html").render(about=about, rules=rules),
        "service-worker.js": (_PAGE / "service-worker.js").read_text(encoding="utf-8"),
        _OLD_ADDRESS: _FORWARD,
    }


def _sections(found: Iterable[Clause]) -> list[tuple[str, list[Clause]]]:
    return [(name, list(members)) for name, members in groupby(found, lambda it: it.section)]


def _app_files() -> dict[str, bytes]:
    files = pyodide.bundle_files(leaving_out=_UNUSED_PACKAGES)
    return {name: data for name, data in files.items() if _UNUSED_PARTS.isdisjoint(name.split("/"))}


def _standard_library(runtime: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(runtime / "python_stdlib.zip") as archive:
        names = (name for name in archive.namelist() if not name.endswith("/"))
        used = (n for n in names if n.partition("/")[0].removesuffix(".py") not in _UNUSED_STDLIB)
        return {name: archive.read(name) for name in used}


def _bytecode(runtime: Path, app: bytes) -> dict[str, bytes]:
    """Compiling is a third of a visitor's wait. Only Pyodide can do it ahead, and it needs Node."""
    if not (node := shutil.which("node")):
        return {}
    with tempfile.TemporaryDirectory(prefix="haggis-") as name:
        given, made = Path(name, "app.zip"), Path(name, "compiled.zip")
        given.write_bytes(app)
        command = [Path(node), _PAGE / "precompile.js", runtime.resolve(), given, made]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
        if done.returncode:
            raise RuntimeError(f"The app did not start in Pyodide:\n{done.stderr[-1500:]}")
        with zipfile.ZipFile(made) as archive:
            return {name: archive.read(name) for name in archive.namelist()}


def _preferring(compiled: Mapping[str, bytes], files: Mapping[str, bytes]) -> dict[str, bytes]:
    names = (f"{name}c" if f"{name}c" in compiled else name for name in files)
    return {name: compiled.get(name) or files[name] for name in names}


def _archive(files: Mapping[str, bytes]) -> bytes:
    """Not compressed file by file, since the whole packs better. Its bytes hold no date."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return data.getvalue()


def _save(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
