"""Finds the clauses that answer a few words, or a question."""

import re
import unicodedata
from collections import Counter
from functools import cache
from math import log
from typing import NamedTuple

from haggis_core.clauses import GAMES, Clause, clause, clauses

_HEADING_WEIGHT = 30
_READING = re.compile(r" = \w+:[\w:]+")  # in an example; it is drawn, not shown as text
_FILLER = frozenset(
    re.findall(
        r"\w+",
        "a about an and any are at be by can could do does for get happen happens how i if in is it"
        " many may me mean much my of on or rule rules s should the there to what when where which"
        " who why with work works you your",
    )
)
#: What players say, and the word that the rules use for it.
_OUR_WORDS = {
    "color": "colour",
    "gamble": "bet",
    "jack": "j",
    "joker": "wild",
    "king": "k",
    "queen": "q",
    "straight": "run",
    "trump": "bomb",
    "wager": "bet",
    "wildcard": "wild",
    "3579": "bomb",
}
#: Questions whose words, taken one by one, lead to other clauses than the one that answers them.
_QUESTIONS = {
    "haggis.goal": ("how many players", "how to play"),
    "haggis.deal": ("how many cards", "how many cards each", "hand size", "set up", "setup"),
    "haggis.wild.stand": ("can a wild be a 2", "what can a wild be"),
    "haggis.game.dealer": ("who goes first", "who plays first", "who starts", "who begins"),
    "haggis.game.end": ("how do I win", "who wins"),
    "haggis.edition": ("4 players", "four players"),
}


class _Entry(NamedTuple):
    clause: Clause
    heading: set[str]
    text: Counter[str]


class Results(NamedTuple):
    """The best clauses first. Unless ``complete``, each has only some of the words."""

    clauses: list[Clause]
    complete: bool = True


def search(query: str) -> Results:
    """The clauses of both games that have the most of the query's words, in any of their forms."""
    meant = _meant(query)
    terms = [_stems_for(word) for word in meant]
    weights = {entry.clause: [_weight(entry, term) for term in terms] for entry in _index()}
    matched = {each: sum(map(bool, row)) for each, row in weights.items()}
    most = max(matched.values())
    found = [each for each in weights if matched[each] == most > 0]
    found.sort(key=lambda each: -sum(weights[each]))
    answers = [clause(key) for key, asked in _QUESTIONS.items() if meant in map(_meant, asked)]
    if answers and most < len(terms):
        return Results(answers)
    return Results(list(dict.fromkeys(answers + found)), most == len(terms))


def _meant(query: str) -> list[str]:
    """The words that matter, each once."""
    words = list(dict.fromkeys(_words(query)))
    return [word for word in words if word not in _FILLER] or words


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold())


def _stems(words: list[str]) -> list[str]:
    from snowballstemmer import stemmer  # only once somebody searches, to keep a kernel small

    stems: list[str] = stemmer("english").stemWords(words)
    return stems


@cache
def _texts() -> dict[Clause, tuple[list[str], list[str]]]:
    """The words of each clause's heading, and of its text."""
    return {
        each: (_words(f"{each.id} {each.title}"), _words(_READING.sub("", each.text)))
        for game in GAMES
        for each in clauses(game)
    }


@cache
def _vocabulary() -> dict[str, str]:
    """The stem of each word in the rules, and of each that players use instead."""
    words = sorted({word for heading, text in _texts().values() for word in heading + text})
    theirs = zip(_OUR_WORDS, _stems(list(_OUR_WORDS.values())), strict=True)
    return dict(zip(words, _stems(words), strict=True)) | dict(theirs)


@cache
def _index() -> list[_Entry]:
    stem = _vocabulary().__getitem__
    return [
        _Entry(
            each, {stem(word) for word in heading if word not in _FILLER}, Counter(map(stem, text))
        )
        for each, (heading, text) in _texts().items()
    ]


def _stems_for(word: str) -> frozenset[str]:
    """A word's stem in the rules. One that they lack may be the start of a word being typed."""
    vocabulary = _vocabulary()
    (stem,) = _stems([word])
    if stem in vocabulary.values():
        return frozenset([stem])
    return frozenset(ours for known, ours in vocabulary.items() if known.startswith((word, stem)))


def _weight(entry: _Entry, stems: frozenset[str]) -> float:
    """A word counts most in a short heading, and less each time that the text repeats it."""
    repeats = sum(entry.text[stem] for stem in stems)
    return _HEADING_WEIGHT * bool(entry.heading & stems) / len(entry.heading) + log(1 + repeats)
