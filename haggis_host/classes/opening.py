"""What ``haggis teach`` sets up before it serves."""

from haggis_core.names import MAX_NAME, name_key
from haggis_host.classes.classes import Classes, SchoolClass
from haggis_host.classes.id_columns import ClassList
from haggis_host.classes.students import Students, called
from haggis_host.storage import Store

FIRST_TITLE = "My class"


def open_class(store: Store, listed: ClassList | None = None, title: str = "") -> SchoolClass:
    """The class to teach: the one last taught, or the one that a list belongs to, or a new one.

    A list that was loaded before changes nothing, so a restart brings back nobody who was removed.
    """
    classes = Classes(store)
    with store.write():
        if listed is None:
            return classes.current() or classes.create(FIRST_TITLE)
        chosen = _class_of(store, listed) or classes.create(_free(classes, title))
        if chosen.list_hash != listed.digest:
            Students(store, chosen.id).load(listed)
        classes.choose(chosen.id)
        return classes.get(chosen.id)


def _class_of(store: Store, listed: ClassList) -> SchoolClass | None:
    """The one that had this list, or has most of its names, or else has nobody yet."""
    classes = Classes(store).all()
    students = {it.id: Students(store, it.id).all() for it in classes}

    def shares_most(school_class: SchoolClass) -> bool:
        known = students[school_class.id]
        return 2 * sum(bool(called(known, name)) for name in listed.rows) > len(listed.rows)

    for test in (
        lambda it: it.list_hash == listed.digest,
        shares_most,
        lambda it: it.title == FIRST_TITLE and not students[it.id],
    ):
        for found in filter(test, classes):
            return found
    return None


def _free(classes: Classes, title: str) -> str:
    taken = {name_key(it.title) for it in classes.all()}
    title = title[: MAX_NAME - 4].strip() or FIRST_TITLE
    numbered = (f"{title} {number}" for number in range(2, len(taken) + 2))
    return next(each for each in (title, *numbered) if name_key(each) not in taken)
