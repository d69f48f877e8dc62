"""How the game's objects show themselves in a notebook: as HTML and as data frames."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape
from typing import TYPE_CHECKING

from haggis_core import drawing
from haggis_core.haggis import art
from haggis_core.text import counted

if TYPE_CHECKING:
    import pandas as pd

    from haggis_core.haggis.combinations import Combination
    from haggis_core.haggis.game import Game
    from haggis_core.haggis.round import Round
    from haggis_core.haggis.scoring import Score
    from haggis_core.haggis.verdict import Verdict
    from haggis_core.haggis.view import Event, Public, View


def note(text: object) -> str:
    return drawing.panel(_line(text))


def cards(group: Iterable[str]) -> str:
    faces = [art.face(card) for card in group]
    return drawing.panel(drawing.row(faces, "" if faces else "No cards"))


def combination(play: Combination) -> str:
    return drawing.panel(_play(play))


def plays(heading: str, shown: Iterable[Combination]) -> str:
    rows = "".join(map(_play, shown))
    side_by_side = f'<div style="display:flex;flex-wrap:wrap;gap:12px 24px">{rows}</div>'
    return drawing.panel(_line(heading), side_by_side if rows else "")


def verdict(answer: Verdict) -> str:
    return plays(f"{'✓' if answer.ok else '✗'} {answer.reason}", answer.readings)


def round_(state: Round) -> str:
    hands = [_seat(state, seat, hand, len(hand)) for seat, hand in enumerate(state.hands)]
    ending = _score_table(state.scores()) if state.is_over else _table(state)
    return drawing.panel(*hands, ending)


def view(state: View) -> str:
    hands = [
        _seat(state, seat, state.hand if seat == state.seat else wilds, state.counts[seat])
        for seat, wilds in enumerate(state.wilds)
    ]
    return drawing.panel(*hands, _table(state))


def scores(seats: Iterable[Score]) -> str:
    return drawing.panel(_score_table(seats))


def game(state: Game) -> str:
    result = f"; seat {state.winner} has won" if state.is_over else ""
    headers = ["After round", *(f"Seat {seat}" for seat in range(state.players))]
    rows = [[number, *totals] for number, totals in enumerate(state.history, start=1)]
    heading = _line(f"A game to {state.target}, in round {len(state.rounds)}{result}.")
    return drawing.panel(heading, drawing.table(headers, rows) if rows else "")


def table(heading: str, headers: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return drawing.panel(_line(heading), drawing.table(headers, list(rows)))


def frame(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> pd.DataFrame:
    import pandas as pd

    return pd.DataFrame(list(rows), columns=list(columns))


def plays_frame(shown: Iterable[Combination]) -> pd.DataFrame:
    rows = (
        [str(p.cards), p.name, p.kind, p.shape, p.rank, len(p.cards), len(p.cards.wilds), p.code]
        for p in shown
    )
    return frame(["cards", "name", "kind", "shape", "rank", "size", "wilds", "code"], rows)


def log_frame(log: Iterable[Event]) -> pd.DataFrame:
    rows = ([event.seat, str(event), event.move.name if event.move else "bet"] for event in log)
    return frame(["seat", "move", "name"], rows)


def _line(text: object) -> str:
    return f"<p>{escape(str(text))}</p>"


def _play(play: Combination, prefix: str = "") -> str:
    return drawing.row([art.face(card, place) for card, place in play.layout], prefix + play.name)


def _seat(state: Public, seat: int, shown: Iterable[str], count: int) -> str:
    facts = [counted(count, "card"), f"{counted(state.captured[seat], 'point')} captured"]
    if state.bets[seat]:
        facts.append(f"bet {state.bets[seat]}")
    if seat == state.to_act and not state.is_over:
        facts.append("to give the trick away" if state.must_give else "to play")
    return drawing.row([art.face(card) for card in shown], f"Seat {seat}: {', '.join(facts)}")


def _table(state: Public) -> str:
    if state.table:
        return _play(state.table, f"On the table, from seat {state.trick[-1].seat}: ")
    return _line("The round is over." if state.is_over else "The table is empty.")


def _score_table(seats: Iterable[Score]) -> str:
    rows: list[list[object]] = []
    for score in seats:
        rows += [[score.seat, line.text, " ".join(line.cards), line.points] for line in score.lines]
        rows.append([score.seat, "Total", "", score.total])
    return drawing.table(["Seat", "For", "Cards", "Points"], rows)
