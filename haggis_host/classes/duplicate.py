"""Ranks students by how they did beside the others who held the same cards."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from haggis_host.classes.live_table import LiveTable, Sitter


class Result(NamedTuple):
    """One seat in one finished deal. ``margin`` is its points less its opponents' mean."""

    table: int
    deal: int
    seat: int
    sitter: Sitter
    margin: float
    helped: bool


class Standing(NamedTuple):
    """``edges`` has, by deal, the margin less the mean of all others who held those cards."""

    rank: int
    name: str
    student_id: int
    table: int
    edges: dict[int, float]

    @property
    def edge(self) -> float:
        return fmean(self.edges.values())


def results(tables: Sequence[LiveTable]) -> Iterator[Result]:
    """Every seat of every finished deal, the bots' too."""
    for live in tables:
        match, sitters = live.match(), live.sitters()
        for deal, points in enumerate(match.points):
            for seat, own in enumerate(points):
                margin = own - (sum(points) - own) / (len(points) - 1)
                helped = (deal, seat) in match.helped
                yield Result(live.table.number, deal, seat, sitters[seat], margin, helped)


def standings(found: Sequence[Result]) -> list[Standing]:
    """The best first. A deal counts once two tables have finished it, unless a bot stood in."""
    rows: dict[int, Standing] = {}
    holders: dict[tuple[int, int], list[Result]] = {}
    for it in found:
        holders.setdefault((it.deal, it.seat), []).append(it)
    for it in found:
        others = [other.margin for other in holders[it.deal, it.seat] if other is not it]
        name, student_id = it.sitter
        if others and student_id is not None and not it.helped:
            row = rows.setdefault(student_id, Standing(0, name, student_id, it.table, {}))
            row.edges[it.deal] = it.margin - fmean(others)
    edges = [round(row.edge, 6) for row in rows.values()]
    ranked = [
        row._replace(rank=1 + sum(other > edge for other in edges))
        for row, edge in zip(rows.values(), edges, strict=True)
    ]
    return sorted(ranked, key=lambda row: (row.rank, row.name.casefold()))
