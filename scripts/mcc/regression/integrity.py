"""Whether a folder's table of runs is the one that its manifest describes."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from mcc.errors import InputError
from mcc.folder.headers import list_columns
from mcc.folder.manifest import MANIFEST
from mcc.folder.reading import ResultTables
from mcc.vocabulary import ALL

_EVERYONE_HAS = "throughput_kbps"


def read_whole_runs(results: ResultTables) -> pd.DataFrame:
    """A table that was cut short or swapped would pass for a change, or hide one."""
    runs = results.runs
    try:
        cause = _find_mismatch(runs, results.manifest)
    except (KeyError, TypeError, AttributeError) as error:
        raise InputError(f"is damaged: {error!r}", str(results.folder / MANIFEST)) from None
    if cause:
        raise InputError(f"does not match {MANIFEST}: {cause}", str(results.folder / "runs.csv"))
    return runs


def _find_mismatch(runs: pd.DataFrame, manifest: dict[str, Any]) -> str:
    columns = list_columns("runs")
    if lacking := [column for column in columns if column not in runs]:
        return f'it has no column "{lacking[0]}"'
    if (is_empty := runs["value"].isna()).any():
        return f"line {is_empty.argmax() + 2} has no value"
    if (is_repeated := runs.duplicated(columns[:-1])).any():
        return f"line {is_repeated.argmax() + 2} repeats an earlier one"
    if cause := _compare("variant", runs["variant"].unique(), manifest["variants"]):
        return cause
    for name, rows in runs.groupby("variant", sort=False):
        variant = manifest["variants"][name]
        if cause := _check_variant(rows, variant, manifest["seeds"][: variant["runs"]]):
            return f'in variant "{name}", {cause}'
    return ""


def _check_variant(runs: pd.DataFrame, variant: dict[str, Any], seeds: list[int]) -> str:
    sizes = {flow["name"]: len(flow["receivers"]) for flow in variant["flows"]}
    for key, listed in (("seed", seeds), ("window", variant["windows"]), ("flow", sizes)):
        if cause := _compare(key, runs.loc[runs["flow"] != ALL, key].unique().tolist(), listed):
            return cause
    rows = runs[(runs["metric"] == _EVERYONE_HAS) & runs["receiver"].notna()]
    found = rows["seed"].value_counts().reindex(seeds, fill_value=0)
    expected = len(variant["windows"]) * sum(sizes.values())
    for seed, count in found[found != expected].items():
        return f"seed {seed} has {count} throughputs of receivers, where {expected} are due"
    return ""


def _compare(what: str, found: Iterable[object], listed: Iterable[object]) -> str:
    in_table, in_manifest = dict.fromkeys(found), dict.fromkeys(listed)
    causes = [f'{what} "{each}" has no rows' for each in in_manifest if each not in in_table]
    causes += [f'{what} "{each}" is not listed' for each in in_table if each not in in_manifest]
    return causes[0] if causes else ""
