"""Minimax: the best move against the best reply."""

from collections.abc import Callable
from itertools import combinations, product
from typing import Any

from haggis_core import haggis
from haggis_core.errors import Refusal
from haggis_core.haggis import Hand, Round
from haggis_core.learn.checking.exercise import Exercise
from haggis_core.learn.topics.common import code, played
from haggis_core.text import listing

_TREE = (
    "A game tree is a number, which is your final score, or a list of the trees that the player "
    "to move can choose from. You move first and want the score high; your opponent moves next "
    "and wants it low, and so on."
)


def _face_up(position: Round) -> tuple[str, dict[str, Hand]]:
    mine, theirs = position.hands
    table = {"On the table": position.table.cards} if position.table else {}
    words = f"You hold `{mine}`, and can see that Fox holds `{theirs}`."
    return words, {"Fox": theirs, **table, "Your hand": mine}


def _winning(position: Round, title: str, task: str, hint: str) -> Exercise:
    """Type a move that goes out first against any defence."""
    solution = haggis.solve(position)
    table = str(position.table) if position.table else None

    def accept(text: str) -> bool | str:
        if text.lower() != "pass":
            played(text, str(position.hands[0]), table)
        elif table is None:
            raise Refusal("The leader may not pass.", "haggis.trick.lead")
        after = haggis.solve(position.play(text))
        if after.winner == 0:
            return True
        reply = "passes" if after.best.is_pass else f"plays `{after.best.cards}`"
        return f"Then Fox {reply}, and goes out first whatever you do."

    words, shown = _face_up(position)
    line = [str(move.cards) or "pass" for move in solution.line]
    return Exercise(
        f"{words} {task} that takes you out first, however well Fox plays.",
        line[0],
        title=title,
        accept=accept,
        show=shown,
        hint=hint,
        solution=f"Taking turns, the best play runs: {', '.join(f'`{it}`' for it in line)}.",
    )


def lead() -> Exercise:
    position = Round.from_hands(["2r 5g 9b 9o", "4b 6r 6g 10g"])
    hint = "For each lead, find Fox's best reply. What does Fox have to break up to beat it?"
    return _winning(position, "The winning lead", "Type the lead", hint)


def reply() -> Exercise:
    position = Round.from_hands(["2r 6r 6g 6b 10o", "4g 5b 7g 7o 9b"], leader=1).play("5b")
    hint = "The cheapest card that wins now is not always the best. What would you be left with?"
    return _winning(
        position, "The winning reply", "Fox has led `5b`. Type a move, or `pass`,", hint
    )


def count() -> Exercise:
    position = Round.from_hands(["3r 3g 8b 10o", "5b 5o 9g"])
    winning = haggis.solve(position).winning_moves
    words, shown = _face_up(position)
    return Exercise(
        f"{words} It is your lead. How many of your legal leads take you out first, however well "
        "Fox plays? Cards of different suits are different leads.",
        len(winning),
        title="Count the wins",
        slips={len(position.legal_moves()): "That is every legal lead, but Fox can punish some."},
        show=shown,
        hint="List your leads, the pair included. A lead loses if Fox has even one winning reply.",
        solution=f"The winning leads are {listing(f'`{move.cards}`' for move in winning)}.",
    )


def _backed_up(tree: Any, *choosers: Callable[..., Any]) -> Any:
    """A tree's value when the players choose in this way, turn about."""
    if not isinstance(tree, list):
        return tree
    return choosers[0](_backed_up(branch, *choosers[::-1]) for branch in tree)


def tree() -> Exercise:
    game = [[3, 12, 8], [[1, 7], 9, [6, 4]], [14, 5, 2]]
    return Exercise(
        f"{_TREE} With the best play on both sides, what do you score in `{game}`?",
        _backed_up(game, max, min),
        title="Back up a tree",
        slips={
            _backed_up(game, max, max): "Your opponent will not help you to that.",
            _backed_up(game, min, max): "You move first, and want the score high.",
            max(_backed_up(it, min, min) for it in game): "The innermost choices are yours again.",
        },
        hint="Work from the inside out, and replace each list by the number that would be chosen.",
        solution="The innermost lists are worth 7 and 6, so your three moves are worth 3, 6 and 2.",
    )


def value() -> Exercise:
    def minimax(tree: Any) -> Any:
        return _backed_up(tree, max, min)

    leaves: list[Any] = [1, 2, 3]
    shallow = leaves + [list(pair) for pair in product(leaves, repeat=2)]
    deeper = [list(pair) for pair in product(shallow, repeat=2)]
    deepest = [[[it, 3]] for it in shallow] + [[[[it, 0]]] for it in shallow]
    return Exercise(
        f"{_TREE} Write `minimax(tree)`, which returns your score if both play their best.",
        minimax,
        title="Write minimax",
        cases=[*shallow, *deeper, *deepest, [-2, -1], [1, 2, 3], [[3, 2, 1], [-1], 0]],
        slips={
            lambda tree: _backed_up(tree, max, max): "Your opponent chooses the lowest score.",
            lambda tree: _backed_up(tree, min, max): "You move first, and choose the highest.",
        },
        hint="Add a second argument, with a default, that says whose turn it is.",
        solution=code(
            "A number is its own value. A list is worth its best branch for the player to move.",
            """
            def minimax(tree, mine=True):
                if not isinstance(tree, list):
                    return tree
                values = [minimax(branch, not mine) for branch in tree]
                return max(values) if mine else min(values)
            """,
        ),
    )


def singles() -> Exercise:
    def wins(mine: list[int], theirs: list[int]) -> bool:
        # Suits that alternate leave no run, and ranks below 9 leave no bomb.
        seats = zip((mine, theirs), ("ro", "gb"), strict=True)
        hands = [[f"{rank}{suits[rank % 2]}" for rank in ranks] for ranks, suits in seats]
        return haggis.solve(Round.from_hands(hands)).wins

    hands = [list(it) for size in (1, 2, 3, 4) for it in combinations(range(2, 6), size)]
    return Exercise(
        "Write `wins(mine, theirs)` for Haggis with single cards only. Each hand is a list of "
        "different ranks, and you lead. A player may beat the last card with a higher one, or "
        "pass; after a pass the other player leads. Can you go out first against any defence?",
        wins,
        title="Solve an ending",
        cases=[*product(hands, repeat=2), ([2, 4, 6, 8], [3, 5, 7]), ([2, 3, 6, 7], [4, 5, 8])],
        hint="Add an argument for the rank to beat. You win if some move leaves your opponent, "
        "who moves next, in a position that does not win.",
        solution=code(
            "The hands change places at each turn. A table of 0 means that the player leads.",
            """
            def wins(mine, theirs, table=0):
                for card in mine:
                    rest = [other for other in mine if other != card]
                    if card > table and (not rest or not wins(theirs, rest, card)):
                        return True
                return table > 0 and not wins(theirs, mine)
            """,
        ),
    )
