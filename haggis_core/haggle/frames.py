"""Tables for pandas, which is imported only when somebody asks for one."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    import pandas as pd

Frame: TypeAlias = "pd.DataFrame"
Series: TypeAlias = "pd.Series[Any]"


def frame(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> Frame:
    """A table whose first column is its index."""
    import pandas as pd

    return pd.DataFrame(list(rows), columns=list(columns)).set_index(columns[0])
