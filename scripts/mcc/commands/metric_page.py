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


def write_metric_page() -> str:
    meanings = [[f"`{name}`", metric.meaning] for name, metric in METRICS.items()]
    rows = [[f"`{name}`", *_describe(metric)] for name, metric in METRICS.items()]
    header = ["Metric", "Unit", "Flows", "In windows", "Each second", "Flow's row", "Tolerance"]
    parts = [
        "# Metrics",
        "`./mcc renew reference` writes this page from the code. [Results](results.md#metrics) "
        "explains windows, presence\nand how flows are compared. You can also "
        "[add metrics of your own](../guides/own-metrics.md).",
        TextTable(["Metric", "Definition"], meanings, []).as_markdown(),
        "A large group's time series also have `throughput_p10_kbps` and `throughput_p90_kbps`, "
        "which are\n[percentiles of its sample](results.md#time-series).",
        "## Who has each metric",
        "The flow's row is made from its receivers' rows as this table says, or else as the "
        "definition does.\nThe tolerance is that of [a verdict](results.md#verdicts).",
        TextTable(header, rows, []).as_markdown(),
    ]
    return "\n\n".join(parts) + "\n"


def _describe(metric: Metric) -> list[str]:
    owners = {"receivers": metric.of_receivers, "flow": metric.of_flows, "`all`": metric.of_all}
    absolute, share, origin = metric.tolerance
    return [
        metric.unit,
        _KINDS.get(metric.kinds) or ", ".join(sorted(metric.kinds)),
        ", ".join(owner for owner, formula in owners.items() if formula and metric.has_windows),
        _SERIES[metric.series],
        metric.of_flows.value if isinstance(metric.of_flows, Aggregation) else "",
        " or ".join(
            [f"{absolute:g} {metric.unit}".strip()] * bool(absolute)
            + [f"{share:.0%}" + f" of the gap to {origin:g}" * bool(origin)] * bool(share)
        ),
    ]
