from haggis_host.classes.duplicate import Result, standings
from haggis_host.classes.live_table import Sitter


def table(number, deal, first, second, margin, helped=False):
    sitters = [Sitter(name, None if name == "bot" else ord(name)) for name in (first, second)]
    return [
        Result(number, deal, 0, sitters[0], margin, helped),
        Result(number, deal, 1, sitters[1], -margin, False),
    ]


def test_each_student_is_measured_against_those_who_held_the_same_cards():
    found = [*table(1, 0, "A", "B", 60), *table(2, 0, "C", "D", 20), *table(3, 0, "E", "bot", 10)]
    assert [(it.rank, it.name, it.edge) for it in standings(found)] == [
        (1, "A", 60 - (20 + 10) / 2),
        (2, "D", -20 + (60 + 10) / 2),
        (3, "C", 20 - (60 + 10) / 2),
        (4, "E", 10 - (60 + 20) / 2),
        (5, "B", -60 + (20 + 10) / 2),
    ]


def test_a_deal_counts_only_if_it_can_be_compared_and_was_played_in_person():
    first = [*table(1, 0, "A", "B", 30, helped=True), *table(2, 0, "C", "D", 30)]
    ranked = standings([*first, *table(1, 1, "A", "B", 99)])
    assert [(it.rank, it.name, it.edges) for it in ranked] == [(1, name, {0: 0}) for name in "BCD"]
