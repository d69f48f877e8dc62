"""The course's screen: a map of the stages, and one level at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from haggis_core import haggle, learn
from haggis_core.errors import Refusal
from haggis_core.learn.course import ORDER
from haggis_core.text import counted
from widgets.base import Screen, action
from widgets.course import overview, tracks
from widgets.course.board import Board
from widgets.course.keeper import KEY, Keeper

Subject = str | learn.Stage | learn.Level | Sequence[learn.Level]
_PLACES = ("view", "stage", "level", "path", "drill")


class Course(Screen):
    """The whole course, or just ``subject``: a stage, level or drill by id, or levels of your own.

    >>> Course("bombs").attempt.level.id
    'bombs.wild'
    >>> mine = Course(learn.Play("Beat the pair.", hand="4r 9g J", on="7r 7b"))
    """

    template = "course/course.html"
    styles = ("felt/felt.css", "course/course.css", "course/map.css")
    route = "learn"
    storage_keys = (KEY,)

    def __init__(self, subject: Subject | None = None, *, routed: bool = False) -> None:
        start = None if subject is None else _embedded(subject)
        super().__init__(routed=routed)
        self._routed, self._alone = routed, subject is not None
        self._keeper = Keeper()
        self._track = tracks.quick()
        self._board: Board | None = None
        self._turn = 0
        self._order = "rank"
        self._view = "map"
        self._finished = ""
        self._erasing = False
        if start or routed:
            self._enter(*(start or (self._track, self._track.ids[0])))
        self.refresh()

    @property
    def attempt(self) -> learn.Attempt | None:
        """The learner's place in the level on show; None on the map."""
        return self._board.attempt if self._board else None

    @property
    def progress(self) -> learn.Progress:
        """What the learner has done, in this browser."""
        return self._keeper.progress

    def context(self) -> Mapping[str, object]:
        shared = {
            "progress": self.progress,
            "trouble": self._keeper.trouble,
            "routed": self._routed,
            "alone": self._alone,
            "haggle": haggle.ORIGINAL,
            "turn": self._turn,
            "view": self._view,
        }
        if self._board is None:
            moment = {"board": None, "finished": self._finished, "erasing": self._erasing}
            return {**shared, **moment, **overview.context(self.progress)}
        following = self._track.after(self._board.level.id)
        level = {"track": self._track, "following": following, "order": self._order}
        return {**shared, **level, **self._board.context()}

    # Where the learner is

    def address(self) -> Mapping[str, str]:
        if self._board is None:
            return {"view": self._view}
        path = {"path": self._track.path} if self._track.path else {}
        return {**path, "level": self._board.level.id}

    def on_address(self, route: str, params: Mapping[str, str]) -> None:
        if not params and not self.progress.levels:
            params = {"path": tracks.QUICK}
        if params != self.address():
            self.go(**{key: params[key] for key in _PLACES if key in params})

    @action
    def go(self, **params: str) -> None:
        """Open what an address names; with nothing, the map."""
        if self._alone:
            raise Refusal("This lesson has only the levels that are shown.")
        self._board, self._finished = None, ""
        self._view = params["view"] if params.get("view") in overview.VIEWS else "map"
        if found := tracks.locate(params, self.progress):
            self._enter(*found)
        elif params.get("path") == tracks.MISTAKES:
            self._view = "practice"
            self.notify("You have no mistakes to practise.")

    @action
    def visit(self, level: str) -> None:
        """Start, or start again, a level of the present track or the one that follows it."""
        if level in self._track.ids:
            self._enter(self._track, level)
        elif level and level == self._track.then:
            self._enter(tracks.around(level), level)

    @action
    def finish(self) -> None:
        """Leave the last level of a track for the map."""
        if self._board and not self._alone:
            self._finished = self._track.path or self._board.level.id.partition(".")[0]
            self._board = None

    def _enter(self, track: tracks.Track, level_id: str) -> None:
        self._board, self._track, self._order = Board(track.level(level_id)), track, "rank"
        self._view = overview.view_of(track, level_id)
        self._turn += 1

    # Playing

    def _live(self, turn: int | None = None) -> Board | None:
        """The level in play, unless a click was meant for an earlier moment."""
        board = self._board
        return board if board and not board.attempt.solved and turn in (None, self._turn) else None

    @action
    def toggle(self, card: str) -> None:
        if board := self._live():
            board.toggle(card)

    @action
    def sort(self, order: str) -> None:
        self._order = "suit" if order == "suit" else "rank"

    @action
    def place(self, key: str) -> None:
        if board := self._live():
            board.place(key)

    @action
    def adjust(self, change: str) -> None:
        """Add a card to a Haggle hand, or remove one."""
        board = self._live()
        if board and board.form == "build" and change.startswith(("add ", "remove ")):
            after = board.attempt.act(change)
            board.attempt = after if after.feedback is None else board.attempt

    @action
    def submit(self, turn: int) -> None:
        """Play what has been picked, put in order or built."""
        if (board := self._live(turn)) is None:
            return
        if board.form == "build":
            self.answer(str(board.attempt.state), turn)
        elif board.form == "order":
            if not board.placed:
                raise Refusal("Tap them in order first.")
            self.answer(", ".join(board.placed), turn)
        elif not board.selected:
            raise Refusal("Tap the cards that you want to play first.")
        elif not board.readings:
            self.answer(str(board.selected), turn)

    @action
    def answer(self, move: str, turn: int) -> None:
        if board := self._live(turn):
            before = board.attempt
            board.act(move)
            self._turn += 1
            self._record(before, board.attempt)

    @action
    def hint(self) -> None:
        if board := self._live():
            before, board.attempt = board.attempt, board.attempt.ask()
            self._record(before, board.attempt)

    # Progress

    def _record(self, before: learn.Attempt, after: learn.Attempt) -> None:
        keeper, level_id = self._keeper, after.level.id
        if after.mistakes > before.mistakes or after.told > before.told:
            keeper.progress = keeper.progress.missing(level_id)
        if after.solved:
            keeper.progress = keeper.progress.solving(level_id, after.stars)
        self._save()

    def _save(self) -> None:
        if text := self._keeper.unsaved():
            self.store(KEY, text)

    def on_stored(self, key: str, value: str | None, blocked: bool) -> None:
        self._keeper.hear(value, blocked)
        self._save()

    @action
    def export_progress(self) -> None:
        self.download("haggis-progress.json", self.progress.to_json().encode(), "application/json")

    @action
    def import_progress(self, name: str, data: bytes) -> None:
        found = learn.Progress.parse(data)
        self._keeper.progress = self.progress.merge(found)
        self._save()
        solved = sum(1 for key in found.levels if found.stars(key))
        self.notify(f"Added {counted(solved, 'solved level')} from {name[:60]}.")

    @action
    def ask_to_erase(self, asking: bool) -> None:
        self._erasing = asking

    @action
    def erase(self) -> None:
        if self._erasing:
            self._erasing = False
            self._keeper.erase()
            self.store(KEY, None)


def _embedded(subject: Subject) -> tuple[tracks.Track, str]:
    """The track for a notebook cell, which does not lead on to the rest of the course."""
    if isinstance(subject, learn.Level):
        track = tracks.own([subject])
    elif not isinstance(subject, str):
        track = tracks.own(subject)
    elif subject == tracks.QUICK:
        track = tracks.quick()
    elif "." in subject:
        track = tracks.own([learn.level(subject)])
    else:
        track = tracks.around(tracks.entry(subject, learn.Progress()))
        track = replace(track, then="") if subject in ORDER else track
    return track, track.ids[0]
