"""Builds a site in a scratch folder, and moves it into place when it is whole."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from jupyter_core.paths import jupyter_path
from jupyterlab_server.config import get_federated_extensions

from haggis_app import bundled
from haggis_app.export import app_site, pyodide
from haggis_app.export.notebooks import SHOWN, Notebooks
from haggis_app.publishing.folder import SITE_MARK, Folder
from haggis_app.serving import assets
from haggis_core.errors import Refusal
from widgets.base.sources import plotly_script

#: What an earlier export may hold that has since been withdrawn or replaced.
_REPLACED = ("api", "files", "voici/render", "voici/tree", SHOWN, "app-" + "[0-9a-f]" * 12)
_KERNEL = "@jupyterlite/pyodide-kernel-extension"
_EXTENSIONS = (_KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget")
_VOICI = "from voici_core.app import main; main()"


def build(
    folder: Path, given_pyodide: Path | None = None, source: Folder | None = None
) -> list[str]:
    """Write the site to ``folder``, which must be new, empty, or an earlier export.

    It holds the app, or else the notebooks of ``source``. Returns the names of any that failed.
    """
    if folder.exists() and any(folder.iterdir()) and not (folder / SITE_MARK).exists():
        raise Refusal(f"{folder} holds other files. Choose a new or empty folder.")
    if source and not all(map(find_spec, ("voici_core", "jupyterlite_pyodide_kernel"))):
        raise Refusal(
            'Exporting notebooks needs the "export" extra. In the project\'s folder: '
            'pip install -c constraints.txt ".[export]"'
        )

    with tempfile.TemporaryDirectory(prefix="haggis-") as name:
        scratch = Path(name)
        runtime = pyodide.find(given_pyodide, scratch)
        notebooks = Notebooks(source, scratch / "notebooks") if source else None
        if notebooks:
            site = _notebook_site(scratch / "lite", notebooks, runtime)
        else:
            app_site.write(site := scratch / "site", runtime)
        # GitHub Pages drops files whose names begin with an underscore unless it finds the second.
        for mark in (SITE_MARK, ".nojekyll"):
            (site / mark).touch()
        _move(site, folder)
    return notebooks.failed if notebooks else []


def _notebook_site(lite: Path, notebooks: Notebooks, runtime: Path) -> Path:
    site = _run_voici(lite, notebooks.paths)
    pyodide.install(runtime, site / "extensions" / _KERNEL / "static/pypi", site / "pyodide")
    if notebooks.needs_plotly:
        pyodide.add_plotly(site / "pyodide")
    for script in (site / "extensions").glob("**/static/*.js"):
        script.write_bytes(assets.content(script))
    shutil.copyfile(plotly_script(), site / "plotly.min.js")
    notebooks.add_to(site)
    return site


def _move(site: Path, folder: Path) -> None:
    try:
        for earlier in [path for pattern in _REPLACED for path in folder.glob(pattern)]:
            shutil.rmtree(earlier)
        shutil.copytree(site, folder, dirs_exist_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot write to {folder}: {error}") from error


def _run_voici(lite: Path, notebooks: list[Path]) -> Path:
    shutil.copytree(bundled.TEMPLATE, lite / "data/voila/templates/haggis")
    found = get_federated_extensions(jupyter_path("labextensions"))
    kernel = {
        "pyodideUrl": "./pyodide/pyodide.js",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": pyodide.PRELOADED},
    }
    page = {
        "hgPlotly": "../../plotly.min.js",
        "litePluginSettings": {f"{_KERNEL}:kernel": kernel},
    }
    settings = {
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": page},
        "jupyter_lite_config.json": {
            "LiteBuildConfig": {
                "contents": list(map(str, notebooks)),
                "federated_extensions": [found[name]["ext_path"] for name in _EXTENSIONS],
                "ignore_sys_prefix": True,
                "no_sourcemaps": True,
            },
        },
    }
    for name, content in settings.items():
        (lite / name).write_text(json.dumps(content), encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-c", _VOICI, "build", "--template", "haggis"],
        cwd=lite,
        env={**os.environ, "JUPYTER_PATH": str(lite / "data"), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        raise RuntimeError(f"Voici failed:\n{done.stdout[-1500:]}{done.stderr[-1500:]}")
    return lite / "_output"
