"""The table's plotly figures, as plain dictionaries."""

from collections.abc import Sequence
from typing import Any

from haggis_core.figures import chart_text
from widgets.play.review import Review

Figure = dict[str, Any]
MARKS = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}
_SEATS = (("#2f9e73", "circle"), ("#d9822b", "square"), ("#8b70dc", "diamond"))
_SLIP = "#d6455a"


def race(totals: Sequence[Sequence[int]], target: int, names: Sequence[str]) -> Figure:
    """Each seat's total after each round, on the way to the target."""
    history = [(0,) * len(names), *totals]
    lines = [
        {
            "type": "scatter",
            "mode": "lines+markers",
            "name": chart_text(name),
            "y": [row[seat] for row in history],
            "line": {"color": _SEATS[seat][0], "width": 3},
            "marker": {"symbol": _SEATS[seat][1], "size": 9},
        }
        for seat, name in enumerate(names)
    ]
    goal = {
        "type": "line",
        "xref": "paper",
        "x0": 0,
        "x1": 1,
        "y0": target,
        "y1": target,
        "line": {"color": "#999", "dash": "dash", "width": 1.5},
        "label": {"text": f"Target {target}", "textposition": "middle"},
    }
    top = max(target, *history[-1])
    layout = {
        "shapes": [goal],
        "xaxis": {
            "title": {"text": "Round", "standoff": 4, "font": {"size": 13}},
            "dtick": 1 + len(history) // 12,
        },
        "yaxis": {"range": [-0.04 * top, 1.15 * top]},
        "showlegend": False,
        "hovermode": "x unified",
    }
    return {"data": lines, "layout": layout}


def evaluation(review: Review) -> Figure:
    """The expected margin after each decision, and where the coach's move would have led."""
    judged = list(enumerate(review.judged, start=1))
    slips = [(number, each) for number, each in judged if each.grade]
    played: Figure = {
        "type": "scatter",
        "mode": "lines+markers",
        "name": "Move played",
        "x": [number for number, _ in judged],
        "y": [round(each.value) for _, each in judged],
        "line": {"color": _SEATS[0][0], "width": 3},
        "marker": {"size": 9, "color": _SEATS[0][0]},
        "hovertemplate": "Decision %{x}: %{y:+} points<extra></extra>",
    }
    better: Figure = {
        "type": "scatter",
        "mode": "markers",
        "name": "Better move",
        "x": [number for number, _ in slips],
        "y": [round(each.best_value) for _, each in slips],
        "marker": {"symbol": "star", "size": 13, "color": "#d9a514"},
        "hovertemplate": "The better move: %{y:+} points<extra></extra>",
    }
    # Apart from the line, since plotly drops labels at a redraw if some of a trace's are empty.
    graded: Figure = {
        "type": "scatter",
        "mode": "markers+text",
        "x": better["x"],
        "y": [round(each.value) for _, each in slips],
        "text": [MARKS[each.grade] for _, each in slips],
        "textposition": "bottom center",
        "marker": {"size": 9, "color": _SLIP},
        "cliponaxis": False,
        "showlegend": False,
        "hoverinfo": "skip",
    }
    here, total = review.index + 1, len(review.decisions)
    cursor = {"type": "rect", "yref": "paper", "y0": 0, "y1": 1, "x0": here - 0.4, "x1": here + 0.4}
    layout = {
        "shapes": [{**cursor, "fillcolor": "#8883", "line": {"width": 0}, "layer": "below"}],
        "xaxis": {"range": [0.5, total + 0.5], "dtick": 1 + total // 12},
        "yaxis": {"range": _margins([*played["y"], *better["y"]]), "zerolinewidth": 2},
        "showlegend": True,
        "legend": {"orientation": "h", "y": 1, "yanchor": "bottom"},
    }
    return {"data": [played, better, graded], "layout": layout}


def _margins(values: Sequence[int]) -> list[float]:
    """An axis that includes 0, with room under the lowest point for its mark."""
    low, high = min([0, *values]), max([0, *values])
    span = max(high - low, 10)
    return [low - 0.3 * span, high + 0.12 * span]
