"""docs/reference/metrics.md, from the table of metrics."""

from mcc.analysis.measures import Aggregation, Metric, Series
from mcc.analysis.metrics import METRICS
from mcc.text_table import TextTable
from mcc.vocabulary import CONTROLLED, MULTICAST, Kind

_KINDS = {frozenset(Kind): "any", CONTROLLED: "all but CBR", MULTICAST: "multicast"}
_SERIES = {
    Series.NOBODY: "",
    Series.FLOW: "flow",
    Series.FEW_RECEIVERS: "flow, up to 16 receivers",
    Series.WHOLE_SAMPLE: "flow, all sampled receivers",
}

_INTRODUCTION = """\
# Metrics

These are the quantities that mcc measures in each run. Most are measured for each receiver over
a window, which is a named span of simulated time. The flow `all` stands for the
congestion-controlled flows together, which are all but CBR.

[Results](results.md#metrics) explains how absent receivers count and how flows are compared, and
[the glossary](glossary.md) explains the terms. You can also
[add metrics of your own](../guides/own-metrics.md). `./mcc renew reference` writes this page from
the code.

## Definitions"""

_OWNERS = """\
The time series of a large group also have `throughput_p10_kbps` and `throughput_p90_kbps`, which
are [percentiles over its sampled receivers](results.md#time-series).

## Who has each metric

The columns of the next table mean:

- **Flows:** the kinds of flow that have the metric.
- **In windows:** who has a row in `runs.csv` and `summary.csv`. That may be each receiver, the flow
  as a whole, or `all`.
- **Each second:** who has a time series in `series.csv`.
- **Flow's row:** how the flow's value follows from those of its receivers. "By presence" weighs
  each receiver by its time present. If the cell is empty, see the definition above.
- **Tolerance:** how far a mean may lie from a paper's number and still
  [count as agreeing](published.md#verdicts). If two are given, the larger applies."""


def write_metric_page() -> str:
    meanings = [[f"`{name}`", metric.meaning] for name, metric in METRICS.items()]
    rows = [[f"`{name}`", *_describe(metric)] for name, metric in METRICS.items()]
    header = ["Metric", "Unit", "Flows", "In windows", "Each second", "Flow's row", "Tolerance"]
    parts = [
        _INTRODUCTION,
        TextTable(["Metric", "Definition"], meanings, []).as_markdown(),
        _OWNERS,
        TextTable(header, rows, []).as_markdown(),
    ]
    return "\n\n".join(parts) + "\n"


def _describe(metric: Metric) -> list[str]:
    owners = {"receivers": metric.of_receivers, "flow": metric.of_flows, "`all`": metric.of_all}
    absolute, share, origin = metric.tolerance
    return [
        metric.unit,
        f"with a {metric.content}"
        if metric.content
        else _KINDS.get(metric.kinds) or ", ".join(sorted(metric.kinds)),
        ", ".join(owner for owner, formula in owners.items() if formula and metric.has_windows),
        _SERIES[metric.series],
        metric.of_flows.value if isinstance(metric.of_flows, Aggregation) else "",
        " or ".join(
            [f"{absolute:g} {metric.unit}".strip()] * bool(absolute)
            + [f"{share:.0%}" + f" of the gap to {origin:g}" * bool(origin)] * bool(share)
        ),
    ]
