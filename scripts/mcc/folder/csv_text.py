"""Names and numbers in CSV files."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from mcc.analysis.steps import Floats
from mcc.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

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
_PLAIN_NAMES = re.compile(r'(?:\w[^",\r\n]*+,)*+')

Row = dict[str, Any]
Texts = NDArray[np.object_]


def cell(value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(map(cell, value))
    if isinstance(value, float):
        return "" if value != value else NUMBER % value
    if not isinstance(value, str):
        return "" if value is None else str(value)
    text = "'" + value if _FORMULA.match(value) else value
    return '"' + text.replace('"', '""') + '"' if re.search('[",\r\n]', text) else text


def list_cells(values: Sequence[Any]) -> Iterable[str]:
    """As `cell` gives them, but quickly for the usual kinds of column."""
    kinds = set(map(type, values))
    if kinds == {tuple}:
        columns = ([row[place] for row in values] for place in range(len(values[0])))
        return map(",".join, zip(*map(list_cells, columns), strict=True))
    if kinds == {int}:
        return map(str, values)
    if kinds == {str}:
        line = ",".join(values) + ","
        if line.count(",") == len(values) and _PLAIN_NAMES.fullmatch(line):
            return values
    return map(cell, values)


def show_numbers(values: Floats, end: str) -> Texts:
    """Their cells, each followed by `end`. Many are equal, and formatting one is slow."""
    distinct, places = np.unique(values.view(np.int64), return_inverse=True)  # -0 is not 0
    text = f"{NUMBER}{end} " * len(distinct) % tuple(distinct.view(np.float64).tolist())
    return np.array(text.replace("nan", "").split(" "), object)[places]


def write(table: "pd.DataFrame", path: Path) -> None:
    rows = table.astype(object).where(table.notna(), None).itertuples(index=False)
    write_rows([tuple(table.columns), *rows], path)


def write_rows(rows: Iterable[tuple[object, ...]], path: Path) -> None:
    path.write_text("".join(f"{cell(row)}\n" for row in rows), encoding="utf-8")


def read_rows(path: Path) -> list[Row]:
    """For a small table, which is not worth the time that pandas takes to load."""

    def parse(column: str, text: str) -> object:
        if column not in _NUMERIC:
            return read_name(text)
        return int(text) if _NUMERIC[column] == "int64" else float(text or "nan")

    with blame_file(path), path.open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
        return [dict(zip(header, map(parse, header, row), strict=True)) for row in rows]


def read_in_parts(path: Path) -> Iterator["pd.DataFrame"]:
    """A name stays a name, even if it reads `NA` or `007`."""
    import pandas as pd

    def share_names(column: "pd.Series[str]") -> "pd.Series[str]":
        """As objects, so that the rows share one copy of each."""
        names = pd.array([read_name(name) for name in column.cat.categories], dtype=object)
        return pd.Series(names.take(column.cat.codes.to_numpy()), column.index, dtype=object)

    with blame_file(path):
        columns = pd.read_csv(path, nrows=0).columns
        types = {name: _NUMERIC.get(name, "category") for name in columns}
        empty = {name: [""] for name in columns if name in _NUMERIC}
        with pd.read_csv(
            path, dtype=types, keep_default_na=False, na_values=empty, chunksize=500_000
        ) as parts:
            for part in parts:
                yield part.assign(
                    **{name: share_names(part[name]) for name in columns if name not in _NUMERIC}
                )


def read(path: Path) -> "pd.DataFrame":
    import pandas as pd

    return pd.concat(read_in_parts(path), ignore_index=True)


def read_name(text: str) -> str:
    return text[1:] if text[:1] == "'" and _FORMULA.match(text) else text


@contextmanager
def blame_file(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", str(path)) from None
    except (ValueError, IndexError, csv.Error) as error:
        raise InputError(f"is damaged: {error}", str(path)) from None
