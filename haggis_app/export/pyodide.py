"""The site's own Python: Pyodide, and one bundle of the packages that the app imports.

The bundle is packed from what is installed here, so the site runs the same code as this computer
and asks no package index or CDN for anything.
"""

import hashlib
import json
import re
import shutil
import subprocess
import tarfile
import zipfile
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import haggis_app
import haggis_core
from haggis_core.clauses import SEEDS
from haggis_core.errors import Refusal
from widgets.base.sources import ROOT

PYODIDE = "pyodide@0.29.3"
#: JupyterLite's kernel installs each of these unless Pyodide has loaded something by that name.
PRELOADED = (
    "micropip",
    "piplite",
    "sqlite3",
    "ipykernel",
    "comm",
    "pyodide_kernel",
    "jedi",
    "ipython",
)
LOCK = "pyodide-lock.json"
_RUNTIME = ("pyodide.js", "pyodide.asm.js", "pyodide.asm.wasm", "python_stdlib.zip", LOCK)
_NEEDED = ("anywidget", "chardet", "jinja2", "markdown-it-py", "snowballstemmer")
#: Required on a desktop, but never imported in a browser.
_UNUSED = {"jedi", "pexpect", "psutil", "colorama", "jupyterlab-widgets", "widgetsnbextension"}
# The kernel asks newer IPythons about async cells in a way that they refuse, and the page asks for
# widget state before any cell has run, then waits four seconds if nothing answers.
_AFTER_START = b"""
ipython_shell.should_run_async = lambda *_, **__: False
import ipywidgets
"""
#: What the app or an exported notebook needs of this package.
_SUPPORT = (
    "__init__.py",
    "export/__init__.py",
    "export/in_browser.py",
    "export/in_worker.py",
    "publishing/__init__.py",
    "publishing/failures.py",
    "publishing/figures.py",
)
_LEFT_OUT = {".pyc", ".so", ".pyd", ".c", ".pyi", ".map"}


def find(given: Path | None, scratch: Path) -> Path:
    """A folder that holds Pyodide: the one given, or else npm's."""
    folder = given or _fetch(scratch)
    missing = [name for name in _RUNTIME if not (folder / name).is_file()]
    if missing:
        raise Refusal(f"{folder} is not a copy of {PYODIDE}: it has no {missing[0]}.")
    return folder


def _fetch(scratch: Path) -> Path:
    npm = shutil.which("npm")
    way_on = f"or unpack a release of {PYODIDE} yourself and pass --pyodide FOLDER"
    if npm is None:
        raise Refusal(f"The site needs Pyodide. Install Node.js, for npm, {way_on}.")
    if subprocess.run([npm, "pack", PYODIDE], cwd=scratch, capture_output=True).returncode:
        raise Refusal(f"npm could not fetch Pyodide. Check the connection, {way_on}.")
    with tarfile.open(next(scratch.glob("pyodide-*.tgz"))) as archive:
        for name in _RUNTIME:
            if member := archive.extractfile(f"package/{name}"):
                (scratch / name).write_bytes(member.read())
    return scratch


def runtime_file(pyodide: Path, name: str) -> bytes:
    data = (pyodide / name).read_bytes()
    return _without_static_blocks(data) if name.endswith(".js") else data


def bundle_files(leaving_out: Iterable[str] = ()) -> dict[str, bytes]:
    """Our packages and those that they need, except some and what only those need."""
    found = (*_dependencies(_NEEDED, leaving_out), *_own_files().items())
    kept = ((name, path) for name, path in found if path.suffix not in _LEFT_OUT and path.is_file())
    return {name: path.read_bytes() for name, path in kept}


def install(pyodide: Path, kernel_wheels: Path, target: Path) -> None:
    """Write Pyodide, the bundle, and a lock file that lists the bundle alone."""
    target.mkdir()
    for name in _RUNTIME:
        (target / name).write_bytes(runtime_file(pyodide, name))
    with zipfile.ZipFile(target / "bundle.zip", "w", zipfile.ZIP_DEFLATED) as bundle:
        for name, data in bundle_files().items():
            bundle.writestr(name, data)
        # The kernel configures its package installer, which a finished site never uses.
        bundle.writestr("piplite/piplite.py", "")
        for package in ("ipykernel", "pyodide_kernel"):
            with zipfile.ZipFile(next(kernel_wheels.glob(f"{package}-*.whl"))) as wheel:
                for name in wheel.namelist():
                    addition = _AFTER_START if name == "pyodide_kernel/__init__.py" else b""
                    bundle.writestr(name, wheel.read(name) + addition)
    zipfile.ZipFile(target / "nothing.zip", "w").close()
    lock = json.loads((pyodide / LOCK).read_text(encoding="utf-8"))
    lock["packages"] = {
        canonicalize_name(name): _lock_entry(name, target / ("nothing.zip" if at else "bundle.zip"))
        for at, name in enumerate(PRELOADED)
    }
    (target / LOCK).write_text(json.dumps(lock), encoding="utf-8")


def add_plotly(target: Path) -> None:
    """Add plotly as a package of its own, which only a page that imports it will fetch."""
    with zipfile.ZipFile(target / "plotly.zip", "w", zipfile.ZIP_DEFLATED) as bundle:
        for name, path in _dependencies(["plotly"]):
            is_for_lab = "labextension" in name or path.name == "plotly.min.js"
            if path.suffix not in _LEFT_OUT and path.is_file() and not is_for_lab:
                bundle.writestr(name, path.read_bytes())
    lock = json.loads((target / LOCK).read_text(encoding="utf-8"))
    entry = _lock_entry("plotly", target / "plotly.zip")
    lock["packages"]["plotly"] = entry | {"imports": ["plotly"]}
    (target / LOCK).write_text(json.dumps(lock), encoding="utf-8")


def packages() -> set[str]:
    """What a notebook can import in the browser, besides the standard library."""
    names = [name for name, _ in _dependencies([*_NEEDED, "plotly"])] + list(_own_files())
    return {name.partition("/")[0].removesuffix(".py") for name in names}


def _without_static_blocks(script: bytes) -> bytes:
    """Safari reads ``static{…}`` only from 16.4. Each of Pyodide's is one expression."""
    block = rb"\bstatic\{((?:[^{};]|\{\})*)\}"
    return re.sub(block, lambda it: b"static #at%d=(%s);" % (it.start(), it[1]), script)


def _lock_entry(name: str, file: Path) -> dict[str, object]:
    return {
        "name": name,
        "version": "0",
        "file_name": file.name,
        "sha256": hashlib.sha256(file.read_bytes()).hexdigest(),
        "install_dir": "site",
        "package_type": "package",
        "imports": [],
        "depends": [],
    }


def _dependencies(
    needs: Iterable[str], leaving_out: Iterable[str] = ()
) -> Iterator[tuple[str, Path]]:
    """The files, licences included, of some packages and of all that they require."""
    waiting, seen = list(needs), {*_UNUSED, *leaving_out}
    while waiting:
        name = canonicalize_name(waiting.pop())
        if name in seen:
            continue
        seen.add(name)
        package = metadata.distribution(name)
        for needed in map(Requirement, package.requires or ()):
            if needed.marker is None or needed.marker.evaluate({"extra": ""}):
                waiting.append(needed.name)
        for file in package.files or ():
            if file.parts[0] != ".." and file.name not in ("RECORD", "direct_url.json"):
                yield file.as_posix(), Path(file.locate())


def _own_files() -> dict[str, Path]:
    core = Path(haggis_core.__file__).parent
    folders = {"haggis_core": core, "haggis_core/seeds": SEEDS, "widgets": ROOT}
    support = {f"haggis_app/{name}": Path(haggis_app.__file__).parent / name for name in _SUPPORT}
    return support | {
        f"{name}/{path.relative_to(folder).as_posix()}": path
        for name, folder in folders.items()
        for path in sorted(folder.rglob("*"))
    }
