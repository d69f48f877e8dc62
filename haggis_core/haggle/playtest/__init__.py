"""Playtest a rule set before anybody has to play it."""

from collections.abc import Iterable

from haggis_core.haggle.playtest.report import Report
from haggis_core.haggle.playtest.soundness import sound
from haggis_core.haggle.playtest.trading import Trading
from haggis_core.haggle.playtest.trial import Trial
from haggis_core.haggle.rulesets.rules import RuleSet

__all__ = ["Report", "Trading", "check"]


def check(
    rules: RuleSet,
    players: int = 12,
    seed: int = 0,
    *,
    trading: bool = False,
    progress: bool = True,
) -> Report:
    """Test the clues, try every hand, and score some thousands of starting hands.

    With ``trading``, bots also play whole games, under a progress bar unless ``progress`` is off.
    Raises `NotationError` unless there are 2 to 200 players. A fault in the rules is reported.

    >>> from haggis_core.haggle import rule_set
    >>> check(rule_set("easy")).ok
    True
    """
    if not trading:
        return sound(rules, players, seed)
    trial = Trial(rules, players, seed)
    steps: Iterable[None] = trial
    if progress:
        from tqdm.auto import tqdm

        form = "{desc}: {percentage:.0f}% {bar} {remaining} left"
        steps = tqdm(trial, desc="Bots are trading", leave=False, bar_format=form)
    for _ in steps:
        pass
    assert trial.report
    return trial.report
