"""Shows a plotly figure as a small piece of HTML, which ``template/figure.js`` draws.

plotly's own output needs its Lab extension, which would add 5 MB to every page.
This runs in a notebook's kernel, in the browser too, and does nothing until plotly is imported.
"""

import html
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType, SimpleNamespace
from typing import Any

_STILL_IMAGES = {"png", "jpeg", "jpg", "svg", "pdf", "json"}


def element(figure_json: str) -> str:
    return f'<hg-figure data-figure="{html.escape(figure_json)}"></hg-figure>'


def install() -> None:
    """From now on, ``fig.show()`` and a figure at the end of a cell both give an ``element``."""
    sys.meta_path.insert(0, _Finder())


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == "plotly.io._renderers" else None
        if spec and spec.origin:
            spec.loader = _Loader(name, spec.origin)
        return spec


class _Loader(SourceFileLoader):
    def exec_module(self, module: Any) -> None:
        # plotly loads nbformat only to read its version. That takes seconds, and Pyodide has none.
        stand_in: Any = SimpleNamespace(__version__="5")
        sys.modules.setdefault("nbformat", stand_in)
        try:
            super().exec_module(module)
        finally:
            if sys.modules["nbformat"] is stand_in:
                del sys.modules["nbformat"]
        _replace_renderers(module)


def _replace_renderers(module: Any) -> None:
    """All of them: a notebook may choose one that needs a CDN, or opens a window on the server."""

    class Renderer(module.MimetypeRenderer):  # type: ignore[misc]
        def __init__(self) -> None:
            self.config: dict[str, object] = {}

        def to_mimebundle(self, figure: dict[str, Any]) -> dict[str, str]:
            import plotly.io as pio

            layout = dict(figure.get("layout", {}))
            if layout.get("template") == pio.templates["plotly"].to_plotly_json():
                del layout["template"]  # nobody chose it, so the page's light or dark applies
            shown = figure | {"layout": layout, "config": self.config}
            return {"text/html": element(pio.json.to_json_plotly(shown))}

    for name in set(module.renderers) - _STILL_IMAGES:
        module.renderers[name] = Renderer()
    module.renderers.default = "plotly_mimetype"
