"""Words for where the room was sent, and for when something is due."""

from collections.abc import Sequence
from datetime import datetime
from urllib.parse import parse_qsl

from haggis_core import learn
from haggis_core.learn import course
from haggis_core.learn.drills import DRILLS
from haggis_host.classes.assignments import Assignment
from widgets.app.shell import DESTINATIONS
from widgets.classroom.course import assignment_in

#: Each screen of a student's page, by its route.
SCREENS = {
    "home": "Their home page",
    "table": "The Haggis tables",
    "market": "The game of Haggle",
    **{route: it.title for route, it in DESTINATIONS.items()},
}


def title(address: str, assignments: Sequence[Assignment]) -> str:
    """What an address leads to; nothing for the home page, or an assignment that has gone."""
    route, _, query = address.removeprefix("#").partition("?")
    params = dict(parse_qsl(query))
    if route != "learn":
        return "" if route == "home" else SCREENS.get(route, "")
    if (number := assignment_in(params.get("path", ""))) is not None:
        return next((it.title for it in assignments if it.id == number), "")
    if "level" in params:
        return course.title_of(params["level"])
    if (name := params.get("stage") or params.get("drill", "")) in DRILLS:
        return DRILLS[name].title
    if name:
        return learn.stage(name).title
    return "The quick path" if params.get("path") == "quick" else SCREENS[route]


def when(moment: float) -> str:
    """``Fri 8 Jan, 16:00``, by the teacher's clock."""
    local = datetime.fromtimestamp(moment)
    year = "" if local.year == datetime.now().year else f" {local.year}"
    return f"{local:%a} {local.day} {local:%b}{year}, {local:%H:%M}"
