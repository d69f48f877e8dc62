"""How many people a game of Haggle takes."""

#: The most who are dealt envelopes, or who trade in one market.
MAX_PLAYERS = 200
#: The most hands that are scored as one table.
MAX_SCORED = 20_000
