"""Haggle as it is played: envelopes, offers, trades and bots, with any rule set.

>>> market = Market.start(["North", "East", "South", "West"], seed=1)
>>> market.offer("North", "East", give="new peek", want="new peek").accept("East", 1)
<Market: 4 players, 1 trade, 0 open offers>
"""

from haggis_core.haggle.market.bot_turns import play_out
from haggis_core.haggle.market.bots import TradingBot
from haggis_core.haggle.market.bundle import Bundle
from haggis_core.haggle.market.ending import Ending
from haggis_core.haggle.market.market import Market
from haggis_core.haggle.market.notepad import Notepad
from haggis_core.haggle.market.state import Offer, Player
from haggis_core.haggle.market.view import SeatView

__all__ = [
    "Bundle",
    "Ending",
    "Market",
    "Notepad",
    "Offer",
    "Player",
    "SeatView",
    "TradingBot",
    "play_out",
]
