"""The tab "Ask": choosing a question, and leading the class through it."""

from haggis_core import learn
from haggis_core.learn.course import has_level, title_of
from haggis_core.learn.drills import DRILLS
from haggis_core.learn.records.polling import Poll, Source
from haggis_host.classes import polls
from haggis_host.classes.assignments import Assignments
from haggis_host.classes.polls import LivePoll
from widgets.base import action
from widgets.classroom import question
from widgets.haggle_lab.screen import HaggleLab
from widgets.hand_lab.screen import HandLab
from widgets.teacher.taught import Taught

SOURCES = {"level": "A level", "hands": "The hand lab", "haggle": "The Haggle lab"}


class Asking:
    """Until the teacher says, it shows no votes and no solution, so it can be projected."""

    def __init__(self, taught: Taught) -> None:
        self._taught = taught
        self._source, self._level = "level", learn.QUICK_PATH[0]
        self._labs: dict[str, HandLab | HaggleLab] = {}
        self._live: LivePoll | None = None

    def context(self) -> dict[str, object]:
        return self.poll_context() or self._choosing()

    def poll_context(self) -> dict[str, object]:
        """The question that is on the phones, if any."""
        if (live := self._open_poll()) is None:
            return {}
        ballot, poll = live.ballot(), live.poll
        return {
            **question.context(question.to_look_at(poll.level.start()), poll.prompt, poll.rules),
            "poll": poll,
            "number": live.id,
            "phase": ballot.phase,
            "voted": [len(votes) for votes in ballot.rounds],
            "present": len(self._taught.here()),
            "may_repeat": len(ballot.rounds) < polls.MOST_ROUNDS,
            "groups": [] if ballot.phase == polls.ASKING else live.groups(),
        }

    def close(self) -> None:
        for lab in self._labs.values():
            lab.close()

    @action
    def choose_source(self, source: str) -> None:
        self._source = source if source in SOURCES else "level"
        if source in ("hands", "haggle") and source not in self._labs:
            lab = HandLab(panels=["entry"]) if source == "hands" else HaggleLab("4y 3b 2o 1w")
            self._labs[source] = lab

    @action
    def choose_level(self, value: str) -> None:
        self._level = learn.level(value).id

    @action
    def ask(self, level: str = "") -> None:
        """A level by its id, or else the position in the lab that is on show."""
        polls.ask(
            self._taught.store, self._taught.id, {"level": level} if level else self._position()
        )
        self._taught.open_tab("ask")

    @action
    def move_on(self, poll: int, step: str, round_: int) -> None:
        if (live := self._open_poll()) and live.id == poll:
            live.move_on(step, round_)

    @action
    def end(self, poll: int) -> None:
        """Give the phones back."""
        if self._taught.get().poll == poll:
            self._taught.classes.change(self._taught.id, poll=None)

    def _open_poll(self) -> LivePoll | None:
        room_id = self._taught.get().poll
        if room_id != (self._live and self._live.id):
            self._live = LivePoll(self._taught.store, room_id) if room_id else None
        return self._live

    def _position(self) -> Source:
        lab = self._labs.get(self._source)
        if isinstance(lab, HandLab):
            return {"cards": str(lab.cards), "table": str(lab.table or "")}
        if isinstance(lab, HaggleLab):
            rivals = [str(rival) for rival in lab.rivals]
            return {"hand": str(lab.hand), "rivals": rivals, "rules": lab.rules.to_toml()}
        return {"level": self._level}

    def _choosing(self) -> dict[str, object]:
        poll, (home, _, number) = Poll.of({"level": self._level}), self._level.partition(".")
        assignments = Assignments(self._taught.store, self._taught.id).all()
        numbered = {name: it.title for name, it in DRILLS.items()} | {"endings": "Endings"}
        following = f"{home}.{int(number) + 1}" if home in numbered else ""
        return {
            **question.context(question.to_look_at(poll.level.start()), poll.prompt),
            "poll": None,
            "sources": SOURCES,
            "source": self._source,
            "lab": self._labs.get(self._source),
            "stages": learn.stages(),
            "numbered": {self._level if it == home else f"{it}.1": t for it, t in numbered.items()},
            "following": following if has_level(following) else "",
            "title_of": title_of,
            "set_in": [it.title for it in assignments if self._level in it.levels],
        }
