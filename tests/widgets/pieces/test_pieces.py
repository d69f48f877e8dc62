import pytest

from haggis_core import IllegalMove, Refusal, haggis, haggle
from tests.pages import act, find, text, use, words
from widgets import CardRow, Ledger, RuleCard


def lifted(row):
    return [card["data-card"] for card in find(row, '[aria-pressed="true"]')]


def test_a_row_lifts_what_is_pressed_and_drops_what_has_gone():
    row = CardRow("7r 8r J")
    for card in find(row, "[data-card]")[1:]:
        use(row, card)
    assert lifted(row) == ["8r", "J"] and row.value == haggis.Hand("8r J")
    row.cards = "8r 9r"
    assert lifted(row) == ["8r"]
    with pytest.raises(IllegalMove, match="the J"):
        row.value = "J"


def test_a_row_can_hold_the_deck_or_be_only_to_look_at():
    assert len(find(CardRow(haggis.Hand.deck(3), order="grid"), "[data-card]")) == 45
    row = CardRow("7r", disabled=True)
    act(row, "_toggle", card="7r")
    assert not row.value and not find(row, "button")


def test_a_rule_card_shows_one_rule_and_follows_the_hand():
    card = RuleCard(11)
    assert haggle.ORIGINAL.rule(11).text in text(card) and not find(card, ".gl-why, button")
    card.hand = "4y 3b 1o 2w"
    (shown,) = find(card, "[data-rule]")
    assert (shown["data-rule"], shown["data-points"]) == ("11", "62")
    with pytest.raises(Refusal, match="16"):
        card.number = 16
    card.number, card.rules = 15, "easy"
    assert card.finding.rule == haggle.rule_set("easy").all_rules[-1]


def test_a_ledger_adds_up_against_its_rivals():
    ledger = Ledger("4y 3b 2o 1w", rivals=["5b"])
    *lines, total = (words(cell).replace("−", "-") for cell in find(ledger, "td.hg-number"))
    assert sum(map(int, lines)) == int(total) == ledger.total == 102
    ledger.hand = "7y"
    assert find(ledger, '[data-total="eliminated"]') and ledger.score.eliminated
