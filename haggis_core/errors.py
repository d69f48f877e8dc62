"""The errors that both games raise. Each message is a sentence that a player can act on."""


class NotationError(ValueError):
    """Text or data that cannot be read as cards, a hand, a move or a file of ours."""


class IllegalMove(ValueError):
    """A move that was understood but that the rules refuse. ``clause`` names the rule."""

    def __init__(self, message: str, clause: str = "") -> None:
        super().__init__(message)
        self.clause = clause


class AmbiguousMove(ValueError):
    """Cards that are legal in several shapes. ``options`` holds the notation of each."""

    def __init__(self, message: str, options: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.options = options
