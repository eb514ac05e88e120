"""A comparison, for people and for a CI server."""

import math
import re
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

import pandas as pd

from mcc.errors import RunError
from mcc.regression.comparison import FALSE_ALARMS, LEAST_CHANGE
from mcc.report.cells import show_estimate
from mcc.scenario.variants import DEFAULT
from mcc.text_table import TextTable

FAILURES = ("changed", "gone")
MOST_ROWS = 40


class Case(NamedTuple):
    suite: str
    name: str
    failures: list[str]


def _show(row: dict[Any, Any]) -> list[str]:
    flow = row["flow"] + ("" if pd.isna(row["receiver"]) else f", receiver {row['receiver']}")
    means = [show_estimate(row[key], float("nan")) for key in ("old_mean", "new_mean")]
    change = "from 0" if math.isinf(row["change"]) else f"{row['change']:+.1%}"
    chance = f"{row['p']:.1g}" if row["p"] else "no spread"  # a t test needs some
    evidence = ["gone", ""] if row["outcome"] == "gone" else [change, f"{chance}, {row['test']}"]
    return [row["scenario"], row["variant"], row["window"], flow, row["metric"], *means, *evidence]


def tabulate(comparison: pd.DataFrame) -> TextTable:
    """Flows come before single receivers."""
    failed = comparison[comparison["outcome"].isin(FAILURES)]
    shown = failed.sort_values("receiver", na_position="first", kind="stable")[:MOST_ROWS]
    header = [
        "Scenario",
        "Variant",
        "Window",
        "Flow",
        "Metric",
        "Old",
        "New",
        "Change",
        "Corrected p",
    ]
    notes = [f"And {len(failed) - MOST_ROWS:,} more."] * (len(failed) > MOST_ROWS)
    return TextTable(header, [_show(row) for row in shown.to_dict("records")], notes)


def sum_up(comparison: pd.DataFrame) -> str:
    counts = comparison["outcome"].value_counts()
    others = {"gone": "are gone", "new": "are new", "untested": "have too few runs to tell"}
    return (
        f"{counts.get('changed', 0):,} of {len(comparison):,} "
        f"means changed by {LEAST_CHANGE:.0%} or more "
        f"with a corrected p under {FALSE_ALARMS}"
        + "".join(f"; {counts[name]:,} {text}" for name, text in others.items() if name in counts)
        + "."
    )


def warn_of_few_seeds(comparison: pd.DataFrame) -> list[str]:
    """Lines about the differences that are large enough to count, but may be noise."""
    unproven = comparison[comparison["seeds_needed"].notna()]
    if unproven.empty:
        return []
    # One of a whole flow says more than one of a receiver, and a share of 0 says nothing.
    clearest = min(
        unproven.to_dict("records"),
        key=lambda row: (math.isinf(row["change"]), pd.notna(row["receiver"]), row["seeds_needed"]),
    )
    scenario, variant, window, flow, metric, old, new, change, _ = _show(clearest)
    place = [scenario] * (comparison["scenario"].nunique() > 1)
    place += [f'variant "{variant}"'] * (variant != DEFAULT) + [f'window "{window}"']
    seeds, count = min(clearest["old_n"], clearest["new_n"]), len(unproven)
    reach = f" ({change}), and {seeds:.0f} seeds can only show a change of "
    reach += f"{clearest['detectable']:.1%} or more"
    half = _round_up(unproven["seeds_needed"].quantile(0.5, interpolation="lower"))
    return [
        f"Too few seeds: {count:,} other {'means differ' if count > 1 else 'mean differs'} by "
        f"{LEAST_CHANGE:.0%} or more, which may be a real change or noise.",
        f"  {'The clearest' if count > 1 else 'It'} is {metric} of {flow} ({', '.join(place)}).",
        f"  It went from {old} to {new}{reach * math.isfinite(clearest['change'])}.",
        f"  If that is real, about {_round_up(clearest['seeds_needed']):,} seeds on each side "
        "would show it." + f" About {half:,} would show half of the {count:,}." * (count > 2),
    ]


def _round_up(seeds: float) -> int:
    """The estimate is too rough for more digits."""
    step = 5 if seeds < 100 else 10 ** (len(str(int(seeds))) - 1) // 2
    return int(math.ceil(seeds / step) * step)


def list_cases(comparison: pd.DataFrame) -> list[Case]:
    """One for each metric of each variant."""
    keys = ["scenario", "variant", "metric"]
    failures: dict[tuple[str, ...], list[str]] = {
        key: [] for key in comparison[keys].drop_duplicates().itertuples(index=False, name=None)
    }
    for row in comparison[comparison["outcome"].isin(FAILURES)].to_dict("records"):
        _, _, window, flow, _, old, new, change, _ = _show(row)
        failures[tuple(row[key] for key in keys)].append(
            f"{flow} in {window}: from {old} to {new} ({change})"
        )
    return [
        Case(scenario, f"{variant}: {metric}", each)
        for (scenario, variant, metric), each in failures.items()
    ]


def write_junit(cases: list[Case], path: Path) -> None:
    def add(parent: ElementTree.Element, name: str, own: list[Case]) -> ElementTree.Element:
        parent.attrib |= {
            "name": name,
            "tests": str(len(own)),
            "failures": str(sum(bool(case.failures) for case in own)),
        }
        return parent

    root = add(ElementTree.Element("testsuites"), "mcc", cases)
    for name in dict.fromkeys(case.suite for case in cases):
        own = [case for case in cases if case.suite == name]
        suite = add(ElementTree.SubElement(root, "testsuite"), name, own)
        for case in own:
            element = ElementTree.SubElement(suite, "testcase", classname=name, name=case.name)
            if case.failures:
                failure = ElementTree.SubElement(element, "failure", message=case.failures[0])
                failure.text = "\n".join(case.failures[:MOST_ROWS])
    ElementTree.indent(root)
    text = re.sub(
        "[\x00-\x08\x0b\x0c\x0e-\x1f]", " ", ElementTree.tostring(root, "unicode")
    )  # XML has none
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f'<?xml version="1.0" encoding="utf-8"?>\n{text}\n', encoding="utf-8")
    except OSError as error:
        raise RunError(f"cannot write {path}: {error.strerror}") from None
