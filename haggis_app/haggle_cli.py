"""The ``haggle`` command. Each subcommand imports what it needs, so that ``score`` starts fast."""

import io
import os
import sys
from pathlib import Path
from typing import Any

import click

from haggis_app import bundled
from haggis_app.commands import ADDRESS, NO_BROWSER, PORT, Commands
from haggis_app.importing import COUNT_COLUMN, accept, reading_options
from haggis_core import haggle
from haggis_core.errors import Refusal
from haggis_core.haggle.rulesets import links
from haggis_core.haggle.sheets import Sheet
from haggis_core.haggle.sheets.collector import MAX_BYTES
from haggis_core.haggle.sheets.reader import read_sheet
from haggis_core.haggle.sheets.reading import Choices
from haggis_core.names import clean_name
from haggis_core.text import counted

_RULES = click.option(
    "--rules",
    metavar="FILE",
    help=f"A rule set's TOML file, its link from the lab, {', '.join(haggle.SHIPPED)} or remix-N.",
)


@click.group(cls=Commands)
@click.version_option(package_name="haggis-notebooks")
def main() -> None:
    """Prepare, run and score a game of Haggle."""


def _rule_set(source: str) -> haggle.RuleSet:
    if links.is_link(source):
        return links.from_link(source)
    is_name = not Path(source).is_file() and source.replace("-", "").isalnum()
    return haggle.rule_set(source) if is_name else haggle.RuleSet.load(source)


def _print_notes(*notes: str, kind: str = "Note") -> None:
    for note in filter(None, notes):
        click.echo(f"{kind}: {note}", err=True)


@main.command()
@click.argument("file", type=click.File("rb"))
@_RULES
@click.option("--seed", type=int, help="Decides the random cut. Default: an export's own, or 0.")
@click.option("--format", "form", type=click.Choice(["table", "csv", "json"]), default="table")
@COUNT_COLUMN
@reading_options
def score(
    file: io.BufferedReader,
    rules: str | None,
    seed: int | None,
    form: str,
    choices: Choices,
    preview: bool,
) -> None:
    """Score FILE: CSV, TSV, xlsx, or lines such as "Table 2: 4y3b1o2w". Use - for a pipe."""
    from haggis_host.paper import exports

    chosen = None if rules is None else _rule_set(rules)
    found = read_sheet(file.read(MAX_BYTES + 1), chosen, choices)
    accept(found, preview)
    sheet = Sheet(found.hands, found.rules, seed=found.seed)
    result, notes = sheet.score(seed), found.brief_notes
    if sheet.seed not in (None, result.seed):
        notes.append(f"The sheet was exported with seed {sheet.seed}, not {result.seed}.")
    if len(result) == 1:
        notes.append("A lone hand is a table of one, so it holds every majority.")
    _print_notes(*notes)
    if form == "table":
        click.echo(exports.to_text(result), nl=False)
    else:  # for programs: UTF-8 whatever the terminal
        text = exports.to_csv(result) if form == "csv" else exports.to_json(result, notes)
        click.echo(text.encode(), nl=False)


@main.command()
@click.option("--players", type=int, help="The headcount, from 2 to 200.")
@click.option("--names", type=click.File("rb"), help="A class list, instead of a headcount.")
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="The PDF to write.")
@_RULES
@click.option("--seed", type=int, help="The same seed gives the same kit. Default: a new one.")
@click.option("--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4")
@click.option("--title", default="Haggle", help="Printed on the labels and the handout.")
@click.option("--spares", type=int, default=0, help="Extra envelopes for latecomers.")
@click.option("--fair", is_flag=True, help="Nobody starts out, and starting scores are close.")
@click.option("--rule-cards", type=int, help="Rule cards in each envelope. Default: 2.")
@click.option("--card-stock", is_flag=True, help="Leave out the colour cards: you have your own.")
@click.option(
    "--font",
    "fonts",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    multiple=True,
    help="A font file for letters that would print as ?. May be repeated.",
)
@reading_options
def kit(
    players: int | None,
    names: io.BufferedReader | None,
    out: Path | None,
    rules: str | None,
    seed: int | None,
    paper: str,
    title: str,
    card_stock: bool,
    fonts: tuple[Path, ...],
    choices: Choices,
    preview: bool,
    **dealing: Any,
) -> None:
    """Deal the envelopes, and write everything to print as one PDF."""
    from haggis_host.games import fresh_seed
    from haggis_host.paper.kit import kit as make_kit

    who = _players(players, names, choices, preview)
    if out is None:
        raise click.UsageError("Give --out FILE.")
    deal = haggle.deal(
        who,
        fresh_seed() if seed is None else seed,
        haggle.ORIGINAL if rules is None else _rule_set(rules),
        **dealing,
    )
    printed = make_kit(
        deal,
        title=clean_name(title or "Haggle"),
        paper=paper,
        cards=not card_stock,
        fair=dealing["fair"],
        fonts=fonts,
    )
    try:
        out.write_bytes(printed.data)
    except OSError as error:
        raise Refusal(f"Cannot write {out}: {error.strerror}.") from error
    click.echo(
        f"{out}: {counted(len(deal), 'envelope')} on {printed.pages} pages, seed {deal.seed}."
    )
    more = deal.warning and f"{deal.warning} Add --rule-cards {deal.rule_cards_needed}."
    _print_notes(more, printed.warning, kind="Warning")


def _players(
    count: int | None, file: io.BufferedReader | None, choices: Choices, preview: bool
) -> int | list[str]:
    from haggis_host.class_list import read_class_list

    if file is None:
        if count is None:
            raise click.UsageError("Give --players N, or --names FILE.")
        if preview or any(vars(choices).values()):
            raise click.UsageError("The options for reading a class list need --names FILE.")
        return count
    found = read_class_list(file.read(MAX_BYTES + 1), choices)
    accept(found, preview)
    _print_notes(*found.brief_notes)
    names = list(found.names)
    if count not in (None, len(names)):
        raise click.UsageError(f"--players is {count}, but the list has {len(names)} names.")
    return names


@main.command()
@click.argument("file")
@click.option("--players", type=click.IntRange(2, 200), default=12, show_default=True)
@click.option("--seed", type=int, default=0, show_default=True)
@click.option(
    "--trading/--no-trading", default=True, help="Let bots play whole games. Default: on."
)
def check(file: str, players: int, seed: int, trading: bool) -> None:
    """Playtest the rule set in FILE. Exits with 1 if it is not sound."""
    report = haggle.check(_rule_set(file), players, seed, trading=trading)
    click.echo(str(report))
    sys.exit(0 if report.ok else 1)


@main.command()
@PORT
@NO_BROWSER
@click.option("--lan", is_flag=True, help="Let phones on this network join.")
@ADDRESS
@click.option("--players", type=click.IntRange(1, 200), help="Warm up a place for so many phones.")
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep the games here. Default: your user data folder.",
)
def host(
    port: int | None,
    no_browser: bool,
    lan: bool,
    address: str | None,
    players: int | None,
    data: Path | None,
) -> None:
    """Open the host's desk, for a game on paper or on phones."""
    from haggis_app.server import Server
    from haggis_host import hosting
    from haggis_host.storage import Store

    store = Store(data)
    server = Server(port, lan, address=address)
    hosting.open_lobby(store, server.lan)
    store.close()
    first, *others = server.shared_urls
    os.environ.update(hosting.environment(store, first, players, others))
    desk = f"{server.local_url}#host?key={store.secret}"

    def announce() -> None:
        server.print_addresses("Players")
        click.echo(f"Host: {desk}")
        click.echo(f"Keep the host's address to yourself. Games are saved in {store.path}")

    server.run(
        bundled.HOST,
        announce=announce,
        visitors=1 + (players or (hosting.USUAL_CLASS if server.lan else 0)),
        open_url=None if no_browser else desk,
    )
