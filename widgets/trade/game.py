"""Haggle alone, against trading bots."""

import zlib
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from haggis_core import haggle
from haggis_core.errors import Refusal
from haggis_core.haggle import RuleSet
from haggis_core.haggle.market import Market, SeatView, bot_turns
from haggis_core.stored import NewerFormat
from haggis_core.text import ordinal
from widgets.base import Screen, action, redraws, result
from widgets.trade.saved import BOT_COUNTS, YOU, Solo, check_setup
from widgets.trade.seat import Change, TradingSeat
from widgets.trade.setup import GIVEN, Setup

_KEY = "haggis.trade"
_SAVE_EVERY = 5  # beats, when nothing has happened to the person
_NEWER = "A game saved by a newer release is being kept as it is, so this one will not be saved."
_BLOCKED = "This browser is not letting the page save, so a reload will lose the game."


class TradeGame(Screen):
    """Trade with 4 to 14 bots against the clock, then see what the unseen rules did.

    The browser keeps the game, so a reload resumes it. A ``seed`` fixes the deal. Raises
    `Refusal` for a number of bots or minutes that is not on offer, or an unknown rule set.

    >>> game = TradeGame(bots=5, seed=1)
    >>> game.begin()
    >>> len(game.market.players)
    6
    """

    template = "trade/game.html"
    styles = ("trade/trade.css",)
    route = "trade"

    def __init__(
        self,
        bots: int = 7,
        rules: RuleSet | str = "original",
        seed: int | None = None,
        minutes: int = 10,
        *,
        routed: bool = False,
        **keywords: Any,
    ) -> None:
        check_setup(bots, minutes)
        given = haggle.rule_set(rules) if isinstance(rules, str) else rules
        name = rules if isinstance(rules, str) and rules in haggle.SHIPPED else GIVEN
        self._defaults = Setup(bots, minutes, name, seed, given)
        self._solo: Solo | None = None
        # What a link or "Play again" asks for. The last game stays until this one is dealt.
        self._asked: Setup | None = None
        self._warning = ""
        # A game with rules or a seed of its own must not resume some other game.
        own = zlib.crc32(f"{given.to_toml()} {seed} {bots}".encode())
        self.storage_keys = (_KEY if (name, seed) == ("original", None) else f"{_KEY}.{own}",)
        super().__init__(routed=routed, **keywords)
        self._seat = self.add_part("seat", TradingSeat(self._view, self._change, self._trade))
        self.refresh()

    @property
    def market(self) -> Market:
        """The whole game so far, the bots' secrets included. Raises `Refusal` before the deal."""
        return self._game().market

    @result
    def value(self) -> Market | None:
        """The same as ``market``, but None before the deal."""
        return self._solo.market if self._solo else None

    def context(self) -> Mapping[str, object]:
        solo = self._solo
        if solo is None or self._asked:
            return {"warning": self._warning, **self._setup_context()}
        if solo.market.is_over:
            return {"warning": self._warning, **_ending_context(solo.market)}
        return {
            "warning": self._warning,
            "stage": "playing",
            "seconds": solo.seconds_left,
            "time_up": not solo.seconds_left,
            "paused": solo.paused,
            "beat": solo.beat,
            "beat_ms": solo.seconds_to_beat * 1000,
            **self._seat.context(self._view(), self._is_trading()),
        }

    def address(self) -> Mapping[str, str]:
        return self._asked.address() if self._asked else {}

    def on_address(self, route: str, params: Mapping[str, str]) -> None:
        """``#trade?bots=5&minutes=5&rules=easy&seed=3`` offers that game, or resumes it."""
        if params:
            asked, solo = self._defaults.linked(params), self._solo
            under_way = solo and not solo.market.is_over and asked.describes(solo)
            self._asked = None if under_way else asked

    def on_stored(self, key: str, value: str | None, blocked: bool) -> None:
        self._warning = _BLOCKED if blocked else ""
        if value is None or blocked:
            return self._save()
        try:
            solo = Solo.read(value)
        except NewerFormat:
            self._warning = _NEWER
        except Refusal as error:
            raise Refusal(f"The saved game could not be resumed. {error}") from None
        else:
            # If this page was already playing, another tab has taken over.
            self._solo = solo.with_pause(True) if self._solo else solo
            self._seat.clear()
        return None

    @action
    @redraws
    def begin(self, bots: int | None = None, minutes: int | None = None, rules: str = "") -> None:
        """Deal a new game. What is left out stays as it was set up. Raises `Refusal`."""
        form = self._form()
        form = replace(
            form,
            bots=form.bots if bots is None else bots,
            minutes=form.minutes if minutes is None else minutes,
            rules=rules or form.rules,
        )
        self._solo, self._asked = form.dealt(), None
        self._seat.clear()
        self._save()

    @action
    @redraws
    def tick(self, beat: int) -> None:
        """The page's timer: the clock moves on and the bots act."""
        if self._is_trading() and beat == self._game().beat:
            before = self._view()
            self._solo = self._game().ticked()
            after = self._view()
            involved = (before.inbox, before.history) != (after.inbox, after.history)
            if involved or beat % _SAVE_EVERY == 0 or not self._solo.seconds_left:
                self._save()

    @action
    @redraws
    def replies(self, turn: int) -> None:
        """The bots answer the person's latest offer without waiting for the next beat."""
        if self._is_trading() and turn == self._view().offers_made:
            self._change(lambda market, _seat: bot_turns.bots_answer(market))

    @action
    @redraws
    def pause(self, paused: bool) -> None:
        """Stop or restart the clock and the bots."""
        self._solo = self._game().with_pause(paused)
        self._save()

    @action
    @redraws
    def finish(self) -> None:
        """Hand in, and score the table."""
        self._solo = self._game().finished()
        self._save()

    @action
    @redraws
    def again(self) -> None:
        """Offer a new deal at the same table as the finished game."""
        if self.market.is_over and not self._asked:
            self._asked = self._form()

    @action
    @redraws
    def go_back(self) -> None:
        """Return from the setup to the last game."""
        self._asked = None

    @action
    def save_log(self) -> None:
        """Download a finished game, for ``Market.from_json``."""
        if self.market.is_over:
            self.download("haggle-game.json", self.market.to_json().encode(), "application/json")

    def _game(self) -> Solo:
        if self._solo is None:
            raise Refusal("No game has been dealt yet. Open your envelope first.")
        return self._solo

    def _form(self) -> Setup:
        return self._asked or (self._defaults.like(self._solo) if self._solo else self._defaults)

    def _is_trading(self) -> bool:
        solo = None if self._asked else self._solo
        return bool(solo and solo.seconds_left and not solo.market.is_over and not solo.paused)

    def _view(self) -> SeatView:
        return self.market.view(YOU)

    def _change(self, change: Change) -> None:
        self._solo = replace(self._game(), market=change(self.market, YOU))
        self._save()

    def _trade(self, change: Change) -> None:
        if not self._is_trading():
            raise Refusal("The game is paused." if self._game().paused else "Trading has ended.")
        self._change(change)

    def _save(self) -> None:
        if not self._warning:
            self.store(self.storage_keys[0], self._solo.write() if self._solo else None)

    def _setup_context(self) -> dict[str, object]:
        form = self._form()
        return {
            "stage": "setup",
            "setup": form,
            "last": self._solo and ("over" if self._solo.market.is_over else "unfinished"),
            "bot_counts": BOT_COUNTS,
            "colours": form.rule_set(0).colours,
        }


def _ending_context(market: Market) -> dict[str, object]:
    ending, ranking = market.ending(YOU), market.score().ranking
    return {
        "stage": "over",
        "view": market.view(YOU),
        "ending": ending,
        "place": ordinal(ending.score.rank),
        "standings": [(s, market.players[market.seat(s.name)]) for s in ranking],
        "tied": sum(score.rank == ending.score.rank for score in ranking) > 1,
    }
