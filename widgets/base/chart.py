"""A plotly figure as a light widget."""

import json
from collections.abc import Mapping
from typing import Any

import traitlets

from widgets.base.screen import Screen
from widgets.base.traits import SameAs


class Chart(Screen):
    """Shows a plotly figure in JupyterLab and in Voila, in the page's light or dark theme.

    Assign to ``figure`` to redraw.

    >>> chart = Chart({"data": [{"type": "bar", "x": ["red", "blue"], "y": [3, 2]}]})
    """

    template = "base/chart.html"
    figure = traitlets.Any()
    value = SameAs("figure")

    def __init__(self, figure: Any = None, **keywords: Any) -> None:
        super().__init__(**keywords)
        self.figure = {"data": []} if figure is None else figure
        self.refresh()

    def context(self) -> Mapping[str, object]:
        plain = self.figure if isinstance(self.figure, dict) else json.loads(self.figure.to_json())
        layout = {key: value for key, value in plain.get("layout", {}).items() if key != "template"}
        title = layout.get("title", {})
        return {
            "figure": {"data": plain["data"], "layout": layout},
            "label": title if isinstance(title, str) else title.get("text", "Chart"),
            "height": layout.get("height", 380),
        }
