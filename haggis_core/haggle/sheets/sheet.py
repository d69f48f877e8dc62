"""A score sheet that has been read."""

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from haggis_core.haggle.hands import Hand
from haggis_core.haggle.rulesets.rules import RuleSet
from haggis_core.haggle.scoring.results import Result
from haggis_core.haggle.scoring.table import score
from haggis_core.haggle.sheets.collector import MAX_BYTES
from haggis_core.haggle.sheets.reader import read_sheet
from haggis_core.haggle.sheets.reading import Choices, SheetError


@dataclass(frozen=True)
class Sheet:
    """The hands on a score sheet, and ``notes`` on everything that was ignored or assumed.

    A sheet that is wrong or ambiguous raises :class:`SheetError`. The desk's own exports carry
    their rule set and ``seed``, so they score to the same totals again.

    >>> sheet = Sheet.parse("Period 3\\nName;Reds;Blues\\nNorth;3;\\nSouth;;2")
    >>> sheet.hands["North"].words
    '3 red'
    >>> sheet.notes[0]
    'Row 1 (“Period 3”) was ignored: it stands above the headings.'
    >>> sheet.score()["South"].total
    4
    """

    hands: Mapping[str, Hand]
    rules: RuleSet
    notes: tuple[str, ...] = ()
    seed: int | None = None
    #: The letters of the columns that the names, and each colour's counts, were read from.
    name_columns: tuple[str, ...] = field(default=(), compare=False)
    count_columns: Mapping[str, str] = field(default_factory=dict, compare=False)

    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        rules: RuleSet | None = None,
        *,
        encoding: str | None = None,
        worksheet: str | None = None,
        name_columns: Sequence[str] = (),
        count_columns: Mapping[str, str | None] | None = None,
        keep_rows: Collection[int | str] = (),
        drop_rows: Collection[int | str] = (),
    ) -> "Sheet":
        """Read a file by its content, not its name. Raises `SheetError` if missing or wrong."""
        try:
            with Path(path).open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise SheetError(f"{path} cannot be opened: {error.strerror}.") from error
        return cls.parse(
            data,
            rules,
            encoding=encoding,
            worksheet=worksheet,
            name_columns=name_columns,
            count_columns=count_columns,
            keep_rows=keep_rows,
            drop_rows=drop_rows,
        )

    @classmethod
    def parse(
        cls,
        source: str | bytes,
        rules: RuleSet | None = None,
        *,
        encoding: str | None = None,
        worksheet: str | None = None,
        name_columns: Sequence[str] = (),
        count_columns: Mapping[str, str | None] | None = None,
        keep_rows: Collection[int | str] = (),
        drop_rows: Collection[int | str] = (),
    ) -> "Sheet":
        """Read pasted text, or the bytes of a file. Raises `SheetError`, listing the problems.

        The last four keywords correct what was understood. A column is a letter or a heading.

        >>> text = "Qui;Rouge;Bleu\\nNorth;3;1\\nSouth;9;9"
        >>> Sheet.parse(text, count_columns={"red": "Rouge", "blue": "C"}, drop_rows=[3]).hands
        {'North': Hand('3r 1b')}
        """
        choices = Choices(
            encoding, worksheet, name_columns, count_columns or {}, keep_rows, drop_rows
        )
        found = read_sheet(source, rules, choices)
        found.check()
        return cls(
            hands=found.hands,
            rules=found.rules,
            notes=tuple(found.brief_notes),
            seed=found.seed,
            name_columns=tuple(column.label for column in found.name_columns),
            count_columns={what: c.label for what, c in found.count_columns.items() if c},
        )

    def score(self, seed: int | None = None) -> Result:
        """Score the table with ``seed``, or else with the sheet's own, or else with 0."""
        return score(self.hands, self.rules, (self.seed or 0) if seed is None else seed)
