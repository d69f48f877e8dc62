import re
from pathlib import Path

import pytest

from haggis_core.clauses import GAMES, clause, clauses, credit
from tests.pages import (
    act,
    address,
    drawn,
    find,
    notice,
    text,
    use,
    visit,
    words,
)
from widgets import App, Rules

MARKUP = re.compile(r"[`*<>_#]|&\w+;|\]\(|Example:")
LIST_ITEM = re.compile(r"^ *(?:-|\d+\.) ", re.MULTILINE)


def opened_over_a_screen(clause_id):
    screen = Rules(search="trumpet")
    screen.notify("See the rule.", clause_id)
    screen.refresh()
    act(screen, "_show_clause", clause_id=clause_id)
    return screen


@pytest.mark.parametrize(("game", "designer"), [("haggis", "Sean Ross"), ("haggle", "Sid Sackson")])
def test_every_clause_is_shown_with_its_examples_as_cards(game, designer):
    rules = Rules(game)
    assert [each.number for each in clauses(game)] == list(range(1, len(clauses(game)) + 1))
    assert all(f'data-key="{each.id}"' in drawn(rules) for each in clauses(game))
    assert "hg-card" in drawn(rules)
    assert not re.search(r"[`*]|seq:|set:\d", text(rules))
    assert designer in credit(game)
    assert "unofficial" in credit(game)


@pytest.mark.parametrize("game", GAMES)
def test_no_clause_shows_markup_as_text_in_the_rules_or_the_pop_up(game):
    rules = Rules(game)
    for each in clauses(game):
        (listed,) = find(rules, f'article[data-key="{each.id}"]')
        (pop_up,) = find(opened_over_a_screen(each.id), "dialog")
        for shown in (listed, pop_up):
            assert not MARKUP.search(words(shown)), each.id
            assert len(shown.select("strong")) == each.text.count("**") // 2, each.id
            assert len(shown.select("li")) == len(LIST_ITEM.findall(each.text)), each.id
            assert len(shown.select(".hg-example")) == each.text.count("Example:"), each.id


def test_every_clause_that_the_source_names_exists():
    root = Path(__file__).parents[3]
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
    use(rules, find(rules, '[type="search"]')[0], value="PYRAMIDS")
    assert rules.found[0].id == "haggle.card.11"
    use(rules, find(rules, '[type="search"]')[0], value="trumpet")
    assert "No rule mentions “trumpet”" in text(rules)


def test_an_address_opens_a_clause_or_says_why_not():
    rules = Rules(routed=True)
    visit(rules, "#rules?clause=haggle.card.9")
    assert (rules.game, address(rules)) == ("haggle", "#rules?clause=haggle.card.9")
    visit(rules, "#rules?clause=nonsense")
    assert "no clause called “nonsense”" in notice(rules)


def test_an_unknown_address_leads_home_with_a_reason():
    app = App()
    visit(app, "#chess")
    assert "no screen called “chess”" in notice(app)
    assert "Start learning" in text(app)
