"""The kit's pages to read: the host's sheet, the packing list and the players' handout."""

import math
from collections.abc import Sequence

from haggis_core.haggle import ORIGINAL, Colour, Deal
from haggis_core.text import counted, listing
from haggis_host.paper.document import GREY, Box, Document

CREDIT = "Haggle is a game by Sid Sackson. This is an unofficial aid."

_COUNTED = {"trades": "how many trades you made", "partners": "how many people you traded with"}
_ROW = 6.6
_USUAL_LENGTH = "twenty minutes suits a class"


def host_sheet(
    page: Document, deal: Deal, cards: bool, fair: bool | None, minutes: int | None
) -> None:
    """How to run the game, and every secret."""
    rules = deal.rules
    page.start("Host's sheet: keep it secret")
    page.heading(f"{page.title}: the host's sheet", 20)
    page.paragraph(" · ".join(options(deal, fair)), 9.5)
    page.paragraph("Keep this sheet and the packing list to yourself.", 9.5, grey=GREY)
    if deal.warning:
        page.paragraph(deal.warning, 9.5, "!")
    page.heading("What to do", 12)
    for number, step in enumerate(_steps(deal, cards, minutes), 1):
        page.paragraph(step, 9.5, f"{number}.")
    page.heading("All the rules", 12)
    values = listing(f"{colour.name} {colour.value}" for colour in rules.colours)
    page.paragraph(f"The basic values are {values}.", 9.5)
    for rule in rules.rules:
        page.paragraph(rule.text, 9.5, f"{rule.number}.")
    page.heading("Rulings", 12)
    page.paragraph("Where the cards are silent, the scoring makes these choices.", 9, grey=GREY)
    for note in rules.notes:
        page.paragraph(note, 9, "•")


def options(deal: Deal, fair: bool | None) -> list[str]:
    """What it takes to deal these envelopes again."""
    return [
        deal.rules.name,
        f"{len(deal.players)} players",
        counted(len(deal.spares), "spare envelope"),
        f"{counted(len(deal[0].rules), 'rule card')} each",
        *([] if fair is None else [f"fair start {'on' if fair else 'off'}"]),
        f"seed {deal.seed}",
    ]


def _steps(deal: Deal, cards: bool, minutes: int | None) -> list[str]:
    length = f"the clock is set to {counted(minutes, 'minute')}" if minutes else _USUAL_LENGTH
    first, second = deal.rules.colours[:2]
    stock = listing(deal.rules.colours[i].counted(n) for i, n in enumerate(deal.deck.values()))
    numbers = "".join(f", {6 - n} {name}" for n, name in enumerate(deal.rules.dealings))
    own = "" if deal.rules == ORIGINAL else " --rules RULES"
    return [
        "Print on one side only. Cut out the labels and the cards, which are grouped by envelope."
        if cards
        else f"Print on one side only, and cut out the labels and rule cards. You need {stock}.",
        "Fill the envelopes, check them against the packing list, and hand them out with the "
        f"handout. Give the players an end time: {length}.",
        "Collect the envelopes. Run “haggle host”; if this game is not on the desk yet, start one "
        "with the options at the top of this sheet. Type a line for each envelope, such as "
        f"“{deal[0].name}: 4{first.letter} 3{second.letter}{numbers}”, then reveal the result. "
        f"Or save the lines in a file and run “haggle score FILE --seed {deal.seed}{own}”.",
    ]


def packing_list(page: Document, deal: Deal) -> None:
    """What goes into each envelope."""
    page.start("Packing list: keep it secret")
    page.heading("Packing list", 20)
    _packing_headings(page, deal)
    for envelope in deal:
        if page.y + _ROW > page.bottom:
            page.new_page()
            _packing_headings(page, deal)
        counts = [str(count or "–") for count in envelope.cards.counts]
        rules = ", ".join(map(str, envelope.rules))
        _packing_row(page, [str(envelope.number), envelope.name, *counts, rules])
    totals = [*map(str, deal.deck.values()), str(sum(len(envelope.rules) for envelope in deal))]
    _packing_row(page, ["", "Cards in all", *totals], bold=True)


def _packing_headings(page: Document, deal: Deal) -> None:
    colours = deal.rules.colours
    fit = len(colours) <= 10 and not any(" " in name for name in colours.names)
    if not fit:
        page.paragraph(" · ".join(f"{c.letter} = {c.name}" for c in colours), 8, grey=GREY)
        page.y += 2
    strip = page.take(5)
    for colour, box in zip(colours, _columns(strip, len(colours))[2:], strict=False):
        page.symbol(colour, box.x + box.w / 2 - 2.4, box.y, 4.8)
    names = [colour.name if fit else colour.letter for colour in colours]
    _packing_row(page, ["No.", "Envelope", *names, "Rule cards"], bold=True)


def _packing_row(page: Document, cells: Sequence[str], bold: bool = False) -> None:
    strip = page.take(_ROW)
    for index, box in enumerate(_columns(strip, len(cells) - 3)):
        box = box._replace(x=box.x + 0.5, w=box.w - 1)
        page.line(cells[index], box, 9.5, bold, "L" if index < 2 else "C")
    page.rule(strip.x, strip.y + strip.h, strip.w, 0 if bold else 190)


def _columns(strip: Box, colours: int) -> list[Box]:
    each = min(17, 100 / colours)
    widths = [10, strip.w - 40 - each * colours, *[each] * colours, 30]
    return [strip._replace(x=strip.x + sum(widths[:i]), w=w) for i, w in enumerate(widths)]


def handout(page: Document, deal: Deal) -> None:
    """One page for the players. It holds no rule card and no value."""
    rules = deal.rules
    page.start("Players' handout")
    page.heading(page.title, 34)
    page.paragraph("Hand in the most valuable cards. But first find out what is valuable.", 15)
    page.y += 4
    abreast = len(rules.colours) if len(rules.colours) <= 8 else math.ceil(len(rules.colours) / 2)
    for start in range(0, len(rules.colours), abreast):
        strip = _symbols(page, rules.colours[start : start + abreast], abreast)
    keep_count = "Note down whom you trade with, each time. At the end, write on your envelope"
    numbers = listing(_COUNTED[name] for name in rules.dealings)
    steps = (
        f"Open your envelope. You have {rules.cards_per_player} cards to trade and "
        f"{counted(len(deal[0].rules), 'rule card')}. Keep them hidden.",
        f"The game has {counted(len(rules.rules), 'rule')}. They all count for everyone, even the "
        "ones that you never see.",
        "Walk about and haggle. You can swap cards, swap rules, sell a look at a rule, or just "
        "tell somebody what you know. Any deal is allowed if you both agree.",
        "When the time is up, put the cards that you want scored into your envelope and hand it "
        "in. You do not have to hand in every card. The highest score wins.",
        *([f"{keep_count} {numbers}."] if numbers else []),
    )
    for number, step in enumerate(steps, 1):
        page.paragraph(step, 12.5, f"{number}.")
    page.heading("What I have found out", 14)
    while page.y + 16 < page.bottom:
        page.rule(strip.x, page.take(9).y + 9, strip.w)
    page.line(CREDIT, Box(strip.x, page.bottom + 1.5, strip.w / 2, 4), 7, grey=GREY)


def _symbols(page: Document, colours: Sequence[Colour], abreast: int) -> Box:
    strip = page.take(30)
    each = min(32, strip.w / abreast)
    for index, colour in enumerate(colours):
        x = strip.x + (strip.w - each * len(colours)) / 2 + index * each
        page.symbol(colour, x + each / 2 - 8, strip.y + 2, 16)
        page.line(colour.name, Box(x + 1, strip.y + 20, each - 2, 7), 13, True, "C")
    return strip
