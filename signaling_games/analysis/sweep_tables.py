"""Find one's way in the table that `sweep` returns."""

import pandas as pd


def varied_parameters(table: pd.DataFrame) -> list[str]:
    """The parameters that have more than one value. A sweep's come before the column `run`."""
    if "run" not in table:
        raise ValueError("expected a table with a column run, such as sweep returns")
    parameters = table.columns[: list(table.columns).index("run")]
    return [name for name in parameters if table[name].nunique(dropna=False) > 1]


def run_ends(table: pd.DataFrame) -> pd.DataFrame:
    """Each run's last row."""
    ends = table[table["final"]] if "final" in table else table
    if ends.empty:
        raise ValueError("the table has no run's last row")
    return ends


def run_keys(table: pd.DataFrame) -> list[str]:
    """The columns that tell apart the runs of one combination of parameters."""
    return [name for name in ("run", "repeat") if name in table]
