"""A slip for each player to take away: place, hand and ledger."""

from haggis_core.errors import Refusal
from haggis_core.haggle import Result, Score
from haggis_core.haggle.scoring.results import total_words
from haggis_core.text import signed
from haggis_host.paper.document import GREY, LEADING, MARGIN, Box, Document, Printed, document
from haggis_host.paper.kit import rule_texts

MAX_SLIPS = 1000

_PAD, _HEAD, _SIZE = 4.0, 19.0, 8.0
_NUMBER, _POINTS = 6.0, 11.0


def slips(result: Result, *, title: str = "Haggle", paper: str = "a4") -> Printed:
    """The slips, two abreast, in the order of the ranking."""
    if len(result) > MAX_SLIPS:
        raise Refusal(f"Slips are printed for at most {MAX_SLIPS:,} players.")
    with document(title, paper, [*result, *rule_texts(result.rules)]) as page:
        page.start("Score slips")
        width = page.width / 2
        for start in range(0, len(result), 2):
            pair = result.ranking[start : start + 2]
            size = _SIZE
            while (tall := max(_height(page, s, width, size) for s in pair)) > page.bottom - MARGIN:
                size *= 0.9
            strip = page.take(tall)
            for index, score in enumerate(pair):
                box = strip._replace(x=strip.x + index * width, w=width)
                _slip(page, score, len(result), box, size)
        return page.finish()


def _lines(page: Document, text: str, width: float, size: float) -> list[str]:
    return page.wrap(text, width - 2 * _PAD - _NUMBER - _POINTS, size)


def _height(page: Document, score: Score, width: float, size: float) -> float:
    lines = sum(len(_lines(page, line.text, width, size)) + 0.25 for line in score.ledger)
    return 2 * _PAD + _HEAD + lines * size * LEADING


def _slip(page: Document, score: Score, players: int, box: Box, size: float) -> None:
    page.cut_line(box)
    x, y, width, _ = box.inset(_PAD)
    page.block(score.name, Box(x, y, width - 26, 7.5), 14, bold=True)
    page.line(total_words(score.total), Box(x + width - 24, y, 24, 7.5), 18, True, "R")
    place = "" if score.eliminated else f"Place {score.rank} of {players} · "
    page.line(place + page.title, Box(x, y + 7.5, width, 4), 8, grey=GREY)
    page.line(f"Handed in: {score.hand.words}", Box(x, y + 11.5, width, 4.5), 8.5)
    page.rule(x, y + _HEAD - 1.5, width)
    y, step = y + _HEAD, size * LEADING
    for entry in score.ledger:
        page.line(str(entry.rule), Box(x, y, _NUMBER - 1, step), size, grey=GREY)
        page.line(signed(entry.points), Box(x + width - 10, y, 10, step), size, True, "R")
        for line in _lines(page, entry.text, box.w, size):
            page.line(line, Box(x + _NUMBER, y, width - _NUMBER - _POINTS, step), size)
            y += step
        y += step / 4
