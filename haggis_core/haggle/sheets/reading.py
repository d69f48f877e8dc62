"""What a reader understood of a file, and how the host can correct it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from haggis_core.errors import NotationError
from haggis_core.names import clean_name, name_key
from haggis_core.text import listing, quoted

MAX_PROBLEMS = 10
MAX_NOTES = 30


class SheetError(NotationError):
    """A sheet that is wrong or ambiguous. Each of ``problems`` names a place and a cause."""

    def __init__(self, *problems: str) -> None:
        super().__init__("\n".join(problems))
        self.problems = problems


@dataclass(frozen=True)
class Choices:
    """The host's corrections. A column is a letter or a heading, and a row is a number."""

    encoding: str | None = None
    worksheet: str | None = None
    name_columns: Sequence[str] = ()
    #: By colour. ``None`` says that no column counts it.
    count_columns: Mapping[str, str | None] = field(default_factory=dict)
    keep_rows: Collection[int | str] = ()
    drop_rows: Collection[int | str] = ()


def label_of(place: str) -> str:
    """The ``3`` of ``Row 3``, or the ``C`` of ``Column C``."""
    return place.rpartition(" ")[2]


def in_sentence(place: str) -> str:
    """``row 3``, ``column C``."""
    return place[0].lower() + place[1:]


class Column(NamedTuple):
    """A column that holds anything. ``title`` is its heading, or else its first cell."""

    position: int
    place: str
    title: str

    @property
    def label(self) -> str:
        return label_of(self.place)

    def __str__(self) -> str:
        return f"{in_sentence(self.place)} ({quoted(self.title)})"


@dataclass(slots=True)
class RowReading:
    """What became of one row: it gave a name, was left out for a reason, or has a problem."""

    place: str
    cells: Sequence[str]
    name: str = ""
    left_out: str = ""
    problem: str = ""

    @property
    def label(self) -> str:
        return label_of(self.place)

    @property
    def text(self) -> str:
        return ", ".join(filter(None, self.cells))

    @property
    def note(self) -> str:
        return f"{self.place} ({quoted(self.text)}) was ignored: {self.left_out}."


class Reading:
    """Filled in as a file is read. It is there to be shown even if the file has ``problems``."""

    def __init__(self, choices: Choices) -> None:
        self.choices = choices
        self.worksheets: list[str] = []
        self.worksheet = ""
        self.columns: list[Column] = []
        self.name_columns: list[Column] = []
        #: By colour, or under "colours", "counts" or "hands" in the layouts that have those.
        self.count_columns: dict[str, Column | None] = {}
        self.by_colour = False
        #: Whether it was refused for a column that may hold cards.
        self.doubts_columns = False
        self.rows: dict[str, RowReading] = {}
        #: Each name, and the place where it stands.
        self.names: dict[str, str] = {}
        self.notes: list[str] = []
        self.problems: list[str] = []
        self._places: dict[str, str] = {}
        self._keep = {str(row).upper() for row in choices.keep_rows}
        self._drop = {str(row).upper() for row in choices.drop_rows}

    def meet(self, place: str, cells: Sequence[str]) -> bool:
        """Come to a row. False if the host has dropped it."""
        self.rows[place] = RowReading(place, cells)
        return not (label_of(place) in self._drop and self.leave_out(place, "that was your choice"))

    def is_kept(self, place: str) -> bool:
        """Whether the host has said that this row is a player's."""
        return label_of(place) in self._keep

    def leave_out(self, place: str, why: str) -> bool:
        """Ignore a row, if there is a reason and the host has not kept it. True if it is out."""
        if not why or self.is_kept(place):
            return False
        self.rows[place].left_out = why
        self.notes.append(self.rows[place].note)
        return True

    def take_name(self, place: str, name: str) -> str:
        """The row's name, tidied. Refuses one that is blank, too long or listed before."""
        name = clean_name(name)
        first = self._places.setdefault(name_key(name), place)
        if first != place:
            raise NotationError(
                f"{quoted(name)} is listed twice, here and in {in_sentence(first)}. "
                "Leave one out, or go back and change a name."
            )
        self.rows[place].name, self.names[name] = name, place
        return name

    def refuse(self, place: str, cause: str) -> None:
        """Record a problem. Reading goes on for a while, so that all can be mended at once."""
        self.problems.append(f"{place}: {cause}")
        if row := self.rows.get(place.partition(",")[0]):
            row.problem = row.problem or cause
        if len(self.problems) >= MAX_PROBLEMS:
            raise SheetError(f"Reading stopped after {MAX_PROBLEMS} problems.")

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        """Turn an unreadable name, count or hand into a problem at this place."""
        try:
            yield
        except SheetError:
            raise
        except NotationError as error:
            self.refuse(place, str(error))

    @contextmanager
    def until_refused(self) -> Iterator[None]:
        """Keep what was understood when something stops the reading, and why it stopped."""
        try:
            yield
        except SheetError as error:
            self.problems += error.problems

    def check_choices(self) -> None:
        """A correction that changed nothing must not pass for one that worked."""
        chosen = self._keep | self._drop
        if chosen and (unknown := sorted(chosen - {row.label for row in self.rows.values()})):
            rows = listing(map(quoted, unknown), "or", most=5)
            raise SheetError(f"There is no row {rows} to keep or to leave out.")
        if both := sorted(self._keep & self._drop):
            raise SheetError(f"Row {both[0]} cannot be both kept and left out.")
        if not self.columns and (self.choices.name_columns or self.choices.count_columns):
            raise SheetError("This is not a table, so it has no columns to choose from.")

    def describe(self, row: RowReading) -> str:
        """What a row gave."""
        return row.name

    def check(self) -> None:
        """Raise the problems, if there are any."""
        if self.problems:
            raise SheetError(*self.problems)

    @property
    def brief_notes(self) -> list[str]:
        """The notes, cut short if there are very many."""
        more = len(self.notes) - MAX_NOTES
        return self.notes[:MAX_NOTES] + [f"{more} more were ignored."] * (more > 0)

    @property
    def remarks(self) -> list[str]:
        """The notes that are not a row's reason for being left out."""
        told = {row.note for row in self.rows.values() if row.left_out}
        return [note for note in self.notes if note not in told]

    @property
    def understood(self) -> list[str]:
        """A sentence on the columns of names, and one on those of counts."""
        counts = [f"{what} from {column}" for what, column in self.count_columns.items() if column]
        names = [f"names from {listing(self.name_columns)}"] if self.name_columns else []
        return [f"Read {listing(parts)}." for parts in (names, counts) if parts]
