"""The course's screen: a map of the stages, and one level at a time."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from haggis_core import haggle, learn
from haggis_core.errors import Refusal
from haggis_core.learn.course import ORDER
from widgets.base import SameAs, Screen, action, result
from widgets.course import attempts, keeper, overview, tracks
from widgets.course.board import Board

Subject = str | learn.Stage | learn.Level | Sequence[str | learn.Stage | learn.Level]
Opening = Callable[[learn.Level], learn.Attempt]
_PLACES = ("view", "stage", "level", "levels", "path", "drill")


class Course(Screen):
    """The whole course, or just ``subject``: a stage, level or drill by id, or levels of your own.

    A list may mix all of these.

    Raises `Refusal` for an unknown id, and `LevelError` for a level that cannot be solved.

    >>> Course("bombs").attempt.level.id
    'bombs.wild'
    >>> mine = Course(learn.Play("Beat the pair.", hand="4r 9g J", on="7r 7b"))
    """

    template = "course/course.html"
    styles = ("felt/felt.css", "course/course.css", "course/map.css")
    route = "learn"
    storage_keys: tuple[str, ...] = keeper.KEYS
    value = SameAs("progress")

    def __init__(
        self, subject: Subject | None = None, *, routed: bool = False, **keywords: Any
    ) -> None:
        start = None if subject is None else _embedded(subject)
        super().__init__(routed=routed, **keywords)
        self._routed, self._alone = routed, subject is not None
        self._keeper = self._make_keeper()
        self._track = tracks.QUICK_TRACK
        self._board: Board | None = None
        self._was_unsolved = False  # the level on show, when it was opened
        self._turns = count(1)
        self._view = "map"
        self._in_page = False
        # A server's keeper notes each level that is opened, so it waits for the address.
        if start or (routed and self.storage_keys):
            self._enter(*(start or (self._track, self._track.ids[0])))
        self.refresh()

    def _make_keeper(self) -> keeper.Keeper:
        return keeper.InBrowser(self)

    @result
    def attempt(self) -> learn.Attempt | None:
        """The learner's place in the level on show; None on the map."""
        return self._board.attempt if self._board else None

    @result
    def progress(self) -> learn.Progress:
        """What the learner has done, in this browser."""
        return self._keeper.progress

    def context(self) -> Mapping[str, object]:
        shared = {
            "saved": self._parts.get("saved"),
            "hand_in": self._parts.get("hand_in"),
            "progress": self.progress,
            "home": "",
            "board": self._board,
            "routed": self._routed,
            "alone": self._alone,
            "haggle": haggle.ORIGINAL,
            "view": self._view,
        }
        if self._board is None:
            return {**shared, **overview.context(self.progress, self._view)}
        return {
            **shared,
            **self._board.context(),
            "track": self._track,
            "following": self._following(self._board.level.id),
            "mistakes": tracks.mistakes(self.progress),
            "won": [key for key in self._track.ids if self.progress.stars(key)],
            "break_minutes": attempts.BREAK_MINUTES,
        }

    def address(self) -> Mapping[str, str]:
        if self._board is None:
            return {"view": self._view}
        board = self._board
        track = {"path": self._track.path, "levels": self._track.names}
        params = {**track, "level": board.level.id, "picked": board.picked}
        return {key: value for key, value in params.items() if value}

    def on_address(self, route: str, params: Mapping[str, str]) -> None:
        if not params and not self.progress.levels:
            params = {"path": tracks.QUICK}
        place = {key: params[key] for key in _PLACES if key in params}
        loading, self._in_page = not self._in_page, True
        if loading and "level" in place:
            self._open(place, self._keeper.as_left)
        elif loading or params != self.address():
            self._open(place)
        else:
            return
        if self._board:
            self._board.pick_again(params.get("picked", ""))

    def on_stored(self, key: str, value: str | None, blocked: bool) -> None:
        self._keeper.restore(key, value, blocked)
        # A notebook's cell gets no address.
        if key == attempts.KEY and not self._routed and not self._in_page:
            self._in_page = True
            if self._board:
                self._enter(self._track, self._board.level.id)

    @action
    def _go(self, **params: str) -> None:
        self._open(params)

    def _open(self, params: Mapping[str, str], opening: Opening | None = None) -> None:
        """Open what an address names; with nothing, the map."""
        if self._alone:
            raise Refusal("This lesson has only the levels that are shown.")
        self._show_map()
        self._view = params["view"] if params.get("view") in overview.VIEWS else "map"
        if found := self._locate(params):
            self._enter(*found, opening)
        elif params.get("path") == tracks.MISTAKES:
            self._view = "practice"
            self.notify("You have no mistakes to practise.")

    def _locate(self, params: Mapping[str, str]) -> tuple[tracks.Track, str] | None:
        return tracks.locate(params, self.progress)

    @action
    def _visit(self, level: str) -> None:
        """Start, or start again, a level of the present track or the one that follows it."""
        if self._board and level == self._board.level.id:
            self._enter(self._track, level, self._keeper.restarted)
        elif level in self._track.ids:
            self._enter(self._track, level)
        elif level and level == self._track.then:
            self._enter(tracks.around(level), level)

    @action
    def _finish(self) -> None:
        """Leave the last level of a track for the map."""
        if not self._alone:
            self._show_map()

    def _following(self, level_id: str) -> str:
        """Where Next leads. Filling a gap in the quick path does not repeat the rest of it."""
        if self._track is tracks.QUICK_TRACK and self._was_unsolved and not self._alone:
            return self._track.open_after(level_id, self.progress)
        return self._track.after(level_id)

    def _show_map(self) -> None:
        if self._board:
            self._board.on_show = False
        self._board = None

    def _enter(self, track: tracks.Track, level_id: str, opening: Opening | None = None) -> None:
        practising = track.path == tracks.MISTAKES
        opening = opening or (self._keeper.restarted if practising else self._keeper.resumed)
        board = Board(opening(track.level(level_id)), self._turns, self._keeper.record)
        self._board, self._track = self.add_part("board", board), track
        self._was_unsolved = not self.progress.stars(level_id)
        self._view = overview.view_of(track, level_id)


def _embedded(subject: Subject) -> tuple[tracks.Track, str]:
    """The track for a notebook cell, which does not lead on to the rest of the course."""
    if isinstance(subject, Sequence) and not isinstance(subject, str):
        track = tracks.chosen(subject)
    elif not isinstance(subject, str):
        track = tracks.own(subject if isinstance(subject, learn.Stage) else [subject])
    elif "," in subject:
        track = tracks.named(subject)
    elif subject == tracks.QUICK:
        track = tracks.QUICK_TRACK
    elif "." in subject:
        track = tracks.own([learn.level(subject)])
    else:
        track = tracks.around(tracks.entry(subject, learn.Progress()))
        track = replace(track, then="") if subject in ORDER else track
    return track, track.ids[0]
