"""How soon the teacher's board and the other phone follow, with a whole class at work.

Under ``haggis teach`` on loopback, the teacher and two students at phone size are Chromium pages;
the other students are scripted pages. All of them tap their cards 0.3 s apart before they send.

First everyone answers an assignment, one answer every 5 s on average and 6 in 10 of them right.
Each is timed from its sending until the teacher's Board has painted that cell. Then the teacher
seats the class in twos and stays on the Tables tab, and each table makes a move every 3 s. A move
is timed from its sending until the other page has it: on arrival for a scripted page, and once
painted for a real one. Each pause is drawn from half to one and a half times its mean.

The baselines are the same times while one student or one table acts and the rest sit idle, and a
click on a bare one-widget page under Voila's defaults, with as many kernels open, up to 30.
Memory is the mean proportional set size of all the kernels, the teacher's included, after both
phases. CPU is in percent of one core; the browser and the scripts share the machine.
"""

import argparse
import asyncio
import os
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil
from playwright.async_api import Browser, async_playwright

from benchmarks.classroom import CLASS, memory
from benchmarks.pages import BARE_BUTTON, bare_voila, percentile, time_async_click
from benchmarks.real_page import RealPage
from benchmarks.scripted_class import (
    DRILL,
    MY_TURN,
    Student,
    seat_class,
    set_assignment,
    teach,
)
from benchmarks.scripted_page import ScriptedPage
from benchmarks.visitor import PATIENCE, Visitor
from haggis_host.classes.assignments import MOST_LEVELS
from tests.browser.driving import DESKTOP, PHONE, Command, launch

ANSWER_SECONDS, MOVE_SECONDS, TAP_SECONDS = 5, 3, 0.3
LEVELS, IDLE_ANSWERS, IDLE_SECONDS, IDLE_PAUSE = 20, 20, 6, 0.35

# Notes each new text of each cell of the board, with when it was painted.
_WATCH_BOARD = """() => {
  window.watching?.disconnect();
  const shown = new Map(), painted = (window.painted = {});
  onChange((observer) => {
    window.watching = observer;
    for (const row of document.querySelectorAll("tr[data-student]")) {
      [...row.cells].slice(1).forEach(({ textContent: text }, column) => {
        const cell = `${row.dataset.student} ${column}`;
        if (text && text !== shown.get(cell)) {
          afterPaint((at) => (painted[cell] ??= []).push([text, at]));
        }
        shown.set(cell, text);
      });
    }
  });
}"""


class Answer(NamedTuple):
    """The ``number``-th answer in a cell of the board."""

    cell: str
    number: int
    is_right: bool
    sent: float

    def delay(self, painted: dict[str, list[tuple[str, float]]]) -> float | None:
        """Milliseconds until the cell showed this answer, or a later one that includes it."""
        for text, at in painted.get(self.cell, []):
            is_counted = text[0] == "✗" and not self.is_right and int(text[1:]) >= self.number
            if text[0] == "★" or is_counted:
                return (at - self.sent) * 1000
        return None


class Figures:
    """What is printed at the end."""

    def __init__(self) -> None:
        self.times: dict[str, list[float]] = {}
        self.notes: list[str] = []

    def show(self) -> None:
        print(f"{'':<58}{'count':>6}{'median':>10}{'95th':>10}")
        for label, times in self.times.items():
            if len(times) > 1:
                middle, high = statistics.median(times), percentile(times, 95)
                print(f"{label:<58}{len(times):>6}{middle:>7.0f} ms{high:>7.0f} ms")
        print(*self.notes, sep="\n")


def cpu_seconds() -> Counter[int]:
    """By process, for this one and all that it has started."""
    used = Counter[int]()
    for process in (psutil.Process(), *psutil.Process().children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            used[process.pid] = sum(process.cpu_times()[:2])
    return used


@contextmanager
def cpu_noted(label: str, server: Command, figures: Figures) -> Iterator[None]:
    before, start = cpu_seconds(), time.monotonic()
    yield
    seconds = time.monotonic() - start
    share = {pid: 100 * used / seconds for pid, used in (cpu_seconds() - before).items()}
    kernels = [share.pop(it.pid, 0) for it in server.children()]
    own, scripts = share.pop(server.process.pid, 0), share.pop(os.getpid(), 0)
    figures.notes.append(
        f"CPU, {label} ({seconds:.0f} s): server {own:.0f}%, kernels {sum(kernels):.0f}% "
        f"(median {statistics.median(kernels):.1f}%, busiest {max(kernels):.0f}%); "
        f"browser {sum(share.values()):.0f}%, scripts {scripts:.0f}%"
    )


async def sleep_until(moment: float) -> None:
    await asyncio.sleep(max(0, moment - time.monotonic()))


async def answer(student: Student, first: int, count: int, pause: float) -> list[Answer]:
    given: list[Answer] = []
    due = time.monotonic() + student.rng.uniform(0, pause)
    for _ in range(count):
        await sleep_until(due)
        deed, button = await student.pick_answer()
        sent = await student.press(button)
        cell = f"{student.name} {int(deed.place.partition('.')[2]) - first}"
        number = 1 + sum(it.cell == cell for it in given)
        given.append(Answer(cell, number, "data-solved" in await student.page.shows(""), sent))
        due += pause * student.rng.uniform(0.5, 1.5)
    return given


async def open_board(teacher: RealPage, students: Sequence[Student], first: int, size: int) -> None:
    """Send everyone to a new assignment, and watch its columns on the Board."""
    await set_assignment(teacher, first, size)
    await asyncio.gather(*(it.page.shows(f'data-level="{DRILL}.{first}"') for it in students))
    await teacher.go("#teach?tab=board")
    await teacher.page.get_by_label("Levels on the board").select_option(index=1)
    await teacher.shows("tc-grid")
    await teacher.page.evaluate(_WATCH_BOARD)


async def time_answers(
    teacher: RealPage, students: Sequence[Student], first: int, count: int, pause: float
) -> list[float]:
    each = await asyncio.gather(*(answer(it, first, count, pause) for it in students))
    async with asyncio.timeout(PATIENCE):  # every answer has to reach the board
        while True:
            await asyncio.sleep(0.5)
            painted = await teacher.page.evaluate("painted")
            delays = [it.delay(painted) for given in each for it in given]
            if None not in delays:
                return [it for it in delays if it is not None]


async def play(student: Student, seconds: float, pause: float) -> dict[int, float]:
    """When each of the student's moves was sent, by the turn that it led to."""
    sent, end = {}, time.monotonic() + seconds
    while time.monotonic() < end:
        try:
            await asyncio.wait_for(student.page.shows(MY_TURN), end - time.monotonic())
        except TimeoutError:
            break
        due = time.monotonic() + pause * student.rng.uniform(0.5, 1.5)
        await sleep_until(due - 2 * student.between_taps)
        deed, button = await student.pick_move()
        await sleep_until(due)
        at = await student.press(button)
        if deed.cards != "ready":
            sent[deed.step + 1] = at
    return sent


async def time_moves(
    students: Sequence[Student], seconds: float, pause: float
) -> tuple[list[float], list[float]]:
    """Milliseconds until the other page had each move: for scripted pages, and for real ones."""
    moves = await asyncio.gather(*(play(it, seconds, pause) for it in students))
    arrived: list[float] = []
    painted: list[float] = []
    for student, sent in zip(students, moves, strict=True):
        for other in (it for it in students if it.table == student.table and it is not student):
            shown = await turns_as_far_as(other, max(sent, default=0))
            delays = painted if isinstance(other.page, RealPage) else arrived
            for turn, at in sent.items():
                delays.append((min(t for n, t in shown.items() if n >= turn) - at) * 1000)
    return arrived, painted


async def turns_as_far_as(student: Student, turn: int) -> dict[int, float]:
    async with asyncio.timeout(PATIENCE):
        while max(shown := await student.page.turns_shown(), default=-1) < turn:
            await asyncio.sleep(0.1)
    return shown


@contextmanager
def tapping(students: Sequence[Student]) -> Iterator[None]:
    """At a person's pace. The idle baselines tap at once, to be over sooner."""
    for student in students:
        student.between_taps = TAP_SECONDS
    yield
    for student in students:
        student.between_taps = 0


class Run:
    """A class that has joined. The real pages come first among ``students``."""

    def __init__(self, server: Command, teacher: RealPage, students: list[Student]) -> None:
        self.server, self.teacher, self.students = server, teacher, students
        self.figures = Figures()

    async def assignment(self, count: int) -> None:
        teacher, students, times = self.teacher, self.students, self.figures.times
        await open_board(teacher, students, 1000, LEVELS)
        with cpu_noted("one student answering", self.server, self.figures):
            idle = await time_answers(teacher, students[-1:], 1000, IDLE_ANSWERS, IDLE_PAUSE)
        await open_board(teacher, students, 2000, max(LEVELS, count))
        with tapping(students), cpu_noted("all answering", self.server, self.figures):
            busy = await time_answers(teacher, students, 2000, count, ANSWER_SECONDS)
        times["An answer, until painted on the Board"] = busy
        times["  baseline: the class idle"] = idle

    async def tables(self, seconds: float) -> None:
        students, times = self.students, self.figures.times
        await seat_class(self.teacher, len(students))
        await asyncio.gather(*(it.page.shows("data-turn=") for it in students))
        await asyncio.sleep(0.5)  # a real page writes its address after it has painted
        sizes = Counter(it.table for it in students)
        paired = [it for it in students if sizes[it.table] == 2]
        idle_arrived, idle_painted = [], []
        for table in (paired[0].table, paired[-1].table):
            pair = [it for it in students if it.table == table]
            arrived, painted = await time_moves(pair, IDLE_SECONDS, IDLE_PAUSE)
            idle_arrived += arrived
            idle_painted += painted
        with tapping(students), cpu_noted("all playing", self.server, self.figures):
            arrived, painted = await time_moves(students, seconds, MOVE_SECONDS)
        times["A move, until painted on the other phone"] = painted
        times["  baseline: the other tables idle, painted"] = idle_painted
        times["A move, until it arrives at the other scripted page"] = arrived
        times["  baseline: the other tables idle, on arrival"] = idle_arrived

    def note_memory(self) -> None:
        kernels, own = self.server.children(), memory([psutil.Process(self.server.process.pid)])
        self.figures.notes.append(
            f"Memory: {memory(kernels):.0f} MB for each of {len(kernels)} kernels, "
            f"and {own:.0f} MB for the server"
        )


async def gather_class(browser: Browser, server: Command, size: int, phones: int) -> Run:
    url = server.url("Students")
    teacher = await RealPage.open(browser, server.url("Teacher"), DESKTOP)
    await teacher.shows("tab=board")
    pages = [await RealPage.open(browser, url, PHONE) for _ in range(phones)]
    scripted = [ScriptedPage(url) for _ in range(size - phones)]
    await asyncio.gather(*(page.visit() for page in scripted))
    students = [Student(f"Student {n}", page) for n, page in enumerate([*pages, *scripted], 1)]
    await asyncio.gather(*(it.join() for it in students))
    return Run(server, teacher, students)


async def bare_baseline(browser: Browser, kernels: int, figures: Figures) -> None:
    """Kernels share pages of memory, so their mean size depends on how many there are."""
    with bare_voila() as (server, url):
        visitors = [Visitor(url) for _ in range(kernels - 1)]
        for first in range(0, len(visitors), 3):  # in a rush, Voila may serve a blank page
            await asyncio.gather(*(it.load() for it in visitors[first : first + 3]))
        page = await browser.new_page(**DESKTOP)
        await page.goto(url)
        await page.wait_for_selector(BARE_BUTTON, timeout=PATIENCE * 1000)
        times = figures.times["Baseline: a click on the bare page, until painted"] = []
        for _ in range(50):
            times.append((await time_async_click(page, BARE_BUTTON)).answer)
            await asyncio.sleep(0.05)
        size = memory(server.children())
        figures.notes.append(f"Baseline: {size:.0f} MB for each of {kernels} bare kernels")


async def measure(options: argparse.Namespace, count: int, folder: Path) -> Figures:
    async with async_playwright() as playwright:
        browser = await launch(playwright)
        with teach(folder, options.students) as server:
            run = await gather_class(browser, server, options.students, options.phones)
            await run.assignment(count)
            await run.tables(options.seconds)
            run.note_memory()
            if "Traceback" in server.output:
                raise SystemExit(f"The server logged a bug:\n{server.output}")
            for context in browser.contexts:
                await context.close()
        await bare_baseline(browser, min(options.students, CLASS), run.figures)
    return run.figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=30, choices=range(4, 101), metavar="4..100")
    parser.add_argument("--phones", type=int, default=2, help="students who are real pages")
    parser.add_argument("--seconds", type=int, default=40, help="of each phase")
    parser.add_argument("--answers", type=int, default=200, help="at least so many are timed")
    options = parser.parse_args()
    count = max(options.seconds // ANSWER_SECONDS, -(-options.answers // options.students))
    if not 1 <= count <= MOST_LEVELS:
        parser.error(f"Each student has to give from 1 to {MOST_LEVELS} answers, not {count}.")
    if not 1 <= options.phones <= options.students - 2:
        parser.error("There has to be a real phone, and two scripted students.")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        figures = asyncio.run(measure(options, count, Path(folder)))
    print(
        f"{options.students} students on {os.cpu_count()} cores, {options.phones} of them real "
        f"pages; an answer each every {ANSWER_SECONDS} s, a move a table every {MOVE_SECONDS} s"
    )
    figures.show()


if __name__ == "__main__":
    main()
