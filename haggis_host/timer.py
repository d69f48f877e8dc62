"""The clock of a game, as it is stored: it keeps running while no program does."""

from dataclasses import dataclass, replace

MAX_MINUTES = 600


@dataclass(frozen=True)
class Timer:
    """Not started, running until ``ends_at``, or paused with ``held`` seconds left."""

    length: float
    ends_at: float | None = None
    held: float | None = None

    @property
    def started(self) -> bool:
        """Whether it has ever been started."""
        return self.ends_at is not None or self.held is not None

    @property
    def running(self) -> bool:
        """Started and not paused. It may have run out: see :meth:`is_over`."""
        return self.ends_at is not None

    def left(self, now: float) -> float:
        """The seconds that remain."""
        if self.ends_at is not None:
            return max(0.0, self.ends_at - now)
        return self.length if self.held is None else self.held

    def is_over(self, now: float) -> bool:
        """Whether the time has run out, or was ended."""
        return self.started and self.left(now) <= 0

    def start(self, now: float) -> "Timer":
        """Start or resume."""
        return self if self.running else Timer(self.length, ends_at=now + self.left(now))

    def pause(self, now: float) -> "Timer":
        """Hold the time that is left."""
        ticking = self.running and not self.is_over(now)
        return Timer(self.length, held=self.left(now)) if ticking else self

    def extend(self, now: float, seconds: float) -> "Timer":
        """Add time, or take some away. Time added after the end starts from now."""
        left = min(max(0, self.left(now) + seconds), MAX_MINUTES * 60)
        if self.running:
            return replace(self, ends_at=now + left)
        return replace(self, held=left) if self.started else Timer(max(60, left))

    def end(self, now: float) -> "Timer":
        """Run out at once."""
        return self if self.is_over(now) else Timer(self.length, ends_at=now)
