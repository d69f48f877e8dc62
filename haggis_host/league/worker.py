"""One bot's process. It answers each line of JSON from the league with one line.

The first request is the code to load. An answer is ``{"ok": value}``, or ``{"fault": [reason,
where]}``, with ``"late": true`` if the bot is still running and the process must be ended.
"""

import builtins
import json
import linecache
import os
import random
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from math import inf
from types import ModuleType
from typing import Any, NoReturn

import psutil

from haggis_core.haggis import Round
from haggis_core.haggis.bots.league import blame
from haggis_core.haggis.bots.league.blame import Fault
from haggis_core.haggis.bots.league.entrants import Local, seed_chance
from haggis_host.league import notebook, shadow
from haggis_host.league.process import STARTED, end_family, out_of_time

_GLANCE = 0.5  # seconds between looks at the clock and at the league's process
_NO_CHOOSE = (
    "No choose: it has no function choose(view) outside a class. "
    "To enter a function with another name, add a line such as “choose = tidy”."
)


class Channel:
    """The pipes to the league. They are taken from the bot, whose printing goes nowhere."""

    def __init__(self) -> None:
        self.requests = os.fdopen(os.dup(0), "rb")
        self._answers = os.fdopen(os.dup(1), "wb")
        nowhere = os.open(os.devnull, os.O_RDWR)
        for descriptor in (0, 1, 2):
            os.dup2(nowhere, descriptor)
        self._lock = threading.Lock()
        self._deadline = inf
        self._late = ""
        self._write(b"\n" + STARTED)

    def answer(self, work: Callable[[], object], seconds: float, late: str) -> None:
        self._late, self._deadline = late, time.monotonic() + seconds
        try:
            answer: dict[str, object] = {"ok": work()}
        except Fault as fault:
            answer = {"fault": [fault.reason, fault.where]}
        with self._lock:
            self._deadline = inf
            self._write(json.dumps(answer).encode())

    def watch(self, league: psutil.Process, seconds: float) -> None:
        """Say where a late bot has got to, and never outlive the league."""
        with suppress(psutil.Error, OSError):
            while league.is_running() and league.status() != psutil.STATUS_ZOMBIE:
                time.sleep(max(0, min(_GLANCE, seconds, self._deadline - time.monotonic())))
                with self._lock:
                    if time.monotonic() >= self._deadline:
                        self._deadline = inf
                        answer = {"fault": [self._late, _running_line()], "late": True}
                        self._write(json.dumps(answer).encode())
        _end()

    def _write(self, line: bytes) -> None:
        self._answers.write(line + b"\n")
        self._answers.flush()


class Player:
    """The bot, and the round that it is in."""

    _bot: Local
    _position: Round

    def load(self, request: dict[str, Any]) -> None:
        try:
            names = _run(request)
        except BaseException as error:
            raise blame.raised(error) from None
        choose, bet = names.get("choose"), names.get("bet")
        if not callable(choose):
            raise Fault(_NO_CHOOSE)
        self._bot = Local(choose, bet if callable(bet) else lambda view: 0, (BaseException,))

    def act(self, seat: int, hand: int | None, news: list[shadow.Entry], seed: int) -> int:
        """A hand begins a round, and asks for the bet. Otherwise the answer is a move."""
        before = self._position if hand is None else shadow.dealt(seat, hand)
        after = self._bot.act(shadow.followed(before, seat, news), hand is not None, seed)
        self._position = after
        move = after.log[-1].move if hand is None else None
        return move.raw if move else after.bets[seat]


def _run(request: dict[str, Any]) -> dict[str, Any]:
    """Run a hand-in as an imported module, and return its names."""
    folder, sources = request["folder"], request["sources"]
    os.chdir(folder)
    sys.path.append(folder)  # last, so that somebody's random.py hides nothing
    module = sys.modules["hand_in"] = ModuleType("hand_in")
    module.__file__ = f"{folder}{os.sep}{request['file']}"
    sys.argv = [module.__file__]
    vars(builtins).update(input=_no_input, display=print)
    for label, source in sources.items():
        linecache.cache[label] = (len(source), None, source.split("\n"), label)
    if request["is_notebook"]:
        codes = notebook.needed(sources, ["choose", "bet"])
    else:
        codes = [compile(source, label, "exec") for label, source in sources.items()]
    if any("numpy" in code.co_names for code in codes):
        import_module("numpy.random")  # so that what the file draws as it loads is seeded too
    _seed_new_generators()
    seed_chance(request["seed"])
    for code in codes:
        exec(code, vars(module))
    return vars(module)


def _no_input(prompt: object = "") -> NoReturn:
    raise EOFError("it called input(), but nobody types during a league.")


def _seed_new_generators() -> None:
    """Make ``random.Random()`` and ``random.seed()`` draw on the league's seed, not the system."""
    seed_as_usual = random.Random.seed

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed_as_usual(self, random.getrandbits(64) if a is None else a, version)

    random.Random.seed = seed  # type: ignore[method-assign]
    random.seed = seed.__get__(vars(random)["_inst"])


def _running_line() -> str:
    frame = sys._current_frames()[threading.main_thread().ident or 0]
    return blame.innermost(reversed(list(traceback.walk_stack(frame))))


def _end() -> NoReturn:
    end_family(os.getpid())
    os._exit(1)


def main(league: int, seconds: float) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the league to handle
    channel, player = Channel(), Player()
    terms = psutil.Process(league), seconds
    threading.Thread(target=channel.watch, args=terms, daemon=True).start()
    try:
        code = json.loads(channel.requests.readline())
        channel.answer(lambda: player.load(code), code["seconds"], out_of_time(code["seconds"]))
        late = out_of_time(seconds)
        for line in channel.requests:
            channel.answer(lambda: player.act(*json.loads(line)), seconds, late)  # noqa: B023
    finally:
        _end()


if __name__ == "__main__":
    main(int(sys.argv[1]), float(sys.argv[2]))
