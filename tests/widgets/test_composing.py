"""Every screen is an ordinary ipywidget."""

from contextlib import closing

import pytest
from ipywidgets import HBox, IntSlider, Label, Tab, Text, ValueWidget, dlink, interactive, link
from traitlets import TraitError

import widgets
from haggis_core import NotationError, Refusal, haggis, learn
from tests.pages import act, find, press, text, visit
from widgets import CardRow, Course, HaggleLab, HandLab, PlayTable, TradeGame

ARGUMENTS = {"RuleCard": (11,), "Check": ("odds.rainbow",)}


@pytest.fixture(params=widgets.__all__)
def make(request):
    return lambda **keywords: closing(
        getattr(widgets, request.param)(*ARGUMENTS.get(request.param, ()), **keywords)
    )


def heard(screen, name):
    values = []
    screen.observe(lambda change: values.append(change.new), name)
    return values


def redraws(screen, monkeypatch):
    count, draw = [], screen._draw
    monkeypatch.setattr(screen, "_draw", lambda: count.append(draw()))
    return count


def test_a_screen_takes_keywords_and_goes_into_containers(make):
    with make(layout={"width": "30em"}, tooltip="Mine", panels=[]) as screen:
        assert isinstance(screen, ValueWidget) and screen.has_trait("value")
        assert screen.layout.width == "30em" and screen.panels == ()
        assert Tab([HBox([screen])]).children[0].children == (screen,)
        given = interactive(lambda it: it, it=screen)
        given.update()
        assert given.result == screen.value


def test_a_wrong_keyword_or_panel_is_named(make):
    with pytest.raises(TypeError, match="'colour'"):
        make(colour="red")
    with pytest.raises(Refusal, match="no panel “nothing”"):
        make(panels=["nothing"])


def test_a_trait_may_be_a_keyword():
    assert HandLab("7r 8r J", value="7r J").selected == haggis.Hand("7r J")
    assert HaggleLab(value="4y 3b 1o 2w").total == 124
    assert PlayTable(["person", "club"], order="suit").order == "suit"


@pytest.mark.parametrize(
    ("screen", "name"),
    [(HandLab, "verdict"), (HaggleLab, "total"), (HaggleLab, "analysis"), (Course, "progress")],
)
def test_a_result_is_a_read_only_trait(screen, name):
    with pytest.raises(TraitError, match="read-only"):
        setattr(screen(), name, None)


def test_results_are_told_once_for_each_change():
    lab = HandLab("7r 8r J")
    verdicts, values = heard(lab, "verdict"), heard(lab, "value")
    act(lab, "_toggle", card="7r")
    lab.order = "suit"
    lab.value = "7r 8r"
    assert [verdict.ok for verdict in verdicts] == [True, False]
    assert values == [haggis.Hand("7r"), haggis.Hand("7r 8r")]

    lab = HaggleLab("4y 2b 1o 2w")
    totals = heard(lab, "total")
    press(lab, "Add blue")
    lab.hand = "7y"
    assert totals == [124, None]


def test_progress_is_told_of_a_solution_and_of_what_the_browser_held():
    course = Course(learn.Play("Beat it.", hand="4r 9g", on="7r", id="mine.one"))
    progress = heard(course, "progress")
    visit(course, stored={"haggis.progress": learn.Progress().solving("sets.pair", 2).to_json()})
    act(course, "board.toggle", card="9g")
    press(course, "Play")
    assert [(it.stars("sets.pair"), it.stars("mine.one")) for it in progress] == [(2, 0), (2, 3)]


def test_an_observer_may_drive_the_screen():
    lab = HandLab("7r 8r J 2b")
    lab.observe(lambda change: len(lab.selected) == 3 and change.new.ok and lab.play(), "verdict")
    for card in ("7r", "8r", "J"):
        act(lab, "_toggle", card=card)
    assert lab.cards == haggis.Hand("2b") and len(find(lab, ".felt-hand [data-card]")) == 1


@pytest.mark.parametrize("field_first", [True, False])
@pytest.mark.parametrize(
    ("screen", "name", "first", "half", "whole"),
    [
        (HandLab, "cards", "7r 8r", "7r 8r 9", "7r 8r 9r"),
        (CardRow, "cards", "7r", "7r 7", "7r 7b"),
        (HaggleLab, "hand", "4y", "4y 3", "4y 3b"),
        (HaggleLab, "value", "4y", "4y 3x", "4y 3b"),
    ],
)
def test_a_text_field_links_both_ways(screen, name, first, half, whole, field_first):
    screen, field = screen(first), Text(first)
    ends = [(field, "value"), (screen, name)]
    joined = link(*(ends if field_first else reversed(ends)))
    field.value = half
    assert str(getattr(screen, name)) == first and find(screen, ".hg-unread")
    field.value = whole.upper()
    assert str(getattr(screen, name)) == whole and not find(screen, ".hg-unread")
    assert field.value == whole.upper()
    setattr(screen, name, first)
    assert field.value == first
    joined.unlink()
    setattr(screen, name, whole)
    assert field.value == first


def test_a_link_keeps_its_own_transform_and_objects_stay_objects():
    lab, label, row, slider = HandLab("7r 8r"), Label(), CardRow(), IntSlider(5)
    dlink((lab, "cards"), (label, "value"), lambda hand: f"{len(hand)} cards")
    dlink((lab, "cards"), (row, "cards"))
    lab.cards = "2b 3b 4b"
    assert (label.value, row.cards) == ("3 cards", haggis.Hand("2b 3b 4b"))
    link((slider, "value"), (lab, "players"))
    assert "players" in text(lab) and find(lab, ".hg-unread")
    slider.value = 3
    assert lab.players == 3 and not find(lab, ".hg-unread")


def test_interact_shows_why_half_typed_cards_cannot_be_read():
    made = interactive(lambda cards: HandLab(cards), cards="7r 8")
    made.update()
    assert "8" in find(made.result, ".hg-unread")[0].text


def test_a_program_is_still_refused():
    lab = HandLab("7r")
    link((Text("7r"), "value"), (lab, "cards"))
    with pytest.raises(NotationError):
        lab.cards = "7r 8"


@pytest.mark.parametrize(
    ("screen", "call"),
    [
        (lambda: HandLab("7r 8r J", selected="7r"), lambda lab: lab.play()),
        (lambda: HandLab("7r 8r J", selected="7r"), lambda lab: lab.deal(3)),
        (lambda: HandLab("7r 8r J", selected="7r"), lambda lab: setattr(lab, "table", "7r")),
        (lambda: HaggleLab("4y", ["5b"]), lambda lab: setattr(lab, "rules", "harbour")),
        (lambda: PlayTable(["person", "club"], seed=1), lambda table: table.play("2r 2b")),
        (lambda: PlayTable(["person", "club"], seed=1), lambda table: table.hint()),
        (lambda: PlayTable(["club", "club"], seed=1), lambda table: table.step()),
        (lambda: TradeGame(seed=1), lambda game: game.begin()),
    ],
)
def test_one_call_redraws_once(screen, call, monkeypatch):
    screen = screen()
    before, count = text(screen), redraws(screen, monkeypatch)
    call(screen)
    assert len(count) == 1 and text(screen) != before


@pytest.mark.parametrize(
    ("screen", "marks"),
    [
        (
            lambda: HandLab("7r J Q", selected="7r J Q"),
            {"readings": "4 readings", "plays": "Plays in", "entry": "Pick", "bombs": "ladder"},
        ),
        (
            lambda: HaggleLab("4y 3b", ["5b"]),
            {"next": " pts", "tools": "Best hand", "cards": "Ruling", "chart": "From values"}
            | {"rivals": "Rival 1", "rules": "Remix"},
        ),
        (
            lambda: PlayTable(["club", "person"], seed=1),
            {"coach": "My odds", "score": "First to", "moves": "Latest", "help": "How to play"},
        ),
    ],
)
def test_each_panel_can_be_hidden_alone(screen, marks):
    screen = screen()
    if isinstance(screen, PlayTable):
        screen.step()
    assert set(screen.panels) == set(marks)
    for hidden in marks:
        screen.panels = marks.keys() - {hidden}
        assert {name for name, mark in marks.items() if mark not in text(screen)} == {hidden}
