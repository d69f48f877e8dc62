"""The options with which a command corrects how a file is read, and what it says of the file."""

from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any

import click

from haggis_core.haggle.sheets.reading import Choices, Reading, SheetError
from haggis_core.text import quoted

_HOW_TO_CORRECT = "Use --preview to see what was understood, and --help for how to correct it."
_OPTIONS = (
    click.option("--preview", is_flag=True, help="Only show what is understood of the file."),
    click.option(
        "--name-column",
        "name_columns",
        metavar="COLUMN",
        multiple=True,
        help="The letter or heading of the names. Repeat it to join columns.",
    ),
    click.option("--keep-row", "keep_rows", metavar="N", multiple=True, help="It is a player's."),
    click.option("--drop-row", "drop_rows", metavar="N", multiple=True, help="Leave it out."),
    click.option("--encoding", help="The file's text encoding, such as cp1251. Default: detected."),
    click.option("--worksheet", help="Which worksheet, if there are several."),
)


def _by_colour(_context: object, _option: object, given: tuple[str, ...]) -> dict[str, str | None]:
    if wrong := [text for text in given if "=" not in text]:
        raise click.BadParameter(f"{quoted(wrong[0])} is not of the form red=C.")
    return {colour: column or None for colour, _, column in (text.partition("=") for text in given)}


COUNT_COLUMN = click.option(
    "--count-column",
    "count_columns",
    metavar="COLOUR=COLUMN",
    multiple=True,
    callback=_by_colour,
    help="Where a colour is counted, as in red=C. With red= it is nowhere.",
)


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options. The command gets ``preview``, and the others together as ``choices``."""

    @wraps(command)
    def with_choices(**given: Any) -> None:
        chosen = {name: given.pop(name) for name in Choices.__dataclass_fields__ if name in given}
        command(choices=Choices(**chosen), **given)

    decorated: Callable[..., None] = with_choices
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated


def accept(found: Reading, preview: bool) -> None:
    """Say what was understood, and refuse a file with problems. A preview ends the command."""
    for line in _preview(found) if preview else found.understood:
        click.echo(line, err=not preview)
    if found.problems:
        raise SheetError(
            *found.problems,
            *[_HOW_TO_CORRECT] * (bool(found.rows or found.columns) and not preview),
        )
    if preview:
        raise click.exceptions.Exit


def _preview(found: Reading) -> Iterator[str]:
    yield from found.understood
    for row in found.rows.values():
        fate = f"left out, as {row.left_out}" if row.left_out else row.problem
        yield (
            f"{row.place} ({quoted(row.text)}): {fate}"
            if fate
            else f"{row.place}: {found.describe(row)}"
        )
    yield from (f"Note: {remark}" for remark in found.remarks)
