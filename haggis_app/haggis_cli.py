"""The ``haggis`` command."""

import os
import secrets
import sys
from pathlib import Path

import click

from haggis_app import bundled
from haggis_app.commands import ADDRESS, NO_BROWSER, PORT, Commands
from haggis_app.league_cli import league
from haggis_app.teach_cli import grades, teach
from haggis_core.errors import Refusal

#: Letters and digits that cannot be mistaken for each other from the back of a room.
_CODE_LETTERS = "ACDEFHJKMNPRTUVWXY3479"
_SHOW_CODE = click.option(
    "--show-code", is_flag=True, help="Show the notebooks' code, which visitors still cannot run."
)


@click.group(cls=Commands)
@click.version_option(package_name="haggis-notebooks")
def main() -> None:
    """Learn, teach and explore Haggis and Haggle."""


@main.command()
@click.argument(
    "source",
    metavar="[NOTEBOOK | DIR]",
    required=False,
    type=click.Path(exists=True, path_type=Path),
)
@PORT
@NO_BROWSER
@click.option(
    "--class", "size", type=click.IntRange(1, 200), help="Warm up a place for this many learners."
)
@click.option("--lan", is_flag=True, help="Let other devices in, with a join code.")
@ADDRESS
@click.option("--base-url", default="/", help="The path under which a proxy shows the app.")
@click.option(
    "--unix-socket",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Listen on this private file, for a proxy, in place of a port.",
)
@_SHOW_CODE
def serve(
    source: Path | None,
    port: int | None,
    no_browser: bool,
    size: int | None,
    lan: bool,
    address: str | None,
    base_url: str,
    unix_socket: Path | None,
    show_code: bool,
) -> None:
    """Run the app with its lessons, one NOTEBOOK, or every notebook in DIR, in the browser."""
    import segno

    from haggis_app.publishing.folder import open_folder
    from haggis_app.server import Server

    if source:
        open_folder(source)
    if unix_socket and (lan or address is not None or port is not None):
        raise click.UsageError("--unix-socket does not go with --port, --lan or --address.")
    server = Server(port, lan, base_url, address=address, socket_file=unix_socket)
    code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(6)) if server.lan else ""
    query = f"?code={code}" if code else ""

    def announce() -> None:
        server.print_addresses("Address")
        if server.lan:
            click.echo(f"Join code: {code}")
            has_blocks = sys.stdout.encoding == "utf-8"  # the compact code is drawn with them
            segno.make_qr(server.shared_url + query).terminal(compact=has_blocks)

    server.run(
        source or bundled.APP,
        announce=announce,
        visitors=size or 1,
        code=code,
        open_url=None if no_browser or unix_socket else server.local_url + query,
        show_code=show_code,
    )


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("words", nargs=-1, type=click.UNPROCESSED, metavar="[DIR] [JUPYTER OPTIONS]")
def lab(words: tuple[str, ...]) -> None:
    """Open JupyterLab on your own copy of the notebooks, in DIR (default: haggis-lessons).

    Notebooks that are already there are never overwritten.
    """
    from jupyterlab.labapp import LabApp

    named = bool(words) and not words[0].startswith("-")
    folder = Path(words[0] if named else "haggis-lessons")
    try:
        added = bundled.copy_lessons(folder)
    except OSError as error:
        raise Refusal(f"Cannot write to {folder}: {error.strerror}.") from error
    click.echo(f"Notebooks: {folder.resolve()} ({added} added, none overwritten)")
    os.chdir(folder)
    # In this process, so that whatever ends the command ends JupyterLab.
    options = ["--LabApp.default_url=/lab/tree/00_start.ipynb", *words[named:]]
    LabApp.launch_instance(options)  # type: ignore[no-untyped-call]


@main.command()
@click.argument("folder", metavar="OUT", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--pyodide",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder that holds Pyodide 0.29.3. Default: fetch it with npm.",
)
@click.option(
    "--notebooks",
    metavar="DIR",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Publish the notebooks in this folder, with an index, in place of the app.",
)
@_SHOW_CODE
def export(folder: Path, pyodide: Path | None, notebooks: Path | None, show_code: bool) -> None:
    """Build the app, or your own notebooks, as a static site in OUT."""
    from haggis_app.export.site import build
    from haggis_app.publishing.folder import open_folder

    if show_code and not notebooks:
        raise click.UsageError("--show-code goes with --notebooks.")
    failed = build(folder, pyodide, open_folder(notebooks, show_code) if notebooks else None)
    click.echo(f"Site: {folder.resolve()}\nTry it: python -m http.server --directory {folder}")
    if failed:
        raise Refusal(f"The site is written, but these notebooks failed: {', '.join(failed)}.")


for command in (league, teach, grades):
    main.add_command(command)

if __name__ == "__main__":
    main()
