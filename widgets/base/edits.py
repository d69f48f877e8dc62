"""A redraw as a few changes to an earlier one, so that a click does not resend the screen.

An edit is the new screen, in which a line such as ``<=3:9>`` stands for a run of the base's lines.
No screen holds that itself, since any angle bracket that is not part of a tag is escaped.

Every edit is against the last whole screen that was sent, and not against the edit before it. So a
page that opens late, or misses a message, needs only the present values of both.
"""

import re

_SHORT = 12  # characters in a line that is not worth a run of its own
_WORTH_IT = 0.4  # the share of a screen that an edit may hold


class Base:
    """A whole screen, which the page has."""

    def __init__(self, html: str = "") -> None:
        self.html, lines = html, html.split("\n")
        self._places = {line: place for place, line in enumerate(lines) if len(line) > _SHORT}
        self._lines = [*lines, None]  # which ends any run

    def edit(self, html: str) -> str | None:
        """The way from this screen to that one, unless that is better sent whole."""
        pieces: list[str | list[int]] = []
        run = None
        for line in html.split("\n"):
            if run and self._lines[run[1]] == line:
                run[1] += 1
            elif (place := self._places.get(line)) is not None:
                pieces.append(run := [place, place + 1])
            else:
                pieces.append(line)
                run = None
        edit = "\n".join([it if isinstance(it, str) else f"<={it[0]}:{it[1]}>" for it in pieces])
        return edit if 0 < len(edit) <= _WORTH_IT * len(html) else None


def applied(base: str, edit: str) -> str:
    """The screen that a page shows, as ``edits.js`` works it out. No edit leaves the base."""
    lines = base.split("\n")
    whole = re.sub(r"<=(\d+):(\d+)>", lambda run: "\n".join(lines[int(run[1]) : int(run[2])]), edit)
    return whole or base
