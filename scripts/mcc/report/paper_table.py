"""A [[tables]] entry as a LaTeX tabular, in the style of booktabs."""

import textwrap
from pathlib import Path

import numpy as np

from mcc.analysis.intervals import estimate
from mcc.analysis.steps import Floats
from mcc.figures.selection import Case, NoValuesError, Selection
from mcc.folder.reading import ResultTables
from mcc.report.latex import escape
from mcc.scenario.exhibits import FLOWS, VARIANTS, PaperTable

HEAD_LETTERS = 14  # a longer heading is broken, so that a few metrics fit into a paper's column
MORE_PLACES = 2  # at most, for the sake of a column's small values


def _count_places(means: Floats, digits: int) -> int:
    """One number for a whole column, so that its decimal points stand under each other."""
    powers = np.floor(np.log10(np.abs(means[np.abs(means) > 0]))).astype(int)
    if not len(powers):
        return 0
    # The smallest mean may have one significant digit fewer than the largest.
    usual, small = digits - 1 - powers.max(), max(digits - 2, 0) - powers.min()
    return int(max(0, usual, min(small, usual + MORE_PLACES)))


def _show_mean(mean: float, places: int) -> str:
    text = f"{mean:z.{places}f}"
    if mean > 0 and not float(text):  # little is not the same as none
        return f"$<${10.0**-places:.{places}f}"
    return text.replace("-", "$-$")


def _show_intervals(ci95: Floats, places: int) -> list[str]:
    """All are equally wide. None is rounded to 0, which means no spread at all."""
    rounded = np.where(ci95 > 1e-9, np.maximum(ci95, 10.0**-places), ci95)
    texts = ["" if np.isnan(each) else f"{each:.{places}f}" for each in rounded]
    if not (widest := max(texts, key=len)):
        return texts
    return [
        r" $\pm$ " + r"\phantom{0}" * (len(widest) - len(text)) + text
        if text
        else rf"\phantom{{ $\pm$ {widest}}}"
        for text in texts
    ]


def _typeset_column(
    selection: Selection[PaperTable], metric: str, cases: list[Case], samples: list[Floats]
) -> list[str]:
    """Its name, its unit, and a cell for each case."""
    counts, means, ci95 = estimate(samples)
    label, unit = selection.name_metric(metric, np.nanmax(np.abs(means), initial=0))
    places = _count_places(unit.factor * means, selection.entry.digits)
    intervals = _show_intervals(unit.factor * ci95, places)
    cells = []
    for case, n, mean, interval in zip(cases, counts, unit.factor * means, intervals, strict=True):
        remark = f"($n={n:.0f}$) " if n < selection.count_seeds(case.outline) else ""
        cells.append(remark + _show_mean(mean, places) + interval if n else "--")
    return [_stack(label, "r"), escape(f"({unit.name})") if unit.name else "", *cells]


def _stack(heading: str, side: str) -> str:
    lines = textwrap.wrap(heading, HEAD_LETTERS, break_long_words=False, break_on_hyphens=False)
    text = r"\\".join(map(escape, lines))
    return rf"\begin{{tabular}}[b]{{@{{}}{side}@{{}}}}{text}\end{{tabular}}" if lines[1:] else text


def write_paper_table(table: PaperTable, results: ResultTables, folder: Path) -> str:
    """Gives the words that its caption needs."""
    selection = Selection(table, results)
    # A mean over those that finish says nothing without their share.
    beside = ["completed"] * any(
        selection.metrics[name].is_wait or selection.metrics[name].is_rank for name in table.metrics
    )
    runs = {metric: selection.take_runs(metric) for metric in [*table.metrics, *beside]}
    # A flow that never has these metrics is left out, but one that lacks them here keeps its row.
    flows = {flow for own in runs.values() for (_, flow), values in own.items() if len(values)}
    cases = [case for case in selection.cases if case.flow in flows]
    if not cases:
        raise NoValuesError(table)
    keys = selection.list_differences(cases) or [FLOWS]
    columns = [
        [_stack(_name_key(table, key, keys), "l"), ""]
        + [escape(table.label(case.traits[key])) for case in cases]
        for key in keys
    ] + [
        _typeset_column(selection, metric, cases, [own[case.key] for case in cases])
        for metric, own in runs.items()
        if table.names_metrics or any(map(len, own.values()))
    ]
    names, units, *body = (" & ".join(row) + r" \\" for row in zip(*columns, strict=True))
    method = f'{selection.describe_method()}, in the window "{table.window}"'
    lines = [
        rf"% {' '.join(method.split())}. It needs \usepackage{{booktabs}}.",
        rf"\begin{{tabular}}{{@{{}}{'l' * len(keys)}{'r' * (len(columns) - len(keys))}@{{}}}}",
        r"\toprule",
        names,
        *[units] * any(column[1] for column in columns),
        r"\midrule",
        *body,
        r"\bottomrule",
        r"\end{tabular}",
    ]
    (folder / f"{table.name}.tex").write_text("\n".join(lines) + "\n", encoding="utf-8")
    return method


def _name_key(table: PaperTable, key: str, keys: list[str]) -> str:
    short = {VARIANTS: "variant", FLOWS: "flow"}.get(key, key.rpartition(".")[2])
    is_clear = sum(other.endswith(f".{short}") for other in keys) < 2
    return table.labels.get(
        key, short[:1].upper() + short[1:].replace("_", " ") if is_clear else key
    )
