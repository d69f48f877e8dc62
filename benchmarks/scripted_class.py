"""What the class benchmarks share: the server, and a teacher and students who press buttons.

A student reads only the page. At a level they give the right answer or a wrong single card. At a
table they lead their lowest set, and follow with the lowest set that beats the table, or pass.
"""

import asyncio
import json
import random
import re
from collections.abc import Callable
from functools import cache
from html import unescape
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from benchmarks.scripted_page import ScriptedPage
from haggis_core import haggis, learn
from tests.browser.driving import Command

if TYPE_CHECKING:
    from benchmarks.real_page import RealPage

ANSWER, VOTE, MOVE = "answer", "vote", "move"
DRILL, DEALS, RIGHT_SHARE = "beat-it", 12, 0.6
#: On a table's screen: this seat is to play, or to ask for the next deal.
MY_TURN = r'class="play-hand"[^>]*data-focus|data-focus="next \d+"\s+data-on'
_WILDS = {"J": 11, "Q": 12, "K": 13}


class Deed(NamedTuple):
    """An answer at a level, a vote in a poll's round, or a move at a table's turn."""

    student: str
    kind: str
    place: str
    step: int
    cards: str


class Button(NamedTuple):
    action: str
    arguments: dict[str, Any]


def teach(folder: Path, students: int) -> Command:
    """``haggis teach`` on loopback. What a kill leaves behind stays inside ``folder``."""
    return Command(
        *("haggis", "teach", "--no-browser", "--port", 0),
        *("--students", students, "--data", folder / "data"),
        env={"TMPDIR": str(folder)},
    )


def found(pattern: str, text: str) -> str:
    """The pattern's first group, which has to be there."""
    if match := re.search(pattern, text):
        return match[1]
    raise LookupError(f"Nothing matches {pattern}.")


def buttons(html: str, action: str) -> list[Button]:
    """The buttons that call an action and can be pressed."""
    tags = re.findall(rf'<button[^>]*data-on="\[&[#\w]+;{re.escape(action)}&[^>]*>', html)
    specs = (found(r'data-on="(.+?)"', tag) for tag in tags if " disabled" not in tag)
    return [Button(*json.loads(unescape(spec))) for spec in specs]


def plain(move: str) -> str:
    """A move without its reading, and with its cards in order."""
    cards = move.partition("=")[0].strip()
    return cards if cards == "pass" else str(haggis.Hand(cards))


@cache
def answers_to(level_id: str) -> tuple[str, list[str]]:
    """The right answer, and the single cards that are wrong."""
    level = learn.level(level_id)
    start, cards = level.start(), map(str, haggis.Hand(level.hand))
    return start.hint().action, [card for card in cards if start.act(card).mistakes]


def _rank(card: str) -> int:
    return _WILDS.get(card) or int(card[:-1])


def _to_beat(html: str) -> list[int]:
    """The ranks of the play on the table."""
    top = re.search(r'class="felt-top.*?<p>', html, re.DOTALL)
    names = re.findall(r'data-slide="([JQK]|\d+[a-z])', top[0] if top else "")
    return [_rank(name) for name in names]


def simple_move(html: str) -> str:
    hand, table = sorted(re.findall(r'data-card="(\w+)"', html), key=_rank), _to_beat(html)
    sets = [list(cards) for _, cards in groupby(hand, _rank)]
    if not table:
        return " ".join(sets[0])
    if len(set(table)) == 1:
        for cards in sets:
            if len(cards) >= len(table) and _rank(cards[0]) > table[0]:
                return " ".join(cards[: len(table)])
    return "pass"


class Student:
    """Each ``pick_`` method taps the cards, and returns the deed with the button that sends it."""

    def __init__(self, name: str, page: "ScriptedPage | RealPage", seed: int = 0) -> None:
        self.name, self.page = name, page
        self.rng = random.Random(f"{seed} {name}")
        self.between_taps = 0.0

    async def join(self) -> None:
        await self.page.shows('data-key="door"')
        await self.page.submit("door.join", name=self.name)

    async def press(self, button: Button) -> float:
        return await self.page.press(button.action, **button.arguments)

    async def pick_answer(self) -> tuple[Deed, Button]:
        """At the level on show or, once that is solved, the next. The last one is tried again."""
        html = await self.page.shows("data-level=")
        if "data-solved" in html:
            await self.press(buttons(html, "_visit")[-1])
            html = await self.page.shows("data-level=")
        level = found(r'data-level="(.+?)"', html)
        move = self._answer_to(level)
        deed = Deed(self.name, ANSWER, level, 0, plain(move))
        return deed, await self._pick(move, "board.toggle", "board.answer", "board.submit")

    async def pick_vote(self, level: str) -> tuple[Deed, Button]:
        html = await self.page.shows('data-poll="asking"')
        poll, round_ = found(r'<h1[^>]*data-scroll="(\d+ \d+)"', html).split()
        move = self._answer_to(level)
        deed = Deed(self.name, VOTE, poll, int(round_), plain(move))
        return deed, await self._pick(move, "board.toggle", "board.answer", "board.submit")

    async def pick_move(self) -> tuple[Deed, Button]:
        html = await self.page.shows(MY_TURN)
        turn = int(found(r'data-turn="(\d+)"', html))
        if ready := buttons(html, "ready"):
            return Deed(self.name, MOVE, self.table, turn, "ready"), ready[0]
        move = simple_move(html)
        deed = Deed(self.name, MOVE, self.table, turn, plain(move))
        return deed, await self._pick(move, "toggle", "play", "play")

    @property
    def table(self) -> str:
        return found(r"#table\?code=(\w+)", self.page.address)

    def _answer_to(self, level: str) -> str:
        right, wrong = answers_to(level)
        return self.rng.choice(wrong) if wrong and self.rng.random() > RIGHT_SHARE else right

    async def _pick(self, move: str, toggle: str, named: str, submit: str) -> Button:
        """A reload may have brought back cards that were lifted, so those are put down."""
        html = await self.page.shows("")
        lifted = set(re.findall(r'data-card="(\w+)" aria-pressed="true"', html))
        for card in sorted(lifted ^ (set(plain(move).split()) - {"pass"})):
            await self.page.press(toggle, card=card)
            await asyncio.sleep(self.between_taps)
        html = await self.page.shows("")
        offered: list[tuple[str, Callable[[str], bool]]] = [
            (named, lambda given: given == move),
            (submit, lambda given: not given),
            (named, lambda given: plain(given) == plain(move)),
        ]
        for action, fits in offered:
            for button in buttons(html, action):
                if fits(button.arguments.get("move", "")):
                    return button
        raise LookupError(f"{self.name} has no button for {move}.")


async def set_assignment(teacher: "ScriptedPage | RealPage", first: int, levels: int) -> None:
    """Set so many drills, numbered from ``first``, and send everyone to them."""
    await teacher.go("#teach?tab=assignments")
    if buttons(await teacher.shows("assigning"), "assigning.write"):
        await teacher.press("assigning.write", writing=True)
    fields = {"title": "", "day": "", "hour": "", "seed": first, DRILL: str(levels)}
    await teacher.submit("assigning.create", **fields)
    send = buttons(await teacher.shows("sending.send"), "sending.send")[0]
    await teacher.press(send.action, **send.arguments)


async def seat_class(teacher: "ScriptedPage | RealPage", students: int) -> None:
    """Seat everyone at tables of two. With an odd number, one student plays a bot."""
    await teacher.go("#teach?tab=tables")
    await teacher.shows(f"Seat {students} students")
    await teacher.submit("seating.seat_all", players=2, deals=DEALS)
