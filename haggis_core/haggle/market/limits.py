"""What the market refuses to exceed. Each refusal states its limit."""

MAX_OPEN_OFFERS = 5  # made by one player and still unanswered
MAX_RULES_IN_BUNDLE = 20  # rule cards and peeks together, on one side of an offer
MAX_NOTE = 140  # characters
MAX_MOVES = 100_000
MAX_LOG_BYTES = 30_000_000
HISTORY = 30  # settled offers that a seat's view remembers
