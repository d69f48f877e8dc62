"""Our exercises, a file for each topic. Each is a function, called only when it is first needed."""

from functools import cache
from importlib import import_module

from haggis_core.errors import Refusal
from haggis_core.learn.checking.exercise import Exercise
from haggis_core.text import listing, quoted

# Progress is kept by id, so an id never changes, and no topic shares a name with a stage or drill.
_TOPICS = {
    "shapes": "pair run stair wild fewest is-set is-run",
    "ladder": "rainbow dud cheapest gift has-suited has-rainbow",
    "counting": "pairs runs rainbows hands points",
    "odds": "card hidden red-bomb suited holds simulate rainbow",
    "betting": "margin even both value settle",
    "ledger": "basic catches attack pyramid hand-in score yellows",
    "clues": "blue values possible enough impostor solve",
    "information": "gamble threshold peek useless worth",
    "gains": "mine together both price swaps",
    "minimax": "lead reply count tree value singles",
}
IDS = tuple(f"{topic}.{name}" for topic, names in _TOPICS.items() for name in names.split())


def exercises() -> tuple[Exercise, ...]:
    """Every exercise, topic by topic, from the easiest to the hardest."""
    return tuple(map(exercise, IDS))


def exercise(id: str) -> Exercise:
    """One exercise, such as ``odds.suited``. Raises `Refusal` if there is none with that id."""
    if id not in IDS:
        topic = str(id).partition(".")[0]
        near = [each for each in IDS if each.startswith(f"{topic}.")]
        offer = f"Try {listing(near, 'or')}." if near else f"The topics are {listing(_TOPICS)}."
        raise Refusal(f"There is no exercise called {quoted(id)}. {offer}")
    return _built(id)


@cache
def _built(id: str) -> Exercise:
    topic, name = id.replace("-", "_").split(".")
    made: Exercise = getattr(import_module(f"{__name__}.{topic}"), name)()
    made.id = id
    if callable(made.answer):
        made.starter += f'\n\n\nCheck("{id}", answer={made.answer.__name__})'
    else:
        made.starter = f'Check("{id}", answer=...)'
    return made
