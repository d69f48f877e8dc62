import re
from pathlib import Path

import pytest

from haggis_core.clauses import GAMES, clause, clauses, credit
from tests.pages import act, notice, text, visit
from widgets import App, Rules


@pytest.mark.parametrize(("game", "designer"), [("haggis", "Sean Ross"), ("haggle", "Sid Sackson")])
def test_every_clause_is_shown_with_its_examples_as_cards(game, designer):
    rules = Rules(game)
    assert [each.number for each in clauses(game)] == list(range(1, len(clauses(game)) + 1))
    assert all(f'data-key="{each.id}"' in rules._html for each in clauses(game))
    assert "hg-card" in rules._html
    assert not re.search(r"[`*]|seq:|set:\d", text(rules))
    assert designer in credit(game)
    assert "unofficial" in credit(game)


def test_every_clause_that_the_source_names_exists():
    root = Path(__file__).parents[2]
    files = [p for top in ("haggis_core", "widgets") for p in (root / top).rglob("*.py")]
    sections = "|".join({".".join(c.id.split(".")[:2]) for game in GAMES for c in clauses(game)})
    named = {
        found
        for path in files
        for found in re.findall(rf'"((?:{sections})\.[\w.]+)"', path.read_text(encoding="utf-8"))
    }
    assert len(named) > 20
    assert {clause(each).id for each in named} == named


def test_search_covers_both_games_and_says_when_nothing_matches():
    rules = Rules()
    act(rules, "look_for", value="PYRAMIDS")
    assert rules.found[0].id == "haggle.card.11"
    act(rules, "look_for", value="trumpet")
    assert "No rule mentions “trumpet”" in text(rules)


def test_an_address_opens_a_clause_or_says_why_not():
    rules = Rules(routed=True)
    visit(rules, "#rules?clause=haggle.card.9")
    assert (rules.game, rules._address) == ("haggle", "#rules?clause=haggle.card.9")
    visit(rules, "#rules?clause=nonsense")
    assert "no clause called “nonsense”" in notice(rules)


def test_an_unknown_address_leads_home_with_a_reason():
    app = App()
    visit(app, "#chess")
    assert "no screen called “chess”" in notice(app)
    assert "Start learning" in text(app)
