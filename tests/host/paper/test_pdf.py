import io
import re
from collections import Counter

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from pypdf import PdfReader

from haggis_core import haggle
from haggis_core.errors import Refusal
from haggis_host.paper.fonts import FONTS_VARIABLE
from haggis_host.paper.kit import kit
from haggis_host.paper.slips import slips

NAMES = ["Équipe Żółta", "=1+1", "<b>{nb} **x**", "Север", "Δέλτα", "W" * 60, "שולחן", "मेज़", "北"]


@pytest.fixture(scope="module", autouse=True)
def no_system_fonts():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(FONTS_VARIABLE, "")
        yield


@pytest.fixture(scope="module")
def deal():
    return haggle.deal(NAMES, seed=4, spares=1)


@pytest.fixture(scope="module")
def printed(deal, no_system_fonts):
    return kit(deal, title="Period 3")


def parts(data):
    """The text of each part of the PDF, by its name in the outline."""
    reader = PdfReader(io.BytesIO(data))
    starts = [reader.get_destination_page_number(item) for item in reader.outline]
    return {
        item.title.split(":")[0]: " ".join(
            word for page in reader.pages[start:end] for word in page.extract_text().split()
        )
        for item, start, end in zip(reader.outline, starts, [*starts[1:], None], strict=True)
    }


def by_envelope(text):
    return re.split(r"Envelope \d+ ", text)[1:]


def test_each_envelope_gets_its_own_cards(deal, printed):
    found = parts(printed.data)
    rules, cards = by_envelope(found["Rule cards"]), by_envelope(found["Cards to trade"])
    for envelope, rule_text, card_text in zip(deal, rules, cards, strict=True):
        assert tuple(r.number for r in deal.rules.rules if r.text in rule_text) == envelope.rules
        assert envelope.cards == Counter(w for w in card_text.split() if w in deal.deck)


def test_the_host_has_every_secret_and_the_players_none(deal, printed):
    found = parts(printed.data)
    for secret in (*(rule.text for rule in deal.rules.rules), *deal.rules.notes, "seed 4"):
        assert secret in found["Host's sheet"]
        assert secret not in found["Players' handout"] + found["Envelope labels"]
    assert "Cards in all 20 20 20 20 20 20" in found["Packing list"]


def test_names_stay_text_and_the_host_hears_which_cannot_print(printed):
    labels = parts(printed.data)["Envelope labels"]
    assert all(name in labels for name in NAMES[:5])
    assert printed.unprintable == ("北",)
    assert "“北”" in printed.warning


@pytest.fixture
def gap_font(tmp_path):
    """A font with one letter."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0)), pen.lineTo((500, 900)), pen.lineTo((900, 0)), pen.closePath()
    font = FontBuilder(1000)
    font.setupGlyphOrder([".notdef", "north"])
    font.setupCharacterMap({ord("北"): "north"})
    font.setupGlyf(dict.fromkeys([".notdef", "north"], pen.glyph()))
    font.setupHorizontalMetrics({".notdef": (1000, 0), "north": (1000, 0)})
    font.setupHorizontalHeader(ascent=900, descent=-100)
    font.setupNameTable({"familyName": "Gap", "styleName": "Regular", "fullName": "Gap"})
    font.setupOS2(), font.setupPost(), font.save(tmp_path / "gap.ttf")
    (tmp_path / "broken.ttf").write_bytes(b"not a font")
    return tmp_path / "gap.ttf"


def test_a_given_font_fills_the_gap_and_a_wrong_file_is_refused(gap_font):
    deal = haggle.deal(["北", "South"])
    printed = kit(deal, cards=False, fonts=[gap_font])
    assert "北" in parts(printed.data)["Envelope labels"] and not printed.unprintable
    for name, cause in (("broken.ttf", "is not a font"), ("missing.ttf", "cannot be read")):
        with pytest.raises(Refusal, match=f"{name} {cause}"):
            kit(deal, fonts=[gap_font.with_name(name)])


def test_a_long_name_shrinks_before_it_breaks():
    name = "Hubert Wolfeschlegelsteinhausen"
    assert name in parts(kit(haggle.deal([name, "Bo"]), cards=False).data)["Envelope labels"]


def test_the_hosts_sheet_has_what_it_takes_to_deal_again():
    deal = haggle.deal(4, seed=9, rule_cards=5, spares=1, fair=True)
    sheet = parts(kit(deal, cards=False, fair=True, minutes=35).data)["Host's sheet"]
    assert "4 players · 1 spare envelope · 5 rule cards each · fair start on · seed 9" in sheet
    assert "35 minutes" in sheet


def test_a_font_on_the_computer_fills_the_gap(gap_font, tmp_path, monkeypatch):
    monkeypatch.setenv(FONTS_VARIABLE, str(tmp_path))
    printed = slips(haggle.score({"北": "4y 3b 2o 1w", "南": "5b", "=1+1": "7r"}))
    text = parts(printed.data)["Score slips"]
    assert printed.unprintable == ("南",)
    assert all(
        piece in text for piece in ("北", "102", "Place 1 of 3", "−10", "=1+1", "eliminated")
    )


def test_letter_paper_card_stock_and_another_rule_set():
    deal = haggle.deal(3, seed=1, rules=haggle.rule_set("harbour"), rule_cards=5)
    data = kit(deal, paper="letter", cards=False).data
    reader, found = PdfReader(io.BytesIO(data)), parts(data)
    assert {(page.mediabox.width, page.mediabox.height) for page in reader.pages} == {(612, 792)}
    assert "Cards to trade" not in found
    assert all(deal.rules.rule(n).title in found["Rule cards"] for n in deal[0].rules)
    with pytest.raises(ValueError, match="a4 or letter"):
        kit(deal, paper="a3")
