"""Playing a folder's league, several rounds at a time."""

import os
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from pathlib import Path
from typing import TypeVar

from haggis_core.errors import Refusal
from haggis_core.haggis import League
from haggis_core.haggis.bots.league.referee import Fixture, Played, Schedule
from haggis_core.haggis.notation import as_given
from haggis_host.league.hand_ins import collect
from haggis_host.league.process import INSIDE
from haggis_host.league.remote import Remote

T = TypeVar("T")
SECONDS = 3.0
_GLANCE = 0.1  # seconds between looks at the bots' clocks
_BATCH = 2_000  # fixtures that are queued at once


def run_folder(
    folder: str | os.PathLike[str],
    deals: int = 20,
    seed: int = 1,
    *,
    seconds: float = SECONDS,
    add: Iterable[str] = (),
    progress: bool = True,
) -> League:
    """Play a league of the ``.py`` files and notebooks in a folder, and the built-in bots ``add``.

    This runs their code with your rights: it is not a sandbox. Each bot has ``seconds`` for a move.
    Raises `Refusal` for a folder without two bots, and for bad terms.
    """
    from tqdm.auto import tqdm  # here, since each bot's process imports this package

    if INSIDE in os.environ:  # a script that lies in the folder would start itself without end
        raise Refusal("A bot cannot start a league. If this file is no bot, move it elsewhere.")
    if type(seconds) not in (int, float) or not 0 < seconds <= 3600:
        raise Refusal(f"A move may take over 0 and up to 3,600 seconds, not {as_given(seconds)}.")
    path = Path(folder).expanduser()
    hand_ins, notes = collect(path, [add] if isinstance(add, str) else add)
    schedule = Schedule(tuple(each.name for each in hand_ins), deals, seed)
    bots = {each.name: Remote(each, path.resolve(), seconds, seed) for each in hand_ins}
    fixtures, rounds = schedule.fixtures(), []
    with ExitStack() as stack:  # which unwinds from its last entry
        for bot in bots.values():
            stack.callback(bot.close)
        pool = ThreadPoolExecutor((os.cpu_count() or 1) + 1)
        stack.callback(pool.shutdown, cancel_futures=True)
        for bot in bots.values():
            stack.callback(bot.stop)
        bar = stack.enter_context(tqdm(total=len(fixtures), unit="deal", disable=not progress))
        for loading in [pool.submit(bot.start) for bot in bots.values()]:
            _result(loading, bots)
        for both in _play(pool, schedule, fixtures, bots):
            rounds += both
            bar.update()
    return League(schedule, rounds, notes)


def _play(
    pool: ThreadPoolExecutor,
    schedule: Schedule,
    fixtures: list[Fixture],
    bots: Mapping[str, Remote],
) -> Iterator[list[Played]]:
    """Each bot plays its rounds one by one in a fixed order, so one that keeps state repeats."""

    def play(fixture: Fixture, earlier: list[Future[list[Played]]]) -> list[Played]:
        for future in earlier:
            future.result()
        return schedule.play(fixture, bots)

    for start in range(0, len(fixtures), _BATCH):
        latest: dict[str, Future[list[Played]]] = {}
        queued = []
        for fixture in fixtures[start : start + _BATCH]:
            earlier = [latest[name] for name in fixture[:2] if name in latest]
            queued.append(pool.submit(play, fixture, earlier))
            latest[fixture.first] = latest[fixture.second] = queued[-1]
        yield from (_result(future, bots) for future in queued)


def _result(future: Future[T], bots: Mapping[str, Remote]) -> T:
    while not wait([future], _GLANCE).done:
        for bot in bots.values():
            bot.kill_if_late()
    return future.result()
