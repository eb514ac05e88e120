"""report.html, of one experiment or of many."""

from pathlib import Path
from typing import Any
from urllib.parse import quote

import pandas as pd

from mcc.experiment.loading import Experiment
from mcc.figures.charts import list_charts
from mcc.folder.reading import ResultTables
from mcc.installation import VERSION
from mcc.report import html, tables
from mcc.report.html import Markup, tag
from mcc.report.network_drawing import draw_network
from mcc.report.warning_table import warning_table
from mcc.scenario import paper_index
from mcc.text_table import TextTable

REPORT = "report.html"


def write_experiment_report(experiment: Experiment, results: ResultTables, path: Path) -> None:
    body = describe_experiment(experiment, results, "")
    html.write_page(
        path, experiment.title, tag("h1", experiment.title), body, credit(results.manifest)
    )


def write_reproduction_report(
    manifest: dict[str, Any],
    score: TextTable,
    experiments: list[tuple[dict[str, Any], pd.DataFrame]],
    bodies: list[str],
    path: Path,
) -> None:
    title = "Published results, run again"
    contents = TextTable(["Experiment", "Title", *tables.VERDICT_HEADER], [], [])
    sections = []
    for (own, verdicts), body in zip(experiments, bodies, strict=True):
        name = own["scenario"]
        contents.rows.append(
            [tag("a", name, href=f"#{quote(name)}"), own["title"], *tables.count_verdicts(verdicts)]
        )
        sections.append(tag("section", tag("h2", own["title"]), Markup(body), id=name))
    html.write_page(
        path,
        title,
        tag("h1", title),
        html.table(score),
        tag("p", tables.describe_seeds(manifest["seeds"]), " ", tables.RULE),
        tag("h2", "Experiments"),
        html.table(contents),
        *sections,
        _index(manifest["scenarios"]),
        credit(manifest),
    )


def describe_experiment(experiment: Experiment, results: ResultTables, folder: str) -> Markup:
    """`folder` leads from the page to the experiment's files."""
    manifest = results.manifest
    in_paper: dict[str, str] = manifest["in_paper"]

    def caption(output: str, text: str, *more: str) -> Markup:
        number = [tag("b", in_paper[output], ". ")] if output in in_paper else []
        return tag("figcaption", *number, text, *more)

    def link(name: str, text: str) -> Markup:
        return tag("a", text, href=quote(folder + name))

    plan = experiment.plans[0]
    which = f', in the variant "{plan.name}".' if len(experiment.plans) > 1 else "."
    parts = [
        html.paragraphs(experiment.description),
        tag(
            "figure",
            tag("div", draw_network(plan), class_="scroll"),
            caption(paper_index.NETWORK, f"The network{which}"),
        ),
    ]
    figures = [
        tag(
            "figure",
            html.image(image, chart.title),
            caption(chart.name, f"{chart.title} (", link(f"{chart.name}.pdf", "PDF"), ")"),
        )
        for chart in list_charts(experiment)
        if (image := results.folder / f"{chart.name}.png").exists()
    ]
    parts.append(tag("div", html.join(*figures), class_="figures"))
    if not results.verdicts.empty:
        numbers = f": {in_paper[paper_index.VERDICTS]}" if paper_index.VERDICTS in in_paper else ""
        parts += [
            tag("h3", f"Printed against measured{numbers}"),
            html.table(tables.verdict_table(results.verdicts)),
        ]
    measured = [html.table(table) for table in tables.result_tables(results)]
    parts.append(
        tag(
            "details", tag("summary", "What was measured"), *measured, open="" if folder else "open"
        )
    )
    if (warnings := warning_table(results)).rows:
        parts += [tag("h3", "Warnings"), html.table(warnings)]

    names = ["summary.csv", "runs.csv", "series.csv", "summary.tex"] + ["verdicts.tex"] * (
        not results.verdicts.empty
    )
    files = [part for name in names for part in (" ", link(name, name))]
    parts += [tag("p", tables.describe_method(manifest), *files), tag("pre", manifest["command"])]
    return html.join(*parts)


def _index(scenarios: list[str]) -> Markup:
    entries = paper_index.read()
    papers = {entry.paper for entry in entries if entry.scenario in scenarios}
    rows = [
        [
            entry.paper,
            entry.item,
            tag("a", entry.scenario, href=f"#{quote(entry.scenario)}")
            if entry.scenario in scenarios
            else entry.scenario,
            entry.note,
        ]
        for entry in entries
        if entry.paper in papers
    ]
    table = html.table(TextTable(["Source", "Item", "Experiment", "Note"], rows, []))
    return (
        tag("section", tag("h2", "Index of the papers' figures and tables"), table)
        if rows
        else Markup()
    )


def credit(manifest: dict[str, Any]) -> Markup:
    text = (
        f"mcc {VERSION}, build {manifest['build']}, on "
        f"ns-{manifest['ns3']}. Network: {manifest['network']}."
    )
    return tag("p", text, class_="note")
