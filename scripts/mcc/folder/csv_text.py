"""Names and numbers in CSV files."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import pandas as pd

from mcc.errors import InputError

NUMBER = "%.10g"
_NUMERIC = {
    "seed": "int64",
    "receiver": "Int64",
    "n": "int64",
    "time_s": "int64",
    "link": "int64",
    "runs": "int64",
    "percent": "int64",
} | dict.fromkeys(
    ["value", "mean", "ci95", "deviation", "first_run", "measured", "measured_ci95"], "float64"
)
# A spreadsheet would work such a cell out as a formula, unless an apostrophe leads it.
_FORMULA = re.compile(r"'*[-=+@\t\r]")


def cell(value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(map(cell, value))
    if isinstance(value, float):
        return "" if value != value else NUMBER % value
    if not isinstance(value, str):
        return "" if value is None or value is pd.NA else str(value)
    text = "'" + value if _FORMULA.match(value) else value
    return '"' + text.replace('"', '""') + '"' if re.search('[",\r\n]', text) else text


def write(table: pd.DataFrame, path: Path) -> None:
    rows: Iterable[tuple[object, ...]] = [tuple(table.columns), *table.itertuples(index=False)]
    path.write_text("".join(f"{cell(row)}\n" for row in rows), encoding="utf-8")


def read_in_parts(path: Path) -> Iterator[pd.DataFrame]:
    """A name stays a name, even if it reads `NA` or `007`."""
    try:
        columns = pd.read_csv(path, nrows=0).columns
        types = {name: _NUMERIC.get(name, "category") for name in columns}
        empty = {name: [""] for name in columns if name in _NUMERIC}
        with pd.read_csv(
            path, dtype=types, keep_default_na=False, na_values=empty, chunksize=500_000
        ) as parts:
            for part in parts:
                yield part.assign(
                    **{name: _names(part[name]) for name in columns if name not in _NUMERIC}
                )
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", str(path)) from None
    except ValueError as error:
        raise InputError(f"is damaged: {error}", str(path)) from None


def read(path: Path) -> pd.DataFrame:
    return pd.concat(read_in_parts(path), ignore_index=True)


def _names(column: "pd.Series[str]") -> "pd.Series[str]":
    """As objects, so that the rows share one copy of each."""
    plain = [
        name[1:] if name[:1] == "'" and _FORMULA.match(name) else name
        for name in column.cat.categories
    ]
    return pd.Series(
        pd.array(plain, dtype=object).take(column.cat.codes.to_numpy()), column.index, dtype=object
    )
