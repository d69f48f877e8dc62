"""A hand-in as an entrant: started again after a hang or a crash, but not for ever."""

import threading
from collections import Counter
from concurrent.futures import CancelledError
from dataclasses import asdict
from pathlib import Path
from zlib import crc32

from haggis_core.errors import Refusal
from haggis_core.haggis import Move, Round, View
from haggis_core.haggis.bots.league.blame import Fault
from haggis_host.league import shadow
from haggis_host.league.hand_ins import HandIn
from haggis_host.league.process import Lost, Process

LOAD_SECONDS = 15.0
#: Hangs and crashes that a bot may cost the league: with no round between that went better,
#: in all, and in one position.
MOST_IN_A_ROW, MOST_IN_ALL, MOST_ALIKE = 5, 20, 2


class Remote:
    """One thread at a time plays it. Another may call `kill_if_late` and `stop`."""

    def __init__(self, hand_in: HandIn, folder: Path, seconds: float, seed: int) -> None:
        self._hand_in, self._folder, self._seconds = hand_in, folder, seconds
        self._seed = crc32(ascii((seed, hand_in.name)).encode())
        self._process: Process | None = None
        self._lock, self._stopped = threading.Lock(), False
        self._out: tuple[str, str] | None = None  # why it plays no more, and where
        self._told = 0  # entries of the round's log that its process knows
        self._losses: Counter[View] = Counter()
        self._last_loss: dict[View, tuple[str, str]] = {}
        self._in_a_row, self._lost_this_round = 0, False

    def start(self) -> None:
        """Load the bot in a new process. One that does not load is out of the league."""
        file, seconds = self._hand_in.file, max(LOAD_SECONDS, self._seconds)
        if self._hand_in.unreadable:
            self._out = f"Unreadable: {self._hand_in.unreadable}", file
            return
        with self._lock:
            if self._stopped:
                raise CancelledError
            process = self._process = Process(self._seconds)
        process.wait_until_started()
        terms = {"folder": str(self._folder), "seed": self._seed, "seconds": seconds}
        try:
            process.ask(asdict(self._hand_in) | terms, seconds)
        except Fault as fault:
            self._out = f"Did not load. {fault.reason}", fault.where or file
            self.close()

    def act(self, position: Round, betting: bool, seed: int) -> Round:
        if betting:
            self._in_a_row *= self._lost_this_round
            self._told, self._lost_this_round = 0, False
        if not self._process and not self._out:
            self.start()
        if self._out or not self._process:
            raise Fault(*self._out or ("", ""), in_play=False)
        if self._losses and self._losses[view := position.view(position.to_act)] >= MOST_ALIKE:
            self._lost_this_round = True
            raise Fault(*self._last_loss[view])
        try:
            return self._ask(self._process, position, betting, seed)
        except Fault as fault:
            fault.where = fault.where or self._hand_in.file
            if isinstance(fault, Lost):
                self._lose(position.view(position.to_act), fault)
            raise

    def kill_if_late(self) -> None:
        if process := self._process:
            process.kill_if_late()

    def stop(self) -> None:
        """Kill its process, and start no other."""
        with self._lock:
            self._stopped = True
        if process := self._process:
            process.kill()

    def close(self) -> None:
        if self._process:
            self._process.close()
        self._process = None

    def _ask(self, process: Process, position: Round, betting: bool, seed: int) -> Round:
        seat, news = position.to_act, shadow.entries(position.log[self._told :])
        hand = position.hands[seat].mask if betting else None
        answer = process.ask([seat, hand, news, seed], self._seconds)
        try:
            after = position.bet(seat, answer) if betting else position.play(Move(answer))
        except Refusal as refusal:  # its process let this through, so the bot has changed the rules
            raise Lost(f"Illegal move: {refusal}") from None
        self._told = len(after.log)
        return after

    def _lose(self, view: View, fault: Lost) -> None:
        self.close()
        self._losses[view] += 1
        self._last_loss[view] = fault.reason, fault.where
        self._in_a_row, self._lost_this_round = self._in_a_row + 1, True
        if self._in_a_row >= MOST_IN_A_ROW:
            self._out = (
                f"Withdrawn: it hung or crashed {MOST_IN_A_ROW} times in a row.",
                fault.where,
            )
        elif self._losses.total() >= MOST_IN_ALL:
            self._out = f"Withdrawn: it hung or crashed {MOST_IN_ALL} times.", fault.where
