"""The tab "Envelopes": typing, correcting, pasting and uploading what was handed in."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import islice

from haggis_core.errors import NotationError, Refusal
from haggis_core.haggle import Hand
from haggis_core.haggle.scoring.results import total_words
from haggis_core.haggle.sheets.collector import MAX_BYTES, check_stated, too_sociable
from haggis_core.haggle.sheets.lines import begin_line, read_hand, split_line
from haggis_core.names import MAX_NAME, clean_name, name_key
from haggis_core.text import counted, listing, quoted, shortened
from haggis_host.game import Game
from widgets.base import action
from widgets.desk.current import MOST_ROWS, CurrentGame
from widgets.desk.matching import Roster, has_names
from widgets.desk.refused import RefusedLines
from widgets.desk.sheet_import import SheetImport
from widgets.desk.tally import tally


class Entry:
    """Every change is in the database before the page is told of it."""

    def __init__(self, current: CurrentGame) -> None:
        self._current, self._games = current, current.games
        self._said = self._doubt = self._whose = self._editing = ""
        self._drafts = self._imports = 0
        self._sheet_notes: tuple[str, ...] = ()
        self.sheet = SheetImport(self._game, self._save_sheet)
        # The name and the cards in the edit dialog as they were refused, and why.
        self._refused_edit: tuple[str, str, str] | None = None
        self._refused = RefusedLines(self._games)

    def _save_sheet(self, hands: Mapping[str, Hand], notes: list[str]) -> None:
        self._games.enter(self._game().id, hands)
        self._sheet_notes, self._whose = tuple(notes), ""
        self._say(f"Saved {counted(len(hands), 'envelope')} from the sheet.")
        self._imports += 1

    def _game(self) -> Game:
        game = self._current.require()
        if game.live and not game.last_batch:
            raise Refusal("This game is on phones. Collect its envelopes in the room first.")
        return game

    def context(self) -> dict[str, object]:
        game = self._game()
        newest = islice(reversed(list(game.entries.items())), MOST_ROWS)
        edited = game.entries.get(self._editing)
        return {
            "tally": tally(game),
            "rows": [(name, game.rules.hand(hand)) for name, hand in newest],
            "said": self._said,
            "doubt": self._doubt,
            "whose": self._whose,
            "line_start": begin_line(self._whose, game.rules) if self._whose else "",
            "drafts": self._drafts,
            "editing": "" if edited is None else self._editing,
            "edit": self._refused_edit
            or (self._editing, str(game.rules.hand(edited or {})) or 0, ""),
            "refused": self._refused.unmended(game),
            "imports": self._imports,
            "notes": self._sheet_notes,
            "sheet": self.sheet.dialog(),
            "limit": MAX_BYTES,
        }

    @action
    def type_line(self, line: str) -> None:
        game, line = self._game(), line.strip()
        if not line:
            return
        if self._whose and ":" not in line:
            line = begin_line(self._whose, game.rules) + line
        name, shown, roster = shortened(line, MAX_NAME), shortened(line, 80), Roster(game)
        try:
            name, cards = split_line(roster.with_colon(line), game.rules)
            name = roster.typed(clean_name(name))
            hand = read_hand(cards, game.rules)
            check_stated(hand, game.rules)
            if shown not in (each.line for each in self._refused.unmended(game)):
                roster.check_spelling(name)
        except NotationError as error:
            self._refused.add(game, name, shown, str(error))
            self._say("")
            raise
        self._games.enter(game.id, {name: hand})
        if name in game.entries and game.rules.hand(game.entries[name]) == hand:
            self._refused.confirm(game, name)
        self._whose = ""
        self._confirm(game, name, hand)

    def _confirm(self, before: Game, name: str, hand: Hand) -> None:
        """Say what was saved and, since the tally may be out of sight, what is odd about it."""
        old = before.rules.hand(before.entries.get(name, hand))
        now, known = tally(self._game()), tally(before).excess
        doubts = too_sociable({name: hand}, now.players)
        doubts += [sentence for colour, sentence in now.excess.items() if colour not in known]
        if has_names(before) and not Roster(before).find(name):
            doubts.insert(0, "That name is not on the list, so it counts as a latecomer.")
        changed = f"Changed {name} from {old.words} to" if old != hand else f"Saved {name}:"
        self._say(f"{changed} {hand.words}.", " ".join(doubts[:2]))

    def _say(self, done: str, doubt: str = "") -> None:
        self._said, self._doubt = done, doubt

    @action
    def clear_refused(self) -> None:
        self._refused.clear(self._game())

    @action
    def begin_line(self, name: str) -> None:
        """Take the next line as this envelope's cards. Choosing it again withdraws that."""
        self._whose = "" if name == self._whose else name
        self._drafts += 1

    @action
    def edit(self, name: str = "") -> None:
        self._editing, self._refused_edit = name, None

    @action
    def save_edit(self, old: str, name: str, cards: str) -> None:
        try:
            self._save_edit(old, name, cards)
        except Refusal as refusal:
            self._refused_edit = name, cards, str(refusal)

    def _save_edit(self, old: str, name: str, cards: str) -> None:
        game = self._game()
        if old not in game.entries:
            raise Refusal(f"{quoted(old)} is no longer entered.")
        hand, new = read_hand(cards, game.rules), clean_name(name)
        check_stated(hand, game.rules)
        if name_key(new) != name_key(old):
            new = Roster(game).find(new) or new
            if new in game.entries and new != old:
                raise Refusal(f"{quoted(new)} is already entered. Choose another name.")
        warning = _redraw_warning(game, old, new, hand)
        if warning and self._refused_edit != (name, cards, warning):
            raise Refusal(warning)
        self._games.enter(game.id, {new: hand} if new == old else {old: None, new: hand})
        self._editing = ""
        respelt = new != old and not game.live and new in self._game().renamed.values()
        listed = f" The list now has {new} in place of {old}." if respelt else ""
        self._say(f"Saved {new}: {hand.words}.{listed}")
        self._drafts += 1

    @action
    def remove(self, name: str) -> None:
        self._games.enter(self._game().id, {name: None})
        self._editing = ""
        self._say(f"Removed {name}.")
        self._drafts += 1

    @action
    def undo(self) -> None:
        game = self._game()
        if names := game.last_batch:
            self._games.undo(game.id)
            what = listing(names) if len(names) < 3 else counted(len(names), "envelope")
            self._sheet_notes = ()
            self._say(f"Undid the last change to {what}.")

    @action
    def paste(self, text: str) -> None:
        self.sheet.open(text)

    @action
    def upload(self, name: str, data: bytes) -> None:
        self.sheet.open(data)


def _redraw_warning(game: Game, old: str, new: str, hand: Hand) -> str:
    """The cut of a hand over the limit is drawn from its name, so an export scores the same."""
    if new == old or game.rules.hand(game.entries[old]) != hand:
        return ""
    entries = {new if name == old else name: cards for name, cards in game.entries.items()}
    before, after = game.score(), replace(game, entries=entries).score()
    if before[old].kept == after[new].kept:
        return ""
    others = sum(after[name].total != it.total for name, it in before.items() if name != old)
    too = f", and {counted(others, 'other score')} would change" if others else ""
    return (
        "This hand is over the limit, and a new name draws the cards that it loses afresh. It "
        f"would go from {total_words(before[old].total)} to {total_words(after[new].total)}{too}. "
        "Cancel to keep the result, or save again to rename it."
    )
