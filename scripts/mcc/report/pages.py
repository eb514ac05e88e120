"""report.html of one experiment."""

from pathlib import Path
from typing import Any
from urllib.parse import quote

from mcc.experiment.loading import Experiment
from mcc.figures.charts import list_charts
from mcc.folder.reading import ResultTables
from mcc.installation import VERSION
from mcc.report import html, tables, verdict_tables
from mcc.report.html import Markup, tag
from mcc.report.network_drawing import draw_network
from mcc.report.warning_table import warning_table
from mcc.scenario import paper_index

REPORT = "report.html"


def write_experiment_report(experiment: Experiment, results: ResultTables, path: Path) -> None:
    body = describe_experiment(experiment, results, "")
    html.write_page(
        path, experiment.title, tag("h1", experiment.title), body, credit(results.manifest)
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
    claims = verdict_tables.claim_table(results)
    parts = [html.table(claims)] * bool(claims.rows)
    parts += [
        html.paragraphs(experiment.description),
        tag(
            "figure",
            tag("div", draw_network(plan), class_="scroll"),
            caption(paper_index.NETWORK, f"The network{which}"),
        ),
    ]
    figures = {
        chart.name: tag(
            "figure",
            html.image(image, chart.title),
            caption(chart.name, f"{chart.title} (", link(f"{chart.name}.pdf", "PDF"), ")"),
            class_="wide" * chart.figure.side_by_side,
        )
        for chart in list_charts(experiment)
        if (image := results.folder / f"{chart.name}.png").exists()
    }
    repeats = paper_index.list_parts(experiment.source)
    apart = [figures.pop(name) for name in list(figures) if name in repeats]
    parts.append(tag("div", html.join(*figures.values()), class_="figures"))
    if apart:
        more = tag("div", html.join(*apart), class_="figures")
        parts.append(tag("details", tag("summary", "The same runs in separate figures"), more))
    if not results.verdicts.empty:
        numbers = f": {in_paper[paper_index.VERDICTS]}" if paper_index.VERDICTS in in_paper else ""
        parts += [
            tag("h3", f"Printed against measured{numbers}"),
            html.table(verdict_tables.number_table(results)),
        ]
    measured = [html.table(table) for table in tables.result_tables(results)]
    parts.append(
        tag(
            "details", tag("summary", "What was measured"), *measured, open="" if folder else "open"
        )
    )
    if (warnings := warning_table(results)).rows:
        parts += [tag("h3", "Warnings"), html.table(warnings)]

    names = ["summary.csv", "runs.csv", "series.csv", "summary.tex"]
    names += ["claims.tex"] * bool(claims.rows) + ["verdicts.tex"] * (not results.verdicts.empty)
    files = [part for name in names for part in (" ", link(name, name))]
    parts += [tag("p", tables.describe_method(manifest), *files), tag("pre", manifest["command"])]
    return html.join(*parts)


def credit(manifest: dict[str, Any]) -> Markup:
    text = (
        f"mcc {VERSION}, build {manifest['build']}, on "
        f"ns-{manifest['ns3']}. Network: {manifest['network']}."
    )
    return tag("p", text, class_="note")
