import random
import re

import pytest

from haggis_core import NotationError, Refusal, haggis

TEXT = """\
Haggis record, version 1
players: 2
target: 250
seed: 1
bombs: casual
dealer: 1
seat 0: person, Zoë #1: North, east
seat 1: club, Fox bot

round 1
hand 0: 7r 8r J
hand 1: 9g K
haggis: 3b
0: bet 15
0: 7r 8r J = seq:1x3:9
score: 35 0

end
"""


def random_game(seed):
    chance = random.Random(seed)
    players = chance.choice([2, 3])
    game = haggis.Game(players, 120, seed, chance.random() < 0.5, chance.randrange(players))
    for _ in range(chance.randrange(150)):
        seat = chance.randrange(players)
        if game.round.is_over:
            game = game if game.is_over else game.next_round()
        elif game.round.can_bet(seat) and chance.random() < 0.2:
            game = game.bet(seat, chance.choice([15, 30]))
        else:
            game = game.play(chance.choice(game.round.legal_moves()))
    return game


@pytest.mark.parametrize("seed", range(20))
def test_any_game_survives_its_record(seed):
    record = haggis.Record(random_game(seed))
    assert haggis.Record.parse(str(record)) == record
    assert haggis.Record.parse(record.text(sealed=True)) == record


def test_a_record_is_written_as_it_was_read(tmp_path):
    record = haggis.Record.parse(TEXT)
    assert str(record) == TEXT
    record.save(tmp_path / "game.txt")
    assert haggis.Record.load(tmp_path / "game.txt") == record


@pytest.mark.parametrize(
    "variant",
    [
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("cp1252"),
        "# sent by a student\n\n" + TEXT.replace("\n", "  \n\t"),
        TEXT.replace("round 1", "ROUND  1").replace("0: bet 15", "0 : Bet15"),
        TEXT.replace("0: 7r 8r J = seq:1x3:9", "０：7r 8r J = seq:1x3:9"),
        TEXT.replace("0: 7r 8r J = seq:1x3:9\nscore: 35 0", "0: red 7, red 8, J"),
    ],
)
def test_how_it_was_saved_or_typed_makes_no_difference(variant):
    assert haggis.Record.parse(variant) == haggis.Record.parse(TEXT)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("Haggis record", "Shopping list", 1, "not a Haggis record"),
        ("version 1", "version 2", 1, "version 2"),
        ("players: 2", "players: 4", 2, "2 or 3 players"),
        ("target: 250", "target: 1000000000", 3, "10,000"),
        ("seed: 1", "seed: one", 4, "not a whole number"),
        ("casual", "house", 5, "casual or tournament"),
        ("dealer: 1", "dealer: 2", 6, "no seat 2"),
        ("club,", "oracle,", 8, "oracle"),
        ("seat 1", "\x1b[32mseat 1", 8, "invisible character"),
        ("Fox bot", "x" * 99, 8, "1 to 24"),
        ("round 1", "round 2", 10, "round 1"),
        ("hand 0: 7r", "hand 0: 17r", 11, "not a card"),
        ("9g K", "7r K", 12, "two places"),
        ("hand 1: 9g K\n", "", 12, "hand 1"),
        ("haggis: 3b", "haggis: 9g", 13, "two places"),
        ("bet 15", "bet 20", 14, "15 or 30"),
        ("0: bet 15", "1: 9g", 14, "seat 0's turn"),
        ("0: bet 15", "hello", 14, "Expected a move"),
        ("0: 7r 8r J = seq:1x3:9", "0: 7r 8r", 15, "at least three"),
        ("0: 7r 8r J = seq:1x3:9", "0: 7r", 16, "do not finish"),
        ("35 0", "36 0", 16, "score 35 0"),
        ("\nend\n", "", 16, "cut short"),
        ("end\n", "end\nround 2", 19, "more after"),
    ],
)
def test_a_fault_names_its_line_and_cause(old, new, line, cause):
    with pytest.raises(NotationError, match=f"^Line {line}: .*{re.escape(cause)}"):
        haggis.Record.parse(TEXT.replace(old, new))


def test_a_record_cut_anywhere_is_refused():
    for length in range(len(TEXT.rstrip())):
        cause = "cut short" if length >= TEXT.index("\n") else "not a Haggis record"
        with pytest.raises(NotationError, match=rf"^Line \d+: [^:]*{cause}"):
            haggis.Record.parse(TEXT[:length])


@pytest.mark.parametrize(
    ("pattern", "flaws"),
    [
        (r"(?<=hand 1: )\w+ ", "hand 1 has 16 cards, not 17; it lacks the "),
        (r" K(?=\nhand 1)", "hand 0 has 16 cards, not 17."),
        (r"(?<=haggis:).*", "the Haggis has 0 cards, not 8; it lacks the "),
    ],
)
def test_a_deal_that_has_lost_cards_opens_with_a_note(pattern, flaws):
    (note,) = haggis.Record.parse(re.sub(pattern, "", str(haggis.Record(haggis.Game())))).notes
    assert note.startswith(f"Round 1 is not a full deal, so the record may be damaged: {flaws}")


def test_whole_deals_and_set_positions_have_no_note():
    assert haggis.Record.parse(TEXT).notes == ()
    assert not any(haggis.Record(random_game(seed)).notes for seed in range(6))


def test_a_lost_card_that_is_played_later_is_traced_to_the_deal():
    text = str(haggis.Record(haggis.Game().play("K"))).replace(" K\nhand 1", "\nhand 1")
    with pytest.raises(NotationError, match=r"does not hold the K.* hand 0 has 16 cards"):
        haggis.Record.parse(text)


def test_reading_scores_each_round_a_fixed_number_of_times(monkeypatch):
    game = haggis.Game(target=10_000)
    for _ in range(60):
        ending = haggis.Round.from_hands(["2r", "4r"], leader=game.round.leader)
        game = game.with_round(ending.play(ending.legal_moves()[0])).next_round()
    text, scored, scores = str(haggis.Record(game)), [], haggis.Round.scores
    monkeypatch.setattr(haggis.Round, "scores", lambda it: scored.append(it) or scores(it))
    read = haggis.Record.parse(text).game
    assert len(scored) <= 3 * 60
    assert read.totals == read.history[-1] == (150, 150)


@pytest.mark.parametrize("blank", ["\u202e", "\u061c", "\u3164", "\u2800"])
def test_a_blank_name_is_refused_when_new_and_replaced_when_stored(blank):
    with pytest.raises(Refusal, match="name is missing"):
        haggis.Record(haggis.Game(), [("North", "person"), (blank, "club")])
    assert haggis.Record.parse(TEXT.replace("Fox bot", blank)).seats[1] == ("Seat 1", "club")


def test_a_name_cannot_turn_the_text_round():
    seats = [("No\u202erth", "person"), ("Fox bot", "club")]
    assert haggis.Record(haggis.Game(), seats).seats[0].name == "North"
    assert haggis.Record.parse(TEXT.replace("Fox", "\u202eFox")).seats[1].name == "Fox bot"


def test_an_absurd_record_is_refused_with_the_limit():
    with pytest.raises(NotationError, match="1,000,000"):
        haggis.Record.parse(b"x" * 2_000_000)


def test_a_sealed_record_names_only_played_cards():
    made_up = haggis.Game().with_round(haggis.Round.from_hands(["2r 8r", "9g 4b"], "3b"))
    for game in (haggis.Game(seed=1), made_up):
        sealed = haggis.Record(game.play("2r")).text(sealed=True)
        assert re.findall(r"\b\d+[roygb]\b", sealed) == ["2r"]
        assert haggis.Record.parse(sealed).game == game.play("2r")


def test_half_a_character_is_damage_like_any_other():
    text = str(haggis.Record(haggis.Game())).replace("players", "pl\ud83dayers")
    with pytest.raises(NotationError, match=r"^Line 2: "):
        haggis.Record.parse(text)


@pytest.mark.parametrize("level", haggis.LEVELS)
def test_every_level_of_bot_can_be_recorded(level):
    record = haggis.Record(haggis.Game(), [("North", "person"), ("Fox bot", level)])
    assert haggis.Record.parse(str(record)).seats[1].player == level


def test_a_bug_is_not_blamed_on_the_record(monkeypatch):
    text = str(haggis.Record(haggis.Game().bet(0, 15)))
    monkeypatch.setattr(haggis.Round, "bet", lambda *_: max([]))
    with pytest.raises(ValueError, match="empty") as caught:
        haggis.Record.parse(text)
    assert not isinstance(caught.value, NotationError)
