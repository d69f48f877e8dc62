"""A game as readable text: who played, every deal and every move."""

from __future__ import annotations

import base64
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from haggis_core.errors import NotationError, Refusal
from haggis_core.haggis import bits, faults
from haggis_core.haggis.cards import Hand, playable
from haggis_core.haggis.game import Game
from haggis_core.haggis.round import Round, start
from haggis_core.haggis.rules import TableRules
from haggis_core.names import clean_name
from haggis_core.text import counted, decode, listing, quoted, shortened, tidy, whole_number

VERSION = 1
MAX_BYTES = 1_000_000
MAX_NAME = 24
PLAYERS = ("person", "beginner", "club", "expert", "master", "custom")
RULES = ("casual", "tournament")


class Seat(NamedTuple):
    """A name, and who plays: a ``person``, a bot's level, or somebody's ``custom`` bot."""

    name: str
    player: str = "person"


@dataclass(frozen=True, slots=True, init=False)
class Record:
    """A game and its seats. ``str(record)`` is the text that `Record.parse` reads back.

    Raises `Refusal` for seats or a seed that the format cannot hold.

    >>> record = Record(Game(seed=1).bet(0, 15), [("North", "person"), ("Fox bot", "club")])
    >>> str(record).splitlines()[-3:]
    ['0: bet 15', '', 'end']
    >>> Record.parse(str(record)) == record
    True
    """

    game: Game
    seats: tuple[Seat, ...]

    def __init__(self, game: Game, seats: Iterable[tuple[str, str]] | None = None) -> None:
        people = [(f"Seat {seat}", "person") for seat in range(game.players)]
        checked = tuple(_checked_seat(*seat) for seat in (people if seats is None else seats))
        if len(checked) != game.players:
            raise Refusal(f"This game has {game.players} seats, not {len(checked)}.")
        if type(game.seed) is not int or abs(game.seed) >= 10**30:
            raise Refusal("A recorded game's seed is a whole number of at most 30 digits.")
        object.__setattr__(self, "game", game)
        object.__setattr__(self, "seats", checked)

    @property
    def notes(self) -> tuple[str, ...]:
        """A sentence for each round whose deal seems to have lost cards. Show them on opening."""
        flaws = map(_deal_flaws, self.game.rounds)
        return tuple(_note(number, flaw) for number, flaw in enumerate(flaws, start=1) if flaw)

    @classmethod
    def parse(cls, source: str | bytes) -> Record:
        """Replay a record under the rules. A fault is a `NotationError` that names its line."""
        if len(source) > MAX_BYTES:
            raise NotationError(f"A game record has at most {MAX_BYTES:,} bytes; this has more.")
        lines = _Lines(decode(source).text)
        try:
            return _read(lines)
        except Refusal as fault:
            raise NotationError(f"Line {lines.number}: {fault}") from None

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Record:
        """Read a file. Raises `OSError`, and as `parse` does."""
        with Path(path).open("rb") as file:
            return cls.parse(file.read(MAX_BYTES + 1))

    def save(self, path: str | PathLike[str]) -> None:
        """Write a file in UTF-8. Raises `OSError`."""
        Path(path).write_text(str(self), encoding="utf-8", newline="\n")

    def text(self, *, sealed: bool = False) -> str:
        """The record. If ``sealed``, it still replays but spells out no unplayed card."""
        game = self.game
        lines = [
            f"Haggis record, version {VERSION}",
            f"players: {game.players}",
            f"target: {game.target}",
            f"seed: {game.seed}",
            f"bombs: {RULES[game.tournament]}",
            f"dealer: {game.dealers[0]}",
            *(f"seat {n}: {seat.player}, {seat.name}" for n, seat in enumerate(self.seats)),
        ]
        replay = Game(game.players, game.target, game.seed, game.tournament, dealer=game.dealers[0])
        for number, played in enumerate(game.rounds, start=1):
            replay = replay.next_round() if number > 1 else replay
            deal = _deal_lines(played, replay.round, sealed=sealed)
            lines += ["", f"round {number}", *deal, *(f"{e.seat}: {e}" for e in played.log)]
            lines += [f"score: {_score(played)}"] if played.is_over else []
            replay = replay.with_round(played)
        return "\n".join([*lines, "", "end", ""])

    def __str__(self) -> str:
        return self.text()


def _checked_seat(name: str, player: str = "person") -> Seat:
    name, player = tidy(name), player.strip().lower()
    if player not in PLAYERS:
        raise Refusal(f"A seat is played by {listing(PLAYERS, 'or')}, not {quoted(player)}.")
    if len(name) > MAX_NAME:
        raise Refusal(f"A name has 1 to {MAX_NAME} characters, and this has {len(name):,}.")
    return Seat(clean_name(name), player)


def _deal_flaws(played: Round) -> str:
    """How a deal falls short of a full one. With half the cards or fewer it is a set position."""
    deck, haggis = played.rules.deck, len(played.haggis)
    whole = deck.bit_count() + bits.WILDS.bit_count() * played.players
    if sum(map(len, played.dealt)) + haggis <= whole // 2:
        return ""
    sizes = {f"hand {seat}": (len(hand), bits.HAND_SIZE) for seat, hand in enumerate(played.dealt)}
    sizes["the Haggis"] = haggis, whole - bits.HAND_SIZE * played.players
    flaws = [
        f"{what} has {counted(size, 'card')}, not {full}"
        for what, (size, full) in sizes.items()
        if size != full
    ]
    numbers = sum(hand.mask & bits.NUMBERS for hand in (*played.dealt, played.haggis))
    if lost := deck & ~numbers:
        flaws.append(f"it lacks {listing(map(faults.the, bits.each(lost)), most=4)}")
    return "; ".join(flaws)


def _note(number: int, flaws: str) -> str:
    return f"Round {number} is not a full deal, so the record may be damaged: {flaws}."


def _deal_lines(played: Round, seeded: Round, *, sealed: bool) -> list[str]:
    if not sealed:
        hands = [f"hand {seat}: {hand}" for seat, hand in enumerate(played.dealt)]
        return [*hands, f"haggis: {played.haggis}".strip()]
    if (played.dealt, played.haggis) == (seeded.dealt, seeded.haggis):
        return []
    cards = "|".join(map(str, [*played.dealt, played.haggis]))
    return [f"sealed: {base64.b64encode(cards.encode()).decode()}"]


def _score(played: Round) -> str:
    return " ".join(str(score.total) for score in played.scores())


class _Lines:
    """The lines that matter, each split into a key and a value at its first colon."""

    def __init__(self, text: str) -> None:
        self._rest = self._split(text)
        self._ahead = next(self._rest, None)
        self.number = 1  # of the line taken last, to which a fault belongs

    @staticmethod
    def _split(text: str) -> Iterator[tuple[int, str, str]]:
        for number, line in enumerate(text.split("\n"), start=1):
            key, value, *_ = *re.split("[:：]", line, maxsplit=1), ""
            key = " ".join(unicodedata.normalize("NFKC", key).lower().split())
            if line.strip() and not key.startswith("#"):
                yield number, key, value.strip()

    @property
    def ahead(self) -> str | None:
        return self._ahead[1] if self._ahead else None

    def skip(self) -> None:
        """Move on by one line, if there is one."""
        if self._ahead:
            self.number, self._ahead = self._ahead[0], next(self._rest, None)

    def take(self) -> tuple[str, str]:
        """The next line. A last line other than “end” may be half a line, so it is not read."""
        _, key, value = self._ahead or (0, "", "")
        self.skip()
        if self._ahead is None and key != "end":
            raise Refusal("The record is cut short here: its last line should be “end”.")
        if tidy(key) != key:
            raise Refusal("This line holds an invisible character. Type it again.")
        return key, value

    def value(self, wanted: str) -> str:
        key, value = self.take()
        if key != wanted:
            raise Refusal(f"Expected “{wanted}” here, but found {quoted(key)}.")
        return value


def _read(lines: _Lines) -> Record:
    _read_title(lines)
    game = _read_terms(lines)
    seats = [_read_seat(lines, seat) for seat in range(game.players)]
    lines.value("round 1")
    game = _read_round(lines, game)
    while lines.ahead != "end":
        lines.value(f"round {len(game.rounds) + 1}")
        game = _read_round(lines, game.next_round())
    lines.take()
    if lines.ahead is not None:
        lines.skip()
        raise Refusal("There is more after “end”; a record holds one game.")
    return Record(game, seats)


def _read_title(lines: _Lines) -> None:
    title = re.fullmatch(r"haggis record,? version (\d{1,9})", lines.ahead or "")
    lines.skip()
    if not title or not int(title[1]):
        raise Refusal("This is not a Haggis record: those begin “Haggis record, version 1”.")
    if int(title[1]) > VERSION:
        raise Refusal(
            f"This record is version {title[1]}, and this program reads version {VERSION}. "
            "Update haggis-notebooks to open it."
        )


def _read_terms(lines: _Lines) -> Game:
    def number(key: str) -> int:
        return whole_number(lines.value(key), key)

    # Each value is checked as it is read, so that a fault names its own line.
    players = TableRules(number("players")).players
    target, seed = Game(players, number("target")).target, number("seed")
    return Game(players, target, seed, is_tournament(lines.value("bombs")), dealer=number("dealer"))


def _read_seat(lines: _Lines, seat: int) -> Seat:
    player, _, name = lines.value(f"seat {seat}").partition(",")
    try:
        name = clean_name(name)
    except NotationError:  # a stored name may be drawn as nothing, and its game must still open
        name = f"Seat {seat}" if 0 < len(name.strip()) <= MAX_NAME else name
    return _checked_seat(name, player)


def is_tournament(rule: str) -> bool:
    """Which of the two bomb rules a word names. Raises `Refusal` if neither."""
    if rule.lower() not in RULES:
        raise Refusal(f"The bomb rule is casual or tournament, not {quoted(rule.lower())}.")
    return rule.lower() == "tournament"


def _read_round(lines: _Lines, game: Game) -> Game:
    dealt = _read_deal(lines, game.round)
    try:
        return game.with_round(_read_play(lines, dealt))
    except Refusal as fault:
        if flaws := _deal_flaws(dealt):  # the likelier cause
            raise Refusal(f"{fault} {_note(len(game.rounds), flaws)}") from None
        raise


def _read_play(lines: _Lines, position: Round) -> Round:
    while (ahead := lines.ahead or "") not in ("end", "score") and not ahead.startswith("round"):
        position = _read_event(position, *lines.take())
    if lines.ahead == "score":
        stated = " ".join(unicodedata.normalize("NFKC", lines.value("score")).split())
        if not position.is_over:
            raise Refusal("This gives a score, but the moves above do not finish the round.")
        if stated != _score(position):
            raise Refusal(f"The moves above score {_score(position)}, not {shortened(stated)}.")
    return position


def _read_deal(lines: _Lines, seeded: Round) -> Round:
    """The deal that is written out or sealed here, or else the seed's."""
    hands: list[Hand] = []
    if lines.ahead == "sealed":
        *hands, haggis = _unseal(lines.value("sealed"), seeded.players)
    elif (lines.ahead or "").startswith("ha"):
        for seat in range(seeded.players):
            hands.append(playable(lines.value(f"hand {seat}")))
            # Checked line by line, with a wild in each hand to come, so a fault names its own line.
            Round.from_hands([*hands, *["J"] * (seeded.players - len(hands))])
        haggis = Hand(lines.value("haggis"))
    else:
        return seeded
    return start(seeded.rules, hands, haggis, seeded.leader)


def _unseal(text: str, players: int) -> list[Hand]:
    try:
        groups = base64.b64decode(text, validate=True).decode().split("|")
    except ValueError:  # what base64 and UTF-8 raise for bad data
        groups = []
    if len(groups) != players + 1:
        raise Refusal("The sealed deal is damaged.")
    return [Hand(group) for group in groups]


def _read_event(position: Round, key: str, value: str) -> Round:
    if not re.fullmatch(r"\d{1,3}", key):
        raise Refusal(f"Expected a move such as “0: pass” here, but found {quoted(key)}.")
    seat = position.rules.checked_seat(int(key))
    if value.lower().startswith("bet"):
        return position.bet(seat, whole_number(value[len("bet") :], "the bet"))
    if seat != position.to_act and not position.is_over:
        raise Refusal(f"It is seat {position.to_act}'s turn, not seat {seat}'s.")
    return position.play(value)
