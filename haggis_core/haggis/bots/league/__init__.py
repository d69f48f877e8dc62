"""Any number of named bots, each against each, on the same mirrored deals."""

from collections.abc import Iterable, Mapping

from haggis_core.errors import Refusal
from haggis_core.haggis.bots.arena import Player, as_bot
from haggis_core.haggis.bots.league.entrants import Local, chance_restored
from haggis_core.haggis.bots.league.referee import Fixture, Schedule
from haggis_core.haggis.bots.league.result import League

__all__ = ["League", "league"]


def league(
    players: Mapping[str, Player], deals: int = 20, seed: int = 1, *, progress: bool = True
) -> League:
    """Play each pair of bots on every deal, once from each seat, in this process.

    A bot that raises or plays illegally forfeits that round. Raises `Refusal` for fewer than two
    bots, a bad name, seed or number of deals, and as `as_bot` does.

    >>> result = league({"Ann": "club", "Bo": "greedy", "Cy": "beginner"}, 5, progress=False)
    >>> result.rounds, result[0].name
    (30, 'Ann')
    """
    if not isinstance(players, Mapping):
        raise Refusal(
            "Give each bot a name, as in {'Ann': choose, 'club': 'club'}. "
            "For a folder of files, use haggis_host.league.run_folder."
        )
    schedule = Schedule(tuple(players), deals, seed)
    entrants = {name: Local.of(as_bot(player)) for name, player in players.items()}
    fixtures: Iterable[Fixture] = schedule.fixtures()
    if progress:
        from tqdm.auto import tqdm

        fixtures = tqdm(fixtures, unit="deal")
    with chance_restored():
        rounds = [each for fixture in fixtures for each in schedule.play(fixture, entrants)]
    return League(schedule, rounds)
