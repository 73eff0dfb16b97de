"""pandas DataFrames to grids, and Tables to DataFrames."""

from datetime import date, datetime
from numbers import Integral, Real

import numpy as np
import pandas as pd

from dipxl.model.grid import Cell, Grid
from dipxl.model.table import Table
from dipxl.workbook.memory import Grids


def is_frame(source: object) -> bool:
    """True for a pandas DataFrame."""
    return isinstance(source, pd.DataFrame)


def _cell(value: object) -> Cell:
    if value is None or value is pd.NA or value is pd.NaT:
        return None
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, date):
        return value.date() if isinstance(value, datetime) else value
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real):
        return None if np.isnan(float(value)) else float(value)
    return str(value)


def as_source(games: pd.DataFrame) -> Grids:
    """The frame as a Games sheet with its header in row 1. A named index counts as a column."""
    if any(name is not None and name not in games.columns for name in games.index.names):
        games = games.reset_index()
    rows = [list(map(_cell, row)) for row in (tuple(games.columns), *games.itertuples(index=False, name=None))]
    return Grids("The DataFrame", Grid("Games", rows))


def as_frame(table: Table) -> pd.DataFrame:
    """A report as a DataFrame. Whole numbers stay whole where some are blank, and dates are datetimes."""
    frame = pd.DataFrame(list(table.rows), columns=table.headers)
    for at, column in enumerate(table.columns):
        values = frame[column.header]
        if column.kind == "date":
            frame[column.header] = pd.to_datetime(values)
        elif column.kind in ("number", "change") and values.isna().any():
            is_whole = all(row[at] is None or isinstance(row[at], int) for row in table.rows)
            frame[column.header] = values.astype("Int64" if is_whole else "float64")
    return frame
