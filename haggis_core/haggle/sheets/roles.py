"""Giving each column of a score sheet its role, and refusing one that might hold lost cards."""

from dataclasses import replace

from haggis_core.haggle.sheets import cells, headings, scored_with
from haggis_core.haggle.sheets.cells import ColourFinder
from haggis_core.haggle.sheets.columns import Columns, note_unused
from haggis_core.haggle.sheets.grid import Grid, Row
from haggis_core.haggle.sheets.layout import Layout
from haggis_core.haggle.sheets.reading import Column, Reading, SheetError, in_sentence
from haggis_core.text import listing, quoted


def assign_roles(
    grid: Grid, layout: Layout, body: list[Row], finder: ColourFinder, found: Reading
) -> Layout:
    """The layout as the host has corrected it. ``found`` is told the columns, and any problems."""
    columns = Columns(grid, layout.header, body, found)
    found.name_columns = columns.chosen_names()
    chosen = _chosen_counts(columns, finder, found)
    dealings = _dealing_columns(columns, finder, found)
    layout = _corrected(layout, chosen, found.name_columns)
    layout = replace(layout, dealings=[(c.position, name) for name, c in dealings.items() if c])
    found.count_columns = _count_columns(layout, columns, finder)
    found.by_colour = layout.kind is None and layout.hand is None
    place = grid.row_name(layout.header.number or body[0].number)
    if not found.name_columns:
        found.name_columns = _guess_names(columns, layout, place, found)
    if not layout.card_columns:
        raise SheetError(
            f"{place} ({quoted((layout.header if layout.header.cells else body[0]).text)}): No "
            "headings name this rule set's colours. Choose a column for each, or put a row above "
            f"the counts: Name, {', '.join(finder.names)}."
        )
    before = len(found.problems)
    _check_repeats(layout, columns, place, found)
    taken = {*layout.card_columns, *(column.position for column in found.name_columns)}
    taken |= {column for column, _ in layout.dealings}
    spare = [column for column in found.columns if column.position not in taken]
    missing = [colour for colour, column in found.count_columns.items() if column is None]
    if layout.colours and len(chosen) < len(finder.names):
        unexplained = [colour for colour in missing if colour not in chosen]
        _check_spare(spare, unexplained, columns, finder, place, found)
    found.doubts_columns = len(found.problems) > before and len(chosen) < len(finder.names)
    note_unused([column for column in spare if column.title != scored_with.HEADING], found)
    if missing:
        found.notes.append(f"Nothing is headed {listing(missing, 'or')}: counted as none.")
    found.count_columns |= dealings
    for name in (name for name, column in dealings.items() if layout.colours and not column):
        found.refuse(place, f"A rule counts each player's {name}. Add a column headed “{name}”.")
    return layout


def _dealing_columns(
    columns: Columns, finder: ColourFinder, found: Reading
) -> dict[str, Column | None]:
    """The columns of trades and partners: the host's choice, or the only one so headed."""
    chosen = {finder.dealing(str(text)): it for text, it in found.choices.count_columns.items()}
    dealings: dict[str, Column | None] = {}
    for name in finder.dealings:
        headed = [it for it in found.columns if finder.dealing(columns.heading(it)) == name]
        if headed[1:] and name not in chosen:
            raise SheetError(f"Both {headed[0]} and {headed[1]} may count {name}. Choose one.")
        wanted = chosen.get(name)
        dealings[name] = columns.named(wanted) if wanted else next(iter(headed), None)
    return dealings


def not_a_colour(text: str, finder: ColourFinder) -> str:
    """Why a heading or a cell cannot stand for cards."""
    what = f"{quoted(text)} is not" if text else "It does not name"
    return f"{what} one of this rule set's colours: {listing(finder.names)}."


def _chosen_counts(
    columns: Columns, finder: ColourFinder, found: Reading
) -> dict[str, Column | None]:
    chosen = {}
    for text, wanted in found.choices.count_columns.items():
        if finder.dealing(str(text)):
            continue
        if (colour := finder.exactly(str(text))) is None:
            raise SheetError(not_a_colour(text, finder))
        chosen[colour] = columns.named(wanted) if wanted else None
    return chosen


def _corrected(layout: Layout, chosen: dict[str, Column | None], names: list[Column]) -> Layout:
    taken = {column.position for column in (*chosen.values(), *names) if column}
    colours = [
        (c, colour) for c, colour in layout.colours if c not in taken and colour not in chosen
    ]
    colours += [(column.position, colour) for colour, column in chosen.items() if column]
    layout = replace(layout, kind=None, amount=None, hand=None) if chosen else layout
    return replace(layout, colours=colours)


def _count_columns(
    layout: Layout, columns: Columns, finder: ColourFinder
) -> dict[str, Column | None]:
    others = {"colours": layout.kind, "counts": layout.amount, "hands": layout.hand}
    first = {colour: column for column, colour in reversed(layout.colours)}
    roles = {what: columns.get(column) for what, column in others.items() if column is not None}
    return roles or {colour: columns.get(first.get(colour)) for colour in finder.names}


def _guess_names(columns: Columns, layout: Layout, place: str, found: Reading) -> list[Column]:
    free = columns.free([*layout.card_columns, *(column for column, _ in layout.dealings)])
    if parts := columns.name_parts(free):
        return parts
    unusable = cells.OTHER_WORDS - {"id", "no", "nr", "number"} | cells.COLOUR_WORDS
    usable = [c for c in free if not unusable.intersection(cells.words(columns.heading(c)))]
    choices = columns.best_headed(free) or columns.worded(usable) or usable
    if len(choices) == 1:
        return choices
    if not choices:
        found.refuse(place, "No column holds the players' names. Add one headed “Name”.")
    elif layout.card_columns:
        either = listing((f"{c.place} ({quoted(c.title)})" for c in choices), "or", most=4)
        found.refuse(place, f"{either} could hold the names. Choose one, or head it “Name”.")
    return []


def _check_repeats(layout: Layout, columns: Columns, place: str, found: Reading) -> None:
    roles = {column.position: "the names" for column in found.name_columns}
    for position, colour in layout.colours:
        column, first = columns[position], found.count_columns[colour]
        where = f"{place}, {in_sentence(column.place)}"
        if first and first != column:
            found.refuse(where, f"It counts {colour}, as {in_sentence(first.place)} does.")
        if roles.setdefault(position, colour) != colour:
            found.refuse(where, f"It is chosen for both {roles[position]} and {colour}.")


def _check_spare(
    spare: list[Column],
    missing: list[str],
    columns: Columns,
    finder: ColourFinder,
    place: str,
    found: Reading,
) -> None:
    start = min(c.position for c in (*found.name_columns, *found.count_columns.values()) if c)
    for column in spare:
        heading = columns.heading(column)
        written = cells.words(headings.own_title(heading))
        words = {*written, *(word.removesuffix("s") for word in written)}
        foreign = words & cells.COLOUR_WORDS.difference(finder.names)
        if words & (cells.OTHER_WORDS - {"no", "number"}) or headings.name_rank(heading):
            continue
        numeric = any(map(cells.is_number, columns.values(column)))
        if numeric and (foreign or (missing and column.position > start)):
            lack = f" Nothing is headed {listing(missing, 'or')}." if missing else ""
            where = f"{place}, {in_sentence(column.place)}"
            found.refuse(where, f"{not_a_colour(heading, finder)}{lack}")
