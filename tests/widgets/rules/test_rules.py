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
    press,
    text,
    use,
    visit,
    words,
)
from tests.random_user.browser import Tab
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


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("betting", "haggis.bet."),
        ("scoring", "haggis.score.round"),
        ("bombing", "haggis.bomb."),
        ("stair", "haggis.sequence.sets"),
        ("what beats a bomb", "haggis.bomb.beats"),
        ("3-5-7-9", "haggis.bomb."),
        ("Can I pass?", "haggis.trick.pass"),
        ("who leads", "haggis.trick.lead"),
        ("Who goes first?", "haggis.game.dealer"),
        ("who starts", "haggis.game.dealer"),
        ("how do I win", "haggis.game.end"),
        ("how many cards do I get", "haggis.deal"),
        ("how many players", "haggis.goal"),
        ("can a wild be a 2", "haggis.wild.stand"),
        ("4 players", "haggis.edition"),
        ("which edition", "haggis.edition"),
        ("purple", "haggis.edition"),
        ("full house", "haggis.set"),
        ("aces", "haggis.cards.ranks"),
        ("do I draw", "haggis.deal"),
        ("jokers", "haggis.wild."),
        ("straight", "haggis.sequence."),
        ("tourna", "haggis.bomb.tournament"),
        ("five colors", "haggle."),
        ("ｂｏｍｂ", "haggis.bomb."),
    ],
)
def test_a_search_puts_the_rule_first(query, first):
    rules = Rules(search=query)
    assert rules.found[0].id.startswith(first)
    assert find(rules, "article")[0]["data-key"] == rules.found[0].id


def test_every_clause_is_found_by_its_title():
    for game in GAMES:
        rules = Rules(game)
        for each in clauses(game):
            rules.search = each.title
            assert each in rules.found[:5], each.title


@pytest.mark.parametrize("query", ["?", "-", "_", "🂡"])
def test_a_search_without_a_word_finds_nothing(query):
    rules = Rules(search=query)
    assert rules.found == []
    assert "No rule mentions" in text(rules)


def test_a_search_says_when_only_some_words_match():
    rules = Rules(search="rainbow trumpet")
    assert [each.id for each in rules.found] == ["haggis.bomb.order"]
    assert "No rule has all of those words" in text(rules)


@pytest.mark.parametrize("query", ["blue", "doubles"])
def test_haggles_secrets_are_folded_away_from_a_haggis_search(query):
    secret = 'article[data-key^="haggle.card"]'
    rules = Rules(search=query)
    assert find(rules, f"details {secret}") == find(rules, secret) != []
    assert not find(Rules("haggle", query), "details")


@pytest.mark.parametrize("query", ["bomb", "haggis"])
def test_a_search_outlasts_a_visit_to_a_rule_or_the_aid(query):
    tab = Tab(App, "#rules")
    tab.send(tab.screen, "_look_for", {"value": query})
    link = find(tab.screen, "article h3 a")[0]
    assert not link.has_attr("data-on")
    tab.go(link["href"])
    tab.back()
    press(tab.screen, "Player aid")
    press(tab.screen, "Full rules")
    assert tab.screen.search == query


def test_the_rules_and_the_aid_name_the_edition():
    rules = Rules()
    assert "first edition (2010)" in text(rules)
    rules.aid = True
    assert "first edition (2010)" in text(rules)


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
