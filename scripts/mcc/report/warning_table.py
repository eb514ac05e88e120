"""Warnings as rows of text."""

from collections import defaultdict
from typing import TYPE_CHECKING, Any

from mcc.folder.reading import ResultTables
from mcc.scenario.plan import group_of
from mcc.text_table import TextTable

if TYPE_CHECKING:
    import pandas as pd

MOST_ROWS = 30


def warning_table(results: ResultTables) -> TextTable:
    """The flows that one `count` makes share a row, which has the first one's message."""
    found: dict[tuple[str, str, str], list[dict[Any, Any]]] = defaultdict(list)
    for row in results.list_rows("warnings"):
        found[row["variant"], group_of(row["flow"]), row["kind"]].append(row)
    variants = results.manifest["variants"]
    rows = [
        [
            variant,
            first["flow"] + f" and {len(others)} more" * bool(others),
            kind,
            f"{first['runs']} of {variants[variant]['runs']}",
            first["message"],
        ]
        for (variant, _, kind), (first, *others) in found.items()
    ]
    skipped = len(variants) == 1
    return _shorten(
        ["Variant", "Flow", "Warning", "Runs", "Why"][skipped:], [r[skipped:] for r in rows]
    )


def overview_table(warnings: dict[str, "pd.DataFrame"]) -> TextTable:
    """Takes the warnings of several result folders, and says where to find each kind."""
    places: dict[tuple[str, str], list[str]] = defaultdict(list)
    for folder, table in warnings.items():
        for key in dict.fromkeys(zip(table["kind"], table["flow"].map(group_of), strict=True)):
            places[key].append(folder)
    rows = [[*key, ", ".join(folders)] for key, folders in places.items()]
    return TextTable(["Warning", "Flow", "See the report of"], rows, [])


def _shorten(header: list[str], rows: list[list[str]]) -> TextTable:
    more = len(rows) - MOST_ROWS
    return TextTable(header, rows[:MOST_ROWS], [f"warnings.csv has {more:,} more."] * (more > 0))
