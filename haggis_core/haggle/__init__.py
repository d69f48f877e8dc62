"""Haggle, by Sid Sackson: score a table, deal envelopes, look into a hand, write new rules.

>>> score({"North": "4y 3b 1o 2w"})["North"].total
124
"""

from haggis_core.haggle.colours import Colour
from haggis_core.haggle.dealing import Deal, Envelope, deal
from haggis_core.haggle.hands import Hand
from haggis_core.haggle.playtest import Report, Trading, check
from haggis_core.haggle.rulesets.fields import RuleSetError
from haggis_core.haggle.rulesets.library import ORIGINAL, SHIPPED, rule_set
from haggis_core.haggle.rulesets.remixing import remix
from haggis_core.haggle.rulesets.rule_card import Rule
from haggis_core.haggle.rulesets.rules import RuleSet
from haggis_core.haggle.scoring.analysis import Analysis, Cut, Finding, analyse, best_hand
from haggis_core.haggle.scoring.knowledge import Knowledge
from haggis_core.haggle.scoring.results import Line, Result, Score
from haggis_core.haggle.scoring.table import score

__all__ = [
    "ORIGINAL",
    "SHIPPED",
    "Analysis",
    "Colour",
    "Cut",
    "Deal",
    "Envelope",
    "Finding",
    "Hand",
    "Knowledge",
    "Line",
    "Report",
    "Result",
    "Rule",
    "RuleSet",
    "RuleSetError",
    "Score",
    "Trading",
    "analyse",
    "best_hand",
    "check",
    "deal",
    "remix",
    "rule_set",
    "score",
]
