"""The columns that every source of names fills."""

from collections.abc import Iterable

import pandas as pd

Row = tuple[str, str, str, str, float]
COLUMNS = ["name", "part", "country", "gender", "count"]


def table(rows: Iterable[Row], source: str) -> pd.DataFrame:
    return pd.DataFrame(rows, columns=COLUMNS).astype({"count": float}).assign(source=source)
