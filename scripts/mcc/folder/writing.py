"""Writes the tables of means. One run is in memory at a time, however many seeds there are."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import cache
from itertools import chain, compress, product
from pathlib import Path
from typing import Any, TextIO

import numpy as np

from mcc.analysis.cells import Table, tabulate
from mcc.analysis.counts import Counts
from mcc.analysis.intervals import RunningMeans
from mcc.analysis.steps import Floats
from mcc.analysis.warnings import find_warnings
from mcc.folder.csv_text import NUMBER, cell

HEADERS = {
    "runs": "variant,seed,window,flow,receiver,metric,value",
    "summary": "variant,window,flow,receiver,metric,n,mean,ci95",
    "series": "variant,flow,receiver,metric,time_s,n,mean,ci95,first_run",
    "links": "variant,window,link,from,to,metric,n,mean,ci95",
    "percentiles": "variant,window,flow,metric,percent,n,mean,ci95",
    "warnings": "variant,flow,kind,runs,message",
}

Runs = Iterable[tuple[int, Counts]]


def write_tables(folder: Path, variants: Iterable[tuple[str, Runs]], ns3: str) -> None:
    with ExitStack() as stack:
        files: dict[str, TextIO] = {
            name: stack.enter_context(
                (folder / f"{name}.csv").open("w", encoding="utf-8", newline="")
            )
            for name in HEADERS
        }
        for name, header in HEADERS.items():
            print(header, file=files[name])
        for variant, runs in variants:
            _write_variant(files, cell(variant), runs, ns3)


def _write_variant(files: dict[str, TextIO], variant: str, runs: Runs, ns3: str) -> None:
    tables: dict[str, Table] = {}
    means: dict[str, RunningMeans] = {}
    warnings: dict[tuple[str, str], list[str]] = defaultdict(list)
    for seed, counts in runs:
        for flow, kind, message in find_warnings(counts, seed, ns3):
            warnings[flow, kind].append(message)
        tables = tabulate(counts)
        for name, table in tables.items():
            values = np.concatenate([np.empty(0), *(block.values.ravel() for block in table)])
            if name in means:
                means[name].add(values)
            else:
                means[name] = RunningMeans(values)
            if name == "summary":
                _write_rows(files["runs"], f"{variant},{seed}", table, [values], values)
    for name, mean in means.items():
        columns = [mean.n, mean.mean, mean.ci95()] + [mean.first] * (name == "series")
        _write_rows(files[name], variant, tables[name], columns, np.where(mean.n > 0, 0, np.nan))
    for (flow, kind), messages in warnings.items():
        print(
            variant, cell((flow, kind, len(messages), messages[0])), sep=",", file=files["warnings"]
        )


def _write_rows(
    file: TextIO, head: str, table: Table, columns: list[Floats], defined_by: Floats
) -> None:
    is_kept = ~np.isnan(defined_by)
    form = ",".join([NUMBER] * len(columns))
    numbers = zip(*(column[is_kept].tolist() for column in columns), strict=True)
    keys = compress(_list_keys(table), is_kept.tolist())
    file.writelines(
        f"{head},{','.join(key)},{(form % row).replace('nan', '')}\n"
        for key, row in zip(keys, numbers, strict=True)
    )


def _list_keys(table: Table) -> Iterator[tuple[str, ...]]:
    as_cell: Callable[[Any], str] = cache(cell)  # the blocks of many flows repeat their names
    return chain.from_iterable(
        product(*(map(as_cell, keys) for keys in block.keys)) for block in table
    )
