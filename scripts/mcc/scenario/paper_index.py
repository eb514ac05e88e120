"""Which of our outputs stands for each figure and table of the papers."""

import csv
from collections import defaultdict
from typing import NamedTuple

from mcc.scenario.files import BUNDLED

NETWORK = "network"
VERDICTS = "verdicts"


class Entry(NamedTuple):
    paper: str
    item: str
    scenario: str
    outputs: str  # names of figures, or one of the two above; separated by spaces
    parts: str  # figures that each show a part of those
    note: str  # why there is no output, or how it differs


def read() -> list[Entry]:
    with (BUNDLED / "index.csv").open(encoding="utf-8", newline="") as file:
        return [Entry(**row) for row in csv.DictReader(file)]


def label_outputs(scenario: str) -> dict[str, str]:
    """For each output of a bundled scenario, its numbers in the paper."""
    items = defaultdict(list)
    for entry in read():
        for output in (
            f"{entry.outputs} {entry.parts}".split() if entry.scenario == scenario else ()
        ):
            items[output].append(entry.item)
    return {output: ", ".join(numbers) for output, numbers in items.items()}


def list_parts(scenario: str) -> set[str]:
    return {part for entry in read() if entry.scenario == scenario for part in entry.parts.split()}
