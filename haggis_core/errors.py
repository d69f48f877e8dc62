"""Refusals: the errors whose message is a sentence for the person. Any other error is a bug."""


class Refusal(ValueError):
    """What was asked cannot be done, and nothing has changed. ``clause`` names a rule, if any."""

    def __init__(self, message: str, clause: str = "") -> None:
        super().__init__(message)
        self.clause = clause


class NotationError(Refusal):
    """Text or data that cannot be read as cards, a hand, a move or a file of ours."""


class IllegalMove(Refusal):
    """A move that was understood but that the rules refuse."""


class AmbiguousMove(Refusal):
    """Cards that are legal in several shapes. ``options`` holds the notation of each."""

    def __init__(self, message: str, options: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.options = options
