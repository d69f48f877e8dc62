"""The tabs "New game" and "Envelopes": previews, questions, and what must not be lost."""

from contextlib import closing

import pytest

from haggis_core import haggle
from haggis_core.haggle.sheets import SheetError
from haggis_host.live_haggle import LiveHaggle
from tests.pages import act, find, notice, press, text, use, words
from widgets import HostDesk

NAMES = ["Io Lake", "Jo Hill", "Al Park"]


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.setenv("HAGGIS_PLAYERS_URL", "http://classroom.invalid/")
    with closing(HostDesk(tmp_path)) as desk:
        desk.new_game(NAMES, seed=1, spares=1)
        press(desk, "Envelopes")
        yield desk


def hands(desk):
    return {name: str(score.hand) for name, score in desk.result.items()}


def choose(desk, label, value):
    """Change the dialog's menu or switch that has this label."""
    for field in find(desk, "dialog :is(select, input)"):
        if (field.get("aria-label") or words(field.parent)).startswith(label):
            return use(desk, field, value=value)
    raise AssertionError(f"No field {label!r}")


def submit(desk, where="paper", **typed):
    """Send the New game form as it is drawn, but for what is typed."""
    press(desk, "New game")
    (form,) = find(desk, "form")
    drawn = {
        field["name"]: field.has_attr("checked")
        if field.get("type") == "checkbox"
        else field.get("value", field.text)
        for field in form.select("input[name], textarea")
    }
    use(desk, form, where=where, **drawn | typed)


@pytest.mark.parametrize("sheet", ["1: 3r 1y", "Envelope,Red,Yellow\n1,3,1", "Envelope 1: 3r 1y"])
def test_a_number_is_an_envelope_however_it_comes_in(desk, sheet):
    act(desk, "entry.paste", text=sheet)
    assert "1 is Io Lake" in text(desk) and not desk.result
    press(desk, "Save these")
    assert hands(desk) == {"Io Lake": "3r 1y"}
    desk.enter(sheet.replace("3", "4"))
    assert hands(desk) == {"Io Lake": "4r 1y"}


def test_names_that_are_not_the_games_are_asked_about(desk):
    act(desk, "entry.paste", text="Lake, Io: 1r\nJoe: 2r\nNew: 3r\nGuest: 4r")
    act(desk, "sheet.save")
    assert "whose envelope “Joe” is" in notice(desk) and not desk.result
    choose(desk, "Whose envelope is Joe", "is:Io Lake")
    choose(desk, "Whose envelope is New", "add")
    press(desk, "Leave it out")
    assert "both stand for “Io Lake”" in text(desk)
    choose(desk, "Whose envelope is Joe", "is:Jo Hill")
    press(desk, "Save these")
    assert hands(desk) == {"Io Lake": "1r", "Jo Hill": "2r", "New": "3r"}


def test_a_refused_sheet_can_be_corrected_in_its_preview(desk):
    sheet = b"x,z,Red,Blue,Pink\n4c,Io Lake,1,2,0\n4d,Jo Hill,?,0,0\n4e,Al Park,,,\n"
    act(desk, "entry.upload", name="a.csv", data=sheet)
    assert "could hold the names" in text(desk)
    choose(desk, "Names", "B")
    press(desk, "Ignore other columns")
    assert "Row 3, column C (red)" in text(desk)
    for _ in range(2):
        choose(desk, "Use row 3", False)
    choose(desk, "Use row 4", True)
    press(desk, "Save these")
    assert hands(desk) == {"Io Lake": "1r 2b", "Al Park": ""}


def test_python_says_what_to_do_with_other_names(desk):
    sheet = "Joe: 2r\nNew: 3r\nGuest: 4r\nSlip: ?"
    with pytest.raises(SheetError, match="Not in this game: “New”"):
        desk.enter(sheet, matches={"Joe": 2, "Guest": None}, drop_rows=[4], add_players=False)
    with pytest.raises(SheetError, match="no envelope “9”"):
        desk.enter(sheet, matches={"Joe": 9}, drop_rows=[4])
    desk.enter(sheet, matches={"Joe": 2, "Guest": None}, drop_rows=[4])
    assert hands(desk) == {"Jo Hill": "2r", "New": "3r"}


def test_a_refused_edit_keeps_the_typing(desk):
    desk.enter("1: 1r")
    press(desk, "Edit Io Lake")
    use(desk, find(desk, "dialog form")[0], name="Io L", cards="3r 4g")
    assert [field["value"] for field in find(desk, "dialog input")] == ["Io L", "3r 4g"]
    assert "not a colour" in words(find(desk, "dialog [role=alert]")[0])


@pytest.mark.parametrize(("players", "missing"), [(NAMES, "Al Park"), (3, "Player 3")])
@pytest.mark.parametrize("spares", [0, 2])
def test_a_latecomer_does_not_hide_a_missing_envelope(desk, players, missing, spares):
    desk.new_game(players, spares=spares)
    desk.enter("1: 1r\n2: 1y\nLate: 1b")
    assert "3 of 4 envelopes" in text(desk) and f"missing: {missing}." in text(desk)


def test_a_class_list_is_shown_and_corrected_before_it_is_used(desk, games):
    press(desk, "New game")
    data = b"Name;Vorname\nLake;Io\nHill;Jo\nStudent;Test\nPark;Al"
    act(desk, "new.upload_names", name="a.csv", data=data)
    assert "test student" in text(desk)
    choose(desk, "Use row 4", True)
    choose(desk, "Use row 5", False)
    press(desk, "Use these names")
    submit(desk, spares="0")
    assert list(games.current().dealt) == ["Io Lake", "Jo Hill", "Test Student"]
    submit(desk, players="5", spares="0")
    assert list(games.current().dealt) == [f"Player {n}" for n in range(1, 6)]


def test_a_table_pasted_as_the_names_is_shown_first(desk, games):
    submit(desk, names="Io Lake\t4c\nJo Hill\t4c")
    assert "Check the class list" in text(desk) and len(games.past()) == 1


@pytest.mark.parametrize(("answer", "count"), [("Use the names", 2), ("Use 5 players", 5)])
def test_names_and_another_headcount_raise_a_question(desk, games, answer, count):
    submit(desk, names="A\nB", players="5")
    press(desk, answer)
    assert len(games.current().deal.players) == count


def test_phones_get_the_forms_options(desk, games):
    submit(desk, "phones", names="A\nB", rule_cards="4", fair=False)
    game = games.current()
    assert (game.live, game.expected, game.rule_cards, game.fair) == (True, ("A", "B"), 4, False)


@pytest.mark.parametrize("where", ["paper", "phones"])
@pytest.mark.parametrize("busy", ["lobby", "clock", "entries"])
def test_an_unfinished_game_is_not_replaced_unasked(desk, games, store, where, busy):
    if busy == "lobby":
        submit(desk, "phones")
        LiveHaggle(store, games.current_id()).join("Io", "token")
    elif busy == "clock":
        games.start_timer(games.current_id())
    else:
        desk.enter("1: 1r")
    before = games.current_id()
    submit(desk, where, title="Next")
    press(desk, "Keep this game")
    act(desk, "new.confirm")
    assert games.current_id() == before
    submit(desk, where, title="Next")
    press(desk, "Start the new game")
    assert games.current().title == "Next"


def test_each_fresh_remix_is_another(desk, games):
    act(desk, "new.choose_rules", value="remix")
    submit(desk)
    first = games.current().rules
    submit(desk)
    assert games.current().rules != first


def test_the_form_outlives_a_look_at_another_tab(desk):
    press(desk, "New game")
    use(desk, find(desk, "textarea")[0], value="A\nB")
    press(desk, "Past games")
    press(desk, "New game")
    assert find(desk, "textarea")[0].text == "A\nB"


@pytest.mark.parametrize("sent", ["30", "3"])
def test_the_headcount_follows_a_typed_list(desk, games, sent):
    press(desk, "New game")
    use(desk, find(desk, "textarea")[0], value="A\nB\n\nC")
    assert find(desk, "[name=players]")[0]["value"] == "3"
    submit(desk, players=sent, spares="0")
    assert list(games.current().dealt) == ["A", "B", "C"]


def test_the_form_outlives_a_reload_until_its_game_starts(desk, games, tmp_path):
    own = haggle.ORIGINAL.without(8)
    act(desk, "new.remember", field="title", value="Period 3")
    act(desk, "new.upload_rules", name="x.toml", data=own.to_toml().encode())
    act(desk, "new.upload_names", name="a.txt", data=b"Io Lake\nJo Hill")
    act(desk, "new.use_names")
    with closing(HostDesk(tmp_path)) as reloaded:
        submit(reloaded, spares="0")
    game = games.current()
    assert (game.title, list(game.dealt), game.rules) == ("Period 3", NAMES[:2], own)
    assert games.draft() == ""


@pytest.mark.parametrize("draft", ["{", "[]", '{"fields": 3}'])
def test_a_damaged_form_is_an_empty_one(games, tmp_path, draft):
    games.set_draft(draft)
    with closing(HostDesk(tmp_path)) as desk:
        submit(desk)
    assert len(games.current().deal.players) == 30


def test_a_refused_line_outlives_a_reload_until_it_is_mended(desk, tmp_path):
    act(desk, "entry.type_line", line="Jo Hill: 2r 4q")
    with closing(HostDesk(tmp_path)) as reloaded:
        press(reloaded, "Envelopes")
        assert "2r 4q" in words(find(reloaded, ".desk-refused")[0])
        act(reloaded, "entry.type_line", line="Jo Hill: 2r 4b")
        assert not find(reloaded, ".desk-refused")


def test_a_pasted_slip_of_the_pen_is_offered_its_envelope(desk):
    act(desk, "entry.paste", text="Jo Hilll: 2r\nIo Lake: 1b")
    assert [words(it) for it in find(desk, "dialog option[selected]")] == ["is Jo Hill"]


@pytest.mark.parametrize(
    ("refused", "mend"),
    [
        ("2 3r 3o", "2: 3r 3o"),
        ("Jo Hill 3r 3q", "2: 3r 3o"),
        ("jo: 3q", "2: 3r 3o"),
        ("Jo Hil: 2r", "Jo Hill: 5b"),
        ("Jo Hilll: 1r2b", "Jo Hill: 1r 2b"),
        ("14: 2r", "1: 2r"),
    ],
)
@pytest.mark.parametrize("way", ["typed", "sheet"])
def test_a_refused_line_goes_when_mended_in_any_way_and_returns_on_undo(desk, refused, mend, way):
    act(desk, "entry.type_line", line=refused)
    act(desk, "entry.type_line", line="3: 5w")
    assert find(desk, ".desk-refused")
    desk.enter(mend) if way == "sheet" else act(desk, "entry.type_line", line=mend)
    assert not find(desk, ".desk-refused")
    press(desk, "Undo")
    assert find(desk, ".desk-refused")


@pytest.mark.parametrize("slip", ["2: 1q", "Jo Hlil: 1r"])
def test_a_refused_correction_goes_when_the_old_hand_is_confirmed(desk, slip):
    for line in ("2: 1r", slip):
        act(desk, "entry.type_line", line=line)
    assert find(desk, ".desk-refused")
    act(desk, "entry.type_line", line="2: 1r")
    assert not find(desk, ".desk-refused")


@pytest.mark.parametrize("line", ["Liam O’Brien: 3r", "liam o'brien 3r", "Liam O’Brien 3 red"])
def test_a_phone_may_type_another_apostrophe_and_no_colon(desk, line):
    desk.new_game(["Liam O'Brien", "Jo Hill"], seed=1)
    press(desk, "Envelopes")
    for _ in range(2):
        act(desk, "entry.type_line", line=line)
        assert hands(desk) == {"Liam O'Brien": "3r"} and not notice(desk)


def test_a_rename_that_draws_another_cut_is_asked_about_first(desk):
    cards = "2r 5y 5b 3o 1w"
    desk.new_game(["Chloe Kim", "Jo"], seed=407702)
    desk.enter(f"Chloe Kim: {cards}\nJo: 1r")
    act(desk, "entry.edit", name="Chloe Kim")
    act(desk, "entry.save_edit", old="Chloe Kim", name="Chloe K", cards=cards)
    before = desk.result["Chloe Kim"].total
    warning = words(find(desk, "dialog [role=alert]")[0])
    act(desk, "entry.save_edit", old="Chloe Kim", name="Chloe K", cards=cards)
    assert f"from {before} to {desk.result['Chloe K'].total}" in warning
