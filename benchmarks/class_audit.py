"""Checks a class's database against what its pages did, and their messages for secrets."""

import json
import re
import sqlite3
import time
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from html import unescape
from pathlib import Path
from typing import NamedTuple

from benchmarks.scripted_class import ANSWER, MOVE, VOTE, Deed, plain
from haggis_core import haggis
from haggis_core.errors import Refusal
from haggis_core.learn.records.polling import Poll
from haggis_host.classes.match import BOT, Match, Playing, Terms

#: What has to be 0.
FAULTS = ("lost", "doubled", "never sent", "logs that do not replay", "integrity faults")
LEAKS = ("hidden cards", "seat codes and keys", "solutions")
# A wild "as red 9" does not say where the red 9 is.
_CARD = re.compile(r"(?<![\w#.])(10|[2-9])([roygb])\b")
_CARD_NAME = re.compile(r"(?<!as )\b(red|orange|yellow|green|blue) (10|[2-9])\b")
_OWN_CARDS = re.compile(r'class="(course|hg-stack cl-home)')
# The same fan of cards heads everybody's lobby.
_DECORATION = re.compile(r'<div class="play-fan" aria-hidden="true">.*?</div>')


class Entry(NamedTuple):
    """A deed that was sent. It was in flight at a kill unless it is ``confirmed``."""

    deed: Deed
    confirmed: bool


class Question(NamedTuple):
    """A poll's level, and when the teacher asked it and revealed its answer."""

    level: str
    asked: float
    revealed: float


class Recording:
    """Every message that one student's pages received, with when it came."""

    def __init__(self) -> None:
        self._messages: list[tuple[float, bytes]] = []

    def add(self, content: object) -> None:
        text = json.dumps(content, ensure_ascii=False)
        self._messages.append((time.monotonic(), zlib.compress(text.encode(), 1)))

    def __iter__(self) -> Iterator[tuple[float, str]]:
        for at, packed in self._messages:
            yield at, unescape(zlib.decompress(packed).decode().replace('\\"', '"'))


class Saved:
    """What the database holds, read by plain SQL with every table's log replayed."""

    def __init__(self, path: Path) -> None:
        self.deeds: list[Deed] = []
        self.faults: Counter[str] = Counter()
        #: The number cards in the other hands, by student, table and turn.
        self.hidden: dict[tuple[str, str, int], set[str]] = {}
        with closing(sqlite3.connect(path)) as db:
            problems = [it for (it,) in db.execute("PRAGMA integrity_check") if it != "ok"]
            self.faults["integrity faults"] = len(problems)
            self.codes = dict(db.execute("SELECT name, code FROM students"))
            self.tokens = [token for (token,) in db.execute("SELECT token FROM students")]
            self._read_answers(db)
            self._read_votes(db)
            query = "SELECT room_id, code, players, seed, deals FROM haggis_tables ORDER BY room_id"
            for room, code, *terms in db.execute(query).fetchall():
                try:
                    self._read_table(db, room, code, Terms(*terms))
                except Refusal:
                    self.faults["logs that do not replay"] += 1

    def _read_answers(self, db: sqlite3.Connection) -> None:
        query = (
            "SELECT name, level, moves FROM answers JOIN students ON students.id = student_id"
            " WHERE outcome != 'opened' ORDER BY answers.id"
        )
        for name, level, moves in db.execute(query):
            self.deeds.append(Deed(name, ANSWER, level, 0, plain("".join(json.loads(moves)[-1:]))))

    def _read_votes(self, db: sqlite3.Connection) -> None:
        for (room,) in db.execute("SELECT room_id FROM polls ORDER BY room_id").fetchall():
            names, round_ = _names(db, room), 1
            for kind, *rest in _log(db, room):
                round_ += kind == "again"
                if kind == "vote":
                    name = names.get(rest[0], "")
                    self.deeds.append(Deed(name, VOTE, str(room), round_, plain(rest[1])))

    def _read_table(self, db: sqlite3.Connection, room: int, code: str, terms: Terms) -> None:
        names, match = _names(db, room), Playing(terms).start()
        for kind, *rest in _log(db, room):
            if kind not in ("seat", "deal") and match.sitters[rest[0]] != BOT:
                cards = plain(rest[1]) if kind == "play" else kind
                self.deeds.append(Deed(names.get(rest[0], ""), MOVE, code, match.turn, cards))
            if kind == "play" and match.awaited != rest[:1]:
                raise Refusal("A move is out of turn.")
            match = match.play(kind, *rest)
            for seat, name in names.items():
                self.hidden[name, code, match.turn] = _hidden_from(seat, match)


def _names(db: sqlite3.Connection, room: int) -> dict[int, str]:
    query = "SELECT seat, name FROM room_seats JOIN students USING (token_hash) WHERE room_id = ?"
    return dict(db.execute(query, (room,)))


def _log(db: sqlite3.Connection, room: int) -> list[list]:
    query = "SELECT move FROM room_moves WHERE room_id = ? ORDER BY number"
    return [json.loads(move) for (move,) in db.execute(query, (room,))]


def _hidden_from(seat: int, match: Match) -> set[str]:
    """Wilds lie face up, and the score of a finished round shows the cards that were left."""
    if match.game is None or match.game.round.is_over:
        return set()
    hands: list[haggis.Hand] = [it for n, it in enumerate(match.game.round.hands) if n != seat]
    return {str(card) for hand in hands for card in hand - hand.wilds}


def compare(ledger: Sequence[Entry], saved: Saved) -> Counter[str]:
    """Counts, from lining up each student's deeds of each kind with the saved ones, in order."""
    sent: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    kept: dict[tuple[str, str], list[Deed]] = defaultdict(list)
    for entry in ledger:
        sent[entry.deed[:2]].append(entry)
    for deed in saved.deeds:
        kept[deed[:2]].append(deed)
    counts = saved.faults.copy()
    for key in sent.keys() | kept.keys():
        counts.update(_outcomes(sent[key], kept[key]))
    return counts


def _outcomes(sent: list[Entry], kept: list[Deed]) -> Iterator[str]:
    """A longest common subsequence, in which a confirmed deed outweighs all those in flight.

    A deed that was saved out of order counts as lost at one place and doubled at another.
    """
    best = [[0] * (len(kept) + 1) for _ in range(len(sent) + 1)]
    for i, (deed, confirmed) in reversed(list(enumerate(sent))):
        for j in reversed(range(len(kept))):
            paired = best[i + 1][j + 1] + (len(sent) if confirmed else 1) if deed == kept[j] else 0
            best[i][j] = max(paired, best[i + 1][j], best[i][j + 1])
    i = j = 0
    while i < len(sent) or j < len(kept):
        if i < len(sent) and best[i][j] == best[i + 1][j]:
            yield "lost" if sent[i].confirmed else "in flight, not kept"
            i += 1
        elif best[i][j] == best[i][j + 1]:
            yield "doubled" if any(it.deed == kept[j] for it in sent) else "never sent"
            j += 1
        else:
            yield "confirmed, kept" if sent[i].confirmed else "in flight, kept"
            i, j = i + 1, j + 1


def leaks(
    name: str, recording: Recording, saved: Saved, questions: Sequence[Question], key: str
) -> Counter[str]:
    """How many of one student's messages were read, and how many held each kind of secret."""
    others = [code for owner, code in saved.codes.items() if owner != name]
    secrets, counts = [*others, *saved.tokens, key], Counter[str]()
    solutions = [(it, _marks_of_solution(it.level)) for it in questions]
    for at, text, place in _placed(recording):
        counts["messages"] += 1
        counts["seat codes and keys"] += any(_has_word(text, it) for it in secrets)
        if hidden := saved.hidden.get((name, *place)):
            counts["messages during a deal"] += 1
            counts["hidden cards"] += bool(cards_in(text) & hidden)
        for question, marks in solutions:
            if question.asked <= at < question.revealed:
                counts["messages before a reveal"] += 1
                counts["solutions"] += any(mark in text for mark in marks)
    return counts


def _placed(recording: Recording) -> Iterator[tuple[float, str, tuple[str, int]]]:
    """Each message with the table and turn last shown, even before a reload.

    A level and the home page draw cards of their own, so they end the stay at a table.
    """
    table, turn = "", -1
    for at, text in recording:
        if address := re.search(r'"_address": "#table\?code=(\w+)', text):
            table = address[1]
        if shown := re.search(r'data-turn="(\d+)"', text):
            turn = int(shown[1])
        elif _OWN_CARDS.search(text):
            turn = -1
        yield at, text, (table, turn)


def cards_in(text: str) -> set[str]:
    """The number cards that a text names, as ``7r`` or as ``red 7``."""
    text = _DECORATION.sub("", text)
    named = {rank + suit[0] for suit, rank in _CARD_NAME.findall(text)}
    return named | {rank + suit for rank, suit in _CARD.findall(text)}


def _has_word(text: str, word: str) -> bool:
    return word in text and bool(re.search(rf"\b{re.escape(word)}\b", text))


def _marks_of_solution(level: str) -> list[str]:
    """The lesson, the reason, and the markup of the solution, a verdict or a hinted card."""
    poll = Poll.of({"level": level})
    markup = 'data-key="solution"', "course-says course-says-won", "hg-card hg-marked"
    return [*filter(None, (poll.level.lesson, poll.solution().reason)), *markup]
