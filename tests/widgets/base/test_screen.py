import pytest
import traitlets
from jinja2 import ChoiceLoader, DictLoader

from haggis_core import IllegalMove
from tests.pages import act, address, drawn, live_widgets, notice, outbox, text, visit
from widgets import Chart
from widgets.base import Screen, action
from widgets.base.priority import at_low_priority
from widgets.base.templates import ENVIRONMENT


class Dial:
    value = 0

    @action
    def turn(self, to: str):
        self.value = int(to)

    def reset(self):
        self.value = 0


class Tally(Screen):
    template = "tally.html"
    route = "tally"
    storage_keys = ("tally",)
    total = traitlets.Int()

    def __init__(self, routed=False):
        super().__init__(routed=routed)
        self.dial = self.add_part("dial", Dial())
        self.heard = []
        self.name = ""
        self.refresh()

    def context(self):
        return {"total": self.total, "name": self.name}

    def address(self):
        return {"total": str(self.total)}

    def on_address(self, route, params):
        self.total = int(params.get("total", self.total))

    def on_stored(self, key, value, blocked):
        self.heard.append((value, blocked))

    @action
    def add(self, step: int, name: str = ""):
        if step < 0:
            raise IllegalMove("Only upwards.", "haggis.goal")
        self.total += 12 // step
        self.name = name
        self.store("tally", str(self.total))

    @action
    def take(self, data: bytes):
        self.name = data.decode()

    def secret(self):
        self.total = 99


@pytest.fixture(autouse=True)
def tally_template(monkeypatch):
    own = DictLoader({"tally.html": "Total {{ total }} {{ name }}"})
    monkeypatch.setattr(ENVIRONMENT, "loader", ChoiceLoader([own, ENVIRONMENT.loader]))


def test_an_action_and_a_trait_both_redraw():
    tally = Tally()
    act(tally, "add", step="4")
    assert text(tally) == "Total 3"
    tally.total = 8
    assert text(tally) == "Total 8"


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("secret", {}),
        ("close", {}),
        ("__init__", {}),
        (7, {}),
        ("dial.reset", {}),
        ("turn", {"to": "1"}),
        ("dial.add", {"step": 1}),
        ("other.add", {"step": 1}),
        ("add", {}),
        ("add", {"step": True}),
        ("add", {"step": [1]}),
        ("add", {"step": "1e9"}),
        ("add", {"step": 1, "other": 1}),
        ("add", {"step": 1, "self": 1}),
        ("add", {"step": 1, "name": 5}),
    ],
)
def test_a_page_can_call_only_actions_with_the_right_arguments(name, arguments):
    tally = Tally()
    act(tally, name, **arguments)
    assert (tally.total, bool(notice(tally))) == (0, True)
    assert tally.comm is not None


def test_a_repeated_or_overtaken_message_does_nothing():
    tally = Tally()
    for number in (5, 5, 4):
        message = {"view": "v", "n": number, "action": "add", "args": {"step": 12}}
        tally._handle_custom_msg(message, [])
    assert tally.total == 1


def test_a_page_cannot_write_traits():
    tally = Tally()
    tally.set_state({"_html": "mine", "total": 5})
    assert text(tally) == "Total 0"


def test_text_stays_text():
    assert "&lt;b&gt;" in act(Tally(), "add", step=1, name="<b>")


def test_a_refusal_links_its_clause_and_only_linked_clauses_open():
    tally = Tally()
    assert "<dialog" not in act(tally, "_show_clause", clause_id="haggis.goal")
    act(tally, "add", step=-1)
    assert notice(tally) == "Only upwards."
    assert "<dialog" in act(tally, "_show_clause", clause_id="haggis.goal")
    assert "<dialog" not in act(tally, "_show_clause", clause_id="haggle.card.14")


def test_a_fault_is_logged_and_not_shown(caplog):
    tally = Tally()
    act(tally, "add", step=0)
    assert "Something went wrong" in text(tally)
    assert "ZeroDivisionError" in caplog.text
    assert "ZeroDivisionError" not in drawn(tally)
    caplog.clear()


def test_a_part_has_its_own_actions_and_its_value_error_is_a_bug(caplog):
    tally = Tally()
    act(tally, "dial.turn", to="7")
    assert (tally.dial.value, notice(tally)) == (7, "")
    act(tally, "dial.turn", to="seven")
    assert notice(tally).startswith("Something went wrong")
    assert "invalid literal" in caplog.text
    caplog.clear()


def test_a_file_may_come_in_pieces_and_a_broken_upload_leaves_none_behind():
    tally = Tally()
    for start, piece in [(0, b"lost"), (0, b"ab"), (2, b"cd"), (99, b"stray")]:
        tally._handle_custom_msg({"piece": start}, [memoryview(piece)])
    act(tally, "take", data=b"e")
    assert tally.name == "abcde"
    act(tally, "take", data=b"f")
    assert tally.name == "f"


def test_a_notice_does_not_follow_the_person_to_another_address():
    tally = Tally(routed=True)
    act(tally, "add", step=-1)
    for number, (link, left) in enumerate([(None, "Only upwards."), ("#tally", "")], 1):
        heard = {"stored": {}, "blocked": False, "address": link}
        message = {"view": "page", "n": number, "action": "_opened", "args": heard}
        tally._handle_custom_msg(message | {"unprompted": True}, [])
        assert notice(tally) == left


def test_only_a_routed_screen_follows_its_own_address():
    routed, plain = Tally(routed=True), Tally()
    for screen in (routed, plain):
        visit(screen, "#tally?total=7")
        visit(screen, "#other?total=9")
    assert (routed.total, address(routed), plain.total) == (7, "#tally?total=7", 0)


def test_storage_is_written_only_over_a_known_value():
    tally = Tally()
    sent = outbox(tally)
    act(tally, "add", step=12)
    assert not sent
    visit(tally, stored={"tally": "old"})
    act(tally, "add", step=12)
    assert [(each["expected"], each["value"]) for each, _ in sent] == [("old", "2")]
    visit(tally, blocked=True)
    act(tally, "add", step=12)
    assert (len(sent), tally.heard) == (1, [("old", False), (None, True)])


def test_closing_frees_every_widget():
    live = live_widgets()
    before = set(live)
    Tally().close()
    assert set(live) == before


def test_a_chart_takes_a_plotly_figure():
    import plotly.graph_objects as go

    chart = Chart(go.Figure(go.Bar(x=["a"], y=[41]), {"title": {"text": "Odds"}}))
    assert 'aria-label="Odds"' in drawn(chart)
    assert "[41]" in drawn(chart)


def test_low_priority_work_returns_and_raises():
    assert at_low_priority(lambda: 6 * 7) == 42
    with pytest.raises(ZeroDivisionError):
        at_low_priority(lambda: 1 // 0)
