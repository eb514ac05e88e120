"""Results as rows of text, for the terminal and the report alike."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from mcc.folder.manifest import read_own_metrics
from mcc.folder.reading import ResultTables
from mcc.report.cells import show_estimate, show_mean, summarise_flows, tabulate
from mcc.report.content_tables import content_tables
from mcc.scenario.units import show_time
from mcc.text_table import TextTable
from mcc.vocabulary import ALL

PERCENTILES = {
    0: "Slowest",
    10: "10th percentile",
    50: "Median",
    90: "90th percentile",
    100: "Fastest",
}
HEADLINE = [
    "throughput_kbps",
    "loss_ratio",
    "level",
    "convergence_s",
    "efficiency",
    "tcp_ratio",
    "transfer_s",
]
LOADS = ["sender_kbps", "network_kbps"]
PRESENCE = ["presence", "present_kbps", "present_efficiency"]


def result_tables(results: ResultTables) -> list[TextTable]:
    others = (_spread_table(results), _queue_table(results))
    return metric_tables(results) + [table for table in others if table.rows]


def metric_tables(results: ResultTables) -> list[TextTable]:
    makers = (summary_table, _presence_table, _load_table, _own_table)
    return content_tables(results) + [table for make in makers if (table := make(results)).rows]


def throughput_table(results: ResultTables) -> TextTable:
    """The main result: a row for each flow of each variant, and a column for each window."""
    means = summarise_flows(results.flow_values, ["throughput_kbps"])
    cells: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for (variant, window, flow), own in means.items():
        if flow != ALL:
            cells[variant, flow][window] = show_mean(own["throughput_kbps"], results)
    windows = list(dict.fromkeys(window for _, window, _ in means))
    skipped = len(results.manifest["variants"]) == 1
    return TextTable(
        ["Variant", "Flow", *(_name_window(window, results) for window in windows)][skipped:],
        [[*key, *(row.get(each, "") for each in windows)][skipped:] for key, row in cells.items()],
        [
            "A flow's throughput is the mean over its receivers. Time in which a "
            "receiver is absent, or the flow has not started, counts as 0."
        ],
    )


def _name_window(window: str, results: ResultTables) -> str:
    """With its times, if all variants agree on them."""
    variants = results.manifest["variants"].values()
    spans = {tuple(each["windows"][window]) for each in variants if window in each["windows"]}
    times = " to ".join(map(show_time, spans.pop()))
    name = "Whole run" if window == ALL else window
    return name if spans or name == times else f"{name} ({times})"


def summary_table(results: ResultTables) -> TextTable:
    means = summarise_flows(results.flow_values, HEADLINE)
    if len({flow for _, _, flow in means}) == 2:  # "all" would repeat the only flow
        means = {key: own for key, own in means.items() if key[2] != ALL}
    return tabulate(means, HEADLINE, results)


def _presence_table(results: ResultTables) -> TextTable:
    """Of the flows whose receivers miss some of a window."""
    means = summarise_flows(results.flow_values, PRESENCE)
    partial = {k: own for k, own in means.items() if "presence" in own and own["presence"].mean < 1}
    note = (
        "These flows have receivers that come late or go early. Presence is the share of the "
        "window in which they take part, and the other columns count that time alone."
    )
    return tabulate(partial, PRESENCE, results, note)


def _load_table(results: ResultTables) -> TextTable:
    """Of the flows with several receivers, for which multicast and unicast differ."""
    groups = {(o.name, flow.name) for o in results.outlines for flow in o.flows if flow.size > 1}
    flows = {key: own for key, own in results.flow_values.items() if (key[0], key[2]) in groups}
    note = "What each sender puts on its own links, and the same packets summed over all links."
    return tabulate(summarise_flows(flows, LOADS), LOADS, results, note)


def _own_table(results: ResultTables) -> TextTable:
    """Of the metrics that plugins or a program have declared."""
    names = list(read_own_metrics(results.manifest))
    return tabulate(summarise_flows(results.flow_values, names), names, results)


def _spread_table(results: ResultTables) -> TextTable:
    keys = ["variant", "window", "flow"][len(results.manifest["variants"]) == 1 :]
    cells = defaultdict(list)
    for row in results.list_rows("percentiles"):
        if row["metric"] == "present_kbps" and row["percent"] in PERCENTILES:
            cells[tuple(row[key] for key in keys)].append(show_estimate(row["mean"], row["ci95"]))
    return TextTable(
        [key.capitalize() for key in keys] + list(PERCENTILES.values()),
        [[*key, *row] for key, row in cells.items()],
        ["The throughput in kb/s across the receivers of each large group, while present."],
    )


def _queue_table(results: ResultTables) -> TextTable:
    """For a user's program, since ns-3's helpers install queues that it may not know of."""
    links: dict[str, list[str]] = {}
    for variant in results.manifest["variants"].values():
        for source, target, number in variant["wires"]:
            if "counted" in (link := variant["links"][number]):
                links.setdefault(link["queue"], []).append(f"{source} to {target}")
    rows = [
        [queue, ", ".join(own[:4]) + f" and {len(own) - 4} more" * (len(own) > 4)]
        for queue, own in links.items()
    ]
    return TextTable(["Queue", "Links"], rows, [])


def describe_method(manifest: dict[str, Any]) -> str:
    left_out = "".join(f" Left out: {entry}." for entry in manifest["left_out"])
    seeds, changes = describe_seeds(manifest["seeds"]), describe_changes(manifest["set"])
    return seeds + changes + left_out + _describe_emulation(manifest)


def _describe_emulation(manifest: dict[str, Any]) -> str:
    if not (emulation := manifest.get("emulation")):
        return ""
    runs = [run for variant in emulation["runs"].values() for run in variant]
    late, worst = sum(run["is_late"] for run in runs), max(run["late_p99_ms"] for run in runs)
    return (
        f" Emulated on Linux {emulation['kernel']}, with --real {', '.join(emulation['real'])}. "
        + (
            f"Not a measurement: {late} of {len(runs)} runs did not keep to real time."
            if late
            else f"In each run, 99% of the real packets were at most {worst:.2g} ms late."
        )
    )


def describe_changes(settings: list[str]) -> str:
    return "".join(f" Changed by --set {setting}." for setting in settings)


WITH_INTERVALS = ", ± their 95% confidence intervals"


def describe_seeds(seeds: Sequence[int]) -> str:
    if len(seeds) == 1:
        return f"Seed {seeds[0]} alone, so there are no confidence intervals."
    return f"Means over seeds {seeds[0]} to {seeds[-1]}{WITH_INTERVALS}."
