"""The printable game: everything to read, cut out and put into envelopes."""

from collections.abc import Sequence
from pathlib import Path

from haggis_core.haggle import Deal, RuleSet
from haggis_host.paper import cutouts, guides
from haggis_host.paper.document import Printed, document


def kit(
    deal: Deal,
    *,
    title: str = "Haggle",
    paper: str = "a4",
    cards: bool = True,
    fair: bool | None = None,
    minutes: int | None = None,
    fonts: Sequence[Path] = (),
) -> Printed:
    """The kit for a deal. Without ``cards``, the host packs card stock from the packing list.

    ``fair`` and ``minutes`` go on the host's sheet. ``fonts`` are tried before the system's.
    """
    texts = [*(envelope.name for envelope in deal), *rule_texts(deal.rules)]
    with document(title, paper, texts, fonts) as page:
        guides.host_sheet(page, deal, cards, fair, minutes)
        guides.packing_list(page, deal)
        guides.handout(page, deal)
        cutouts.labels(page, deal)
        cutouts.rule_cards(page, deal)
        if cards:
            cutouts.colour_cards(page, deal)
        return page.finish()


def rule_texts(rules: RuleSet) -> list[str]:
    """Everything in a rule set that its author wrote."""
    return [
        rules.name,
        rules.description,
        *(word for colour in rules.colours for word in (colour.name, colour.plural, colour.letter)),
        *(text for rule in rules.rules for text in (rule.title, rule.text)),
    ]
