"""The standings as a plotly figure."""

from math import isfinite
from typing import Any

from haggis_core.figures import GAIN, LOSS, chart_text
from haggis_core.haggis.bots.league import wording
from haggis_core.haggis.bots.league.ratings import Ratings
from haggis_core.text import shortened


def figure(ratings: Ratings) -> dict[str, Any]:
    """A dot and a whisker for each bot. One that finished no round gets words in their place."""
    lines = list(enumerate(ratings.standings))
    rated = [(row, each) for row, each in lines if each.name not in ratings.absent]
    errors = [each.margin_error if isfinite(each.margin_error) else None for _, each in rated]
    dots = {
        "type": "scatter",
        "mode": "markers",
        "x": [each.margin for _, each in rated],
        "y": [row for row, _ in rated],
        "error_x": {"array": errors, "color": "#888", "thickness": 1.5},
        "marker": {"size": 10, "color": [LOSS if each.margin < 0 else GAIN for _, each in rated]},
        "hoverinfo": "text",
        "hovertext": [
            f"{chart_text(shortened(each.name))}: "
            f"{wording.points(each.margin)} ± {wording.error(each.margin_error)}"
            for _, each in rated
        ],
    }
    words = {"text": "finished no round", "xref": "paper", "x": 0, "xshift": 8, "showarrow": False}
    layout = {
        "title": {"text": "Margins, with 95% intervals"},
        "height": 140 + 24 * len(lines),
        "showlegend": False,
        "xaxis": {"title": {"text": "Points a round"}, "zerolinewidth": 2},
        "yaxis": {
            "tickvals": [row for row, _ in lines],
            "ticktext": [chart_text(shortened(each.name, 24)) for _, each in lines],
            "range": [len(lines) - 0.5, -0.5],
            "zeroline": False,
            "automargin": True,
        },
        "annotations": [{**words, "y": row} for row, each in lines if each.name in ratings.absent],
    }
    return {"data": [dots], "layout": layout}
