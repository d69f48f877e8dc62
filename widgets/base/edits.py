"""A redraw as a few changes to an earlier one, so that a click does not resend the screen.

Every edit is against the last whole screen that was sent, and not against the edit before it. So a
page that opens late, or misses a message, needs only the present values of both.
"""

Edit = list[str | list[int]]
"""Lines of the new screen: each is text, or the start and end of a run of the base's lines."""

_SHORT = 12  # characters in a line that is not worth a run of its own
_WORTH_IT = 0.4  # the share of a screen that an edit may hold as text


class Base:
    """A whole screen, which the page has."""

    def __init__(self, html: str = "") -> None:
        self.html, self._lines = html, html.split("\n")
        self._places = {line: place for place, line in enumerate(self._lines) if len(line) > _SHORT}

    def edit(self, html: str) -> Edit | None:
        """The way from this screen to that one, unless that is better sent whole."""
        pieces: Edit = []
        run, sent = None, 0
        for line in html.split("\n"):
            if run and run[1] < len(self._lines) and self._lines[run[1]] == line:
                run[1] += 1
            elif (place := self._places.get(line)) is not None:
                pieces.append(run := [place, place + 1])
            else:
                pieces.append(line)
                run, sent = None, sent + len(line)
        return pieces if sent <= _WORTH_IT * len(html) else None


def applied(base: str, edit: Edit) -> str:
    """The screen that a page shows, as ``runtime.js`` works it out. No edit leaves the base."""
    lines = base.split("\n")
    pieces = (it if isinstance(it, str) else "\n".join(lines[it[0] : it[1]]) for it in edit)
    return "\n".join(pieces) if edit else base
