"""Writes the tables of means. One run is in memory at a time, however many seeds there are."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import ExitStack
from itertools import product
from pathlib import Path
from typing import TextIO

import numpy as np

from mcc.analysis.cells import Table, tabulate
from mcc.analysis.counts import Counts
from mcc.analysis.intervals import RunningMeans
from mcc.analysis.periods import Flags
from mcc.analysis.steps import Floats
from mcc.analysis.warnings import find_warnings
from mcc.folder.csv_text import cell, list_cells, show_numbers
from mcc.folder.headers import HEADERS

_PART = 2**16  # cells, whose text is in memory at once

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
    keys: dict[str, _Keys] = {}
    means: dict[str, RunningMeans] = {}
    warnings: dict[tuple[str, str], list[str]] = defaultdict(list)
    for seed, counts in runs:
        for flow, kind, message in find_warnings(counts, seed, ns3):
            warnings[flow, kind].append(message)
        tables = tabulate(counts)
        del counts  # of a large group, it is a third of the memory
        for name, table in tables.items():
            values = np.concatenate([np.empty(0), *(block.values.ravel() for block in table)])
            if name in means:
                means[name].add(values)
            else:
                keys[name], means[name] = _Keys(table), RunningMeans(values)
            if name == "summary":
                keys[name].write(files["runs"], f"{variant},{seed}", [values], ~np.isnan(values))
    for name, mean in means.items():
        columns = [mean.n, mean.mean, mean.ci95()] + [mean.first] * (name == "series")
        keys[name].write(files[name], variant, columns, mean.n > 0)
    for (flow, kind), messages in warnings.items():
        print(
            variant, cell((flow, kind, len(messages), messages[0])), sep=",", file=files["warnings"]
        )


class _Keys:
    """The keys of a table's cells as text: each cell has a stem, and then its last key."""

    def __init__(self, table: Table) -> None:
        stems: list[str] = []
        lasts: list[str] = []
        blocks = []
        size = 0
        for block in table:
            *outer, inner = (list_cells(list(keys)) for keys in block.keys)
            own = [f",{key}," for key in inner]
            blocks.append((size, len(stems), len(lasts), len(own)))
            stems += map(",".join, product(*outer))
            lasts += own
            size += block.values.size
        self._stems, self._lasts = np.array(stems, object), np.array(lasts, object)
        self._blocks = np.array(blocks, np.intp).reshape(-1, 4).T

    def write(self, file: TextIO, head: str, columns: list[Floats], is_kept: Flags) -> None:
        ends = [","] * (len(columns) - 1) + ["\n"]
        for begin in range(0, len(is_kept), _PART):
            cells = begin + np.flatnonzero(is_kept[begin : begin + _PART])
            blocks = np.searchsorted(self._blocks[0], cells, "right") - 1
            first_cell, first_stem, first_last, width = self._blocks[:, blocks]
            stem, last = np.divmod(cells - first_cell, width)
            pieces = [f"{head},"] * (len(cells) * (step := 3 + len(columns)))
            pieces[1::step] = self._stems[first_stem + stem].tolist()
            pieces[2::step] = self._lasts[first_last + last].tolist()
            for place, (column, end) in enumerate(zip(columns, ends, strict=True), start=3):
                pieces[place::step] = show_numbers(column[cells], end).tolist()
            file.write("".join(pieces))
