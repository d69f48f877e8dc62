"""The ``haggis league`` command."""

from __future__ import annotations

import csv
import io
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from itertools import permutations, product
from math import isfinite
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from haggis_core.errors import Refusal

if TYPE_CHECKING:
    from haggis_core.haggis import League


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--deals", default=20, show_default=True, help="For each pair, from both seats.")
@click.option("--seed", default=1, show_default=True, help="The same seed repeats the league.")
@click.option("--seconds", default=3.0, show_default=True, help="The time limit for one move.")
@click.option("--add", metavar="BOT", multiple=True, help="Enter a built-in bot too, such as club.")
@click.option("--format", "form", type=click.Choice(["table", "csv", "json"]), default="table")
@click.option(
    "--report", type=click.Path(dir_okay=False, path_type=Path), help="Write one HTML page here."
)
@click.option(
    "--records",
    type=click.Path(file_okay=False, path_type=Path),
    help="Save every round in this new folder, to open at the table.",
)
def league(
    folder: Path,
    deals: int,
    seed: int,
    seconds: float,
    add: tuple[str, ...],
    form: str,
    report: Path | None,
    records: Path | None,
) -> None:
    """Play the bots in DIR against each other.

    Each .py file or notebook defines choose(view), and may define bet(view). A bot that crashes,
    hangs or plays illegally forfeits that round.

    This runs the students' code with your rights: it can read, change and send whatever you can.
    """
    from haggis_host.league import run_folder

    _check_outputs(report, records)
    click.echo(f"The code in {folder} runs with your rights; this is not a sandbox.", err=True)
    result = run_folder(folder, deals, seed, seconds=seconds, add=add, progress=sys.stderr.isatty())
    if form == "table":
        click.echo(result)
    else:  # for programs: UTF-8 whatever the terminal
        click.echo((_to_csv(result) if form == "csv" else _to_json(result)).encode(), nl=False)
        for note in result.notes:
            click.echo(note, err=True)
    if report:
        with _writing(report):
            report.write_text(result.report(), encoding="utf-8")
        click.echo(f"Report: {report.resolve()}", err=True)
    if records:
        with _writing(records):
            _save_records(result, records)
        click.echo(f"Records: {records.resolve()} ({result.rounds:,} rounds)", err=True)


def _check_outputs(report: Path | None, records: Path | None) -> None:
    """Before the league, which may take minutes."""
    if report and report.suffix.lower() not in (".html", ".htm"):
        raise Refusal(f"The report is a web page, so end its name in .html, unlike {report}.")
    for path in filter(None, (report, records)):
        if not path.parent.is_dir():
            raise Refusal(f"Cannot write to {path}: there is no folder {path.parent}.")
    if records and any(records.glob("*")):
        raise Refusal(f"{records} is not empty. Name a new folder, so that leagues do not mix.")


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(f"Cannot write to {path}: {error.strerror}.") from error


def _rows(result: League) -> list[dict[str, Any]]:
    rows = []
    for each in result:
        error = each.margin_error if isfinite(each.margin_error) else None
        rows.append({**asdict(each), "margin_error": error, "reasons": result.reasons(each.name)})
    return rows


def _to_json(result: League) -> str:
    terms = {"deals": result.deals, "seed": result.seed, "rounds": result.rounds}
    whole = {"standings": _rows(result), **terms, "notes": result.notes}
    return json.dumps(whole, indent=2, ensure_ascii=False) + "\n"


def _to_csv(result: League) -> str:
    from haggis_core.haggle.sheets.formulas import defuse

    text, rows = io.StringIO(), _rows(result)
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    for row in rows:
        rounded = {key: round(value, 3) for key, value in row.items() if isinstance(value, float)}
        words = {"name": defuse(row["name"]), "reasons": " | ".join(row["reasons"][:3])}
        writer.writerow(row | rounded | words)
    return text.getvalue()


def _save_records(result: League, folder: Path) -> None:
    """As ``LEADER/OTHER/deal-07.txt``. A forfeit is in the file's name, and in a comment."""
    comments: dict[tuple[str, str, int], str] = {}
    for each in result.forfeits:
        said = f"# {each.name} forfeited after {each.step} bets and moves. {each}\n"
        comments[each.round] = comments.get(each.round, "") + said
    pairs = permutations([each.name for each in result], 2)
    for (first, second), deal in product(pairs, range(1, result.deals + 1)):
        comment = comments.get((first, second, deal), "")
        name = f"deal-{deal:0{len(str(result.deals))}}{'-forfeit' if comment else ''}.txt"
        path = folder / first / second / name
        path.parent.mkdir(parents=True, exist_ok=True)
        text = f"{result.record(first, second, deal)}{comment}"
        path.write_text(text, encoding="utf-8", newline="\n")
