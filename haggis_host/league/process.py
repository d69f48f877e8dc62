"""Starting a bot's process, asking it something, and ending it with all that it started."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import IO, Any, cast

import psutil

from haggis_core.errors import Refusal
from haggis_core.haggis.bots.league.blame import Fault
from haggis_core.text import shortened

STARTED = b"haggis league: started"
INSIDE = "HAGGIS_LEAGUE_BOT"  # set in the environment of a bot's process
_START_SECONDS = 120  # for Python itself, which is no bot's fault
_GRACE_SECONDS = 2  # for a late bot's process to say at which line it is


class Lost(Fault):
    """A fault after which the process is of no more use."""


def out_of_time(seconds: float) -> str:
    return f"Out of time: it was still running after {seconds:g} s."


def end_family(pid: int) -> None:
    """Kill a bot's process and its descendants."""
    family = []
    with suppress(psutil.Error):
        head = psutil.Process(pid)
        family = [*head.children(recursive=True), head]
    for member in family:
        with suppress(psutil.Error):
            if member.pid != os.getpid():
                member.kill()
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)  # those whose parent has gone


class Process:
    """A new interpreter, never a fork, so it is the same on every system and in a notebook.

    One thread asks and closes. Another may call `kill`, which ends the wait for an answer.
    """

    def __init__(self, seconds: float) -> None:
        paths = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]
        settings = {
            "PYTHONPATH": os.pathsep.join(filter(None, paths)),
            "PYTHONHASHSEED": "0",  # cards are text, so this fixes the order of a set of them
            "PYTHONIOENCODING": "utf-8:replace",
            "MPLBACKEND": "agg",
            INSIDE: "1",
        }
        module = ["-B", "-P", "-X", "utf8", "-m", "haggis_host.league.worker"]
        try:
            self._popen = subprocess.Popen(
                [sys.executable, *module, str(os.getpid()), str(seconds)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                env=os.environ | settings,
                start_new_session=True,
            )
        except OSError as error:
            raise Refusal(f"Cannot start a process for each bot: {error.strerror}.") from error
        self._requests = cast(IO[bytes], self._popen.stdin)
        self._answers = cast(IO[bytes], self._popen.stdout)
        self._lock = threading.Lock()
        self._deadline = time.monotonic() + _START_SECONDS

    def wait_until_started(self) -> None:
        said = []
        for line in self._answers:
            if line.strip() == STARTED:
                return
            said.append(line.decode(errors="replace"))
        raise RuntimeError(f"A bot's process did not start.\n{''.join(said)}")

    def ask(self, request: object, seconds: float) -> Any:
        """The answer. Raises `Fault`, or `Lost`."""
        deadline = self._deadline = time.monotonic() + seconds + _GRACE_SECONDS
        try:
            self._requests.write(json.dumps(request).encode() + b"\n")
            self._requests.flush()
            answer = json.loads(self._answers.readline().decode())
        except (OSError, ValueError):
            late = time.monotonic() >= deadline
            raise Lost(out_of_time(seconds) if late else self._crash()) from None
        finally:
            self._deadline = inf
        if "ok" in answer:
            return answer["ok"]
        reason, where = (shortened(text, 500) for text in answer["fault"])
        raise (Lost if answer.get("late") else Fault)(reason, where)

    def kill_if_late(self) -> None:
        if time.monotonic() >= self._deadline:
            self.kill()

    def kill(self) -> None:
        with self._lock:
            if self._popen.returncode is None:  # or else its number may be another's by now
                end_family(self._popen.pid)

    def close(self) -> None:
        self.kill()
        with self._lock:
            self._popen.wait()
        for pipe in (self._requests, self._answers):
            with suppress(OSError):
                pipe.close()

    def _crash(self) -> str:
        self.close()
        return f"Crash: its process ended, with exit code {self._popen.returncode}."
