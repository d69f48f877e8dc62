"""Whether a class loses anything when ``haggis teach`` is killed, and whether pages see secrets.

Scripted students work without a pause through bouts of answers, poll votes and Haggis moves,
which a scripted teacher starts and ends. At seeded moments, up to 40 ms after an action was sent,
every kernel and the server get SIGKILL. The server restarts on the same data, and each page
reloads with its storage and its address and carries on from what it is shown. The teacher acts
only between bouts, and is not interrupted. A kill leaves the system's disk cache intact, so this
says nothing about a power cut.

An action is confirmed once it is acknowledged with no error notice; otherwise it was in flight.
At the end each confirmed action must be in the database once and in order, each one in flight at
most once, and no other; every table's log must replay; and SQLite's integrity check must pass.

Every socket message to a student is searched for the other students' seat codes, the seat tokens
and the teacher's key; at a table, for the cards then in another hand; and between a question and
its reveal, for the solution. The seed fixes the kills and the choices, but not the deals.
"""

import argparse
import asyncio
import random
import tempfile
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, closing, suppress
from functools import partial
from itertools import cycle
from pathlib import Path

import psutil

from benchmarks import class_audit
from benchmarks.class_audit import FAULTS, LEAKS, Entry, Question, Recording, Saved
from benchmarks.scripted_class import (
    DRILL,
    MY_TURN,
    Button,
    Deed,
    Student,
    buttons,
    seat_class,
    set_assignment,
    teach,
)
from benchmarks.scripted_page import ScriptedPage
from haggis_core import learn
from haggis_host.storage import Store

ACTIONS_PER_KILL, LONGEST_BOUT, LEVELS = 250, 200, 20
LATEST_KILL = 0.04  # seconds after an action was sent
Pick = Callable[[Student], Awaitable[tuple[Deed, Button]]]


class Lesson:
    """One run. ``await lesson.run()``, and then ``audit``."""

    def __init__(self, folder: Path, students: int, actions: int, kills: int, seed: int) -> None:
        self.ledger: list[Entry] = []
        self.questions: list[Question] = []
        self.recordings = {f"Student {n + 1}": Recording() for n in range(students)}
        self.kills = self.tracebacks = 0
        self._folder, self._actions, self._rng = folder, actions, random.Random(seed)
        self._moments = set(self._rng.sample(range(actions // 10, actions), kills))
        self._teacher = ScriptedPage("")
        self._students = [
            Student(name, ScriptedPage("", recording.add), seed)
            for name, recording in self.recordings.items()
        ]
        self._running = ExitStack()
        self._killing: asyncio.Task[None] | None = None
        self._sent = self._bout_ends = 0
        with closing(Store(folder / "data")) as store:
            self.database, self.key = store.path, store.secret

    async def run(self) -> None:
        self._teacher.address = f"#teach?key={self.key}"
        bouts = cycle((self._assignment, self._poll, self._tables))
        size = min(LONGEST_BOUT, -(-self._actions // 3))
        with self._running:
            await self._start()
            await asyncio.gather(*(it.join() for it in self._students))
            while self._sent < self._actions:
                self._bout_ends = min(self._sent + size, self._actions)
                await next(bouts)()
            self._stop()

    def audit(self) -> Counter[str]:
        saved = Saved(self.database)
        counts = class_audit.compare(self.ledger, saved)
        for name, recording in self.recordings.items():
            counts.update(class_audit.leaks(name, recording, saved, self.questions, self.key))
        return counts

    async def _start(self) -> None:
        self._server = self._running.enter_context(teach(self._folder, len(self._students)))
        url = await asyncio.to_thread(self._server.url, "Students")
        self._teacher = self._teacher.reloaded(url)
        for student in self._students:
            student.page = student.page.reloaded(url)
        pages = [self._teacher, *(it.page for it in self._students)]
        await asyncio.gather(*(page.visit(page.address) for page in pages))

    def _stop(self) -> None:
        if "Traceback" in self._server.output:
            self.tracebacks += 1
            print(self._server.output)
        self._server.kill()
        self._running.close()

    async def _kill(self, kernels: list[psutil.Process]) -> None:
        """The kernels go first and together, so that none has time to finish a write."""
        await asyncio.sleep(self._rng.uniform(0, LATEST_KILL))
        for kernel in kernels:
            with suppress(psutil.NoSuchProcess):
                kernel.kill()
        self._stop()
        self.kills += 1

    async def _bout(self, pick: Pick, ready: str) -> None:
        """Everybody acts, whenever their page matches ``ready``, until the bout is over."""
        while self._sent < self._bout_ends:
            await asyncio.gather(*(self._work(it, pick, ready) for it in self._students))
            if self._killing:
                await self._killing
                self._killing = None
                await self._start()

    async def _work(self, student: Student, pick: Pick, ready: str) -> None:
        with suppress(ConnectionError):
            while self._sent < self._bout_ends:
                try:  # a student whose turn will not come again must still see the bout end
                    await asyncio.wait_for(student.page.shows(ready), 0.5)
                except TimeoutError:
                    continue
                await self._send(student, *await pick(student))

    async def _send(self, student: Student, deed: Deed, button: Button) -> None:
        if self._sent >= self._bout_ends or (self._killing and self._killing.done()):
            raise ConnectionError("The bout is over, or the server has gone.")
        if not self._killing and min(self._moments, default=self._actions) <= self._sent:
            self._moments.remove(min(self._moments))
            self._killing = asyncio.create_task(self._kill(self._server.children()))
        self._sent, confirmed = self._sent + 1, False
        try:
            await student.press(button)
            confirmed = True
        finally:
            self.ledger.append(Entry(deed, confirmed))

    async def _everyone_sees(self, pattern: str) -> None:
        await asyncio.gather(*(it.page.shows(pattern) for it in self._students))

    async def _teacher_presses(self, action: str, **wanted: object) -> None:
        offered = buttons(await self._teacher.shows(action), action)
        button = next(it for it in offered if wanted.items() <= it.arguments.items())
        await self._teacher.press(action, **button.arguments)

    async def _assignment(self) -> None:
        first = 1000 + LEVELS * self._sent
        await set_assignment(self._teacher, first, LEVELS)
        await self._everyone_sees(f'data-level="{DRILL}.{first}"')
        await self._bout(Student.pick_answer, "data-level=")

    async def _poll(self) -> None:
        levels = [it for stage in learn.stages() for it in stage.levels if type(it) is learn.Play]
        level = self._rng.choice(levels).id
        await self._teacher.go("#teach?tab=ask")
        await self._teacher.press("asking.choose_level", value=level)
        asked = time.monotonic()
        await self._teacher_presses("asking.ask", level=level)
        await self._bout(partial(Student.pick_vote, level=level), 'data-poll="asking"')
        await self._teacher_presses("asking.move_on", step="counted")
        await self._everyone_sees('data-poll="counted"')
        self.questions.append(Question(level, asked, time.monotonic()))
        await self._teacher_presses("asking.move_on", step="revealed")
        await self._everyone_sees('data-poll="revealed"')
        await self._teacher_presses("asking.end")

    async def _tables(self) -> None:
        await seat_class(self._teacher, len(self._students))
        await self._everyone_sees(r'data-turn="1"|"felt-top')
        await self._bout(Student.pick_move, MY_TURN)
        await self._teacher_presses("seating.confirm", what="end")
        await self._teacher_presses("seating.end")
        await self._everyone_sees("This table has closed")


def report(lesson: Lesson, counts: Counter[str]) -> None:
    kinds = Counter(entry.deed.kind for entry in lesson.ledger)
    sent = ", ".join(f"{count} {kind}s" for kind, count in kinds.items())
    print(f"{len(lesson.recordings)} students sent {sent}; kills: {lesson.kills}")
    rows = {
        "confirmed": sum(entry.confirmed for entry in lesson.ledger),
        **{key: counts[key] for key in ("in flight, kept", "in flight, not kept", *FAULTS)},
        "server logs with a traceback": lesson.tracebacks,
        "messages searched": counts["messages"],
        "  during a deal": counts["messages during a deal"],
        "  before a reveal": counts["messages before a reveal"],
        **{f"  with {key}": counts[key] for key in LEAKS},
    }
    for label, count in rows.items():
        print(f"{label:<32}{count:>7}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--actions", type=int, default=3000)
    parser.add_argument("--students", type=int, default=6, choices=range(2, 31), metavar="2..30")
    parser.add_argument("--kills", type=int, help=f"default: one in {ACTIONS_PER_KILL} actions")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    kills = options.actions // ACTIONS_PER_KILL if options.kills is None else options.kills
    if not 0 <= kills <= options.actions // 10:
        parser.error("There can be at most one kill in 10 actions.")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        lesson = Lesson(Path(folder), options.students, options.actions, kills, options.seed)
        asyncio.run(lesson.run())
        counts = lesson.audit()
    report(lesson, counts)
    if lesson.tracebacks or any(counts[key] for key in (*FAULTS, *LEAKS)):
        raise SystemExit("Something was lost, doubled, leaked or logged as a bug.")


if __name__ == "__main__":
    main()
