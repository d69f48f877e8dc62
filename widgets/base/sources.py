"""The scripts and styles that travel with a screen."""

import re
from base64 import b64encode
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from haggis_core.errors import Refusal

ROOT = Path(__file__).parent.parent


@cache
def style(name: str) -> str:
    """A style sheet, by its path inside this package."""
    return (ROOT / name).read_text(encoding="utf-8")


@cache
def script(path: Path) -> str:
    """An ES module with its relative imports inlined, since anywidget loads just one text."""

    def inline(match: re.Match[str]) -> str:
        source = script(path.parent / match[1]).encode()
        return f'from "data:text/javascript;base64,{b64encode(source).decode()}"'

    return re.sub(r'from "\./([\w.]+)"', inline, path.read_text(encoding="utf-8"))


def plotly_script() -> Path:
    """The plotly.js that the plotly package ships, found without importing that package."""
    spec = find_spec("plotly")
    if spec is None or spec.origin is None:
        raise Refusal("Charts need the plotly package. Install it with: pip install plotly")
    return Path(spec.origin).parent / "package_data" / "plotly.min.js"
