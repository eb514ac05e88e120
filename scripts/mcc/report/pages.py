"""report.html of one experiment."""

import re
import shlex
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from mcc.analysis.metrics import METRICS
from mcc.experiment.loading import Experiment
from mcc.figures.charts import list_charts
from mcc.folder.manifest import UNDRAWN
from mcc.folder.reading import ResultTables
from mcc.installation import COMMAND, VERSION
from mcc.report import html, tables, verdict_tables
from mcc.report.content_tables import content_tables
from mcc.report.html import Markup, tag
from mcc.report.network_drawing import describe_network
from mcc.report.network_notes import list_notes
from mcc.report.warning_table import warning_table
from mcc.scenario import paper_index

REPORT = "report.html"
_TERMS = (
    "A variant is one version of the scenario, and a window is the span of time that is measured. "
    'The window "all" is the whole run, and the flow "all" is all congestion-controlled flows '
    'together. "(n=3)" marks a mean over only 3 of the runs.'
)
_VERDICTS = (
    "A claim is a conclusion, usually a paper's, that the scenario tests with one or more checks. "
    'It "holds" if every check is met, and "fails" otherwise.\n\n'
    'A number that a paper prints is "reproduced" if our mean is within the tolerance of its '
    "metric, which is 10% for most, or if the two confidence intervals overlap. Otherwise it "
    '"differs". It is a "misprint" if the other numbers of the same paper rule it out.\n\n'
    'A verdict is marked "fitted" if a constant or the network was chosen to meet it, and "weak" '
    "if a wrong protocol would pass too. These prove little, so the totals count them apart."
)


def write_experiment_report(experiment: Experiment, results: ResultTables, path: Path) -> None:
    body = describe_experiment(experiment, results, "")
    html.write_page(
        path, experiment.title, tag("h1", experiment.title), body, credit(results.manifest)
    )


def describe_experiment(experiment: Experiment, results: ResultTables, folder: str) -> Markup:
    """`folder` leads from the page to the experiment's files, if it has several experiments."""
    page = _Parts(experiment, results, folder)
    return html.join(
        tag("p", tables.describe_method(results.manifest)),
        *page.verdicts(),
        *page.throughput(),
        *page.figures(),
        *page.setting(),
        page.measurements(),
        *page.files(),
    )


class _Parts(NamedTuple):
    experiment: Experiment
    results: ResultTables
    folder: str

    def verdicts(self) -> list[Markup]:
        parts = []
        if self.experiment.claims:
            claims = verdict_tables.claim_table(self.results)
            parts += [self._heading("Do the claims hold?"), html.table(claims)]
        if self.experiment.published:
            source = self.results.manifest["in_paper"].get(paper_index.VERDICTS)
            heading = "The paper's numbers beside ours" + f" ({source})" * bool(source)
            parts += [self._heading(heading), html.table(verdict_tables.number_table(self.results))]
        return parts + [explain_verdicts()] * bool(parts and not self.folder)

    def throughput(self) -> list[Markup]:
        table = tables.throughput_table(self.results).without_repeats()
        delivered = [html.table(each.without_repeats()) for each in content_tables(self.results)]
        parts = [self._heading("What the receivers get"), *delivered] * bool(delivered)
        parts += [self._heading("Mean throughput of each flow, in kb/s"), html.table(table)]
        if (warnings := warning_table(self.results)).rows:
            parts += [self._heading("Warnings"), html.table(warnings)]
        return parts

    def figures(self) -> list[Markup]:
        if self.results.manifest.get(UNDRAWN):
            about = (
                "They were left out of this page by --no-figures, and the same command without it "
                "puts them in. This draws only their files, where FOLDER is this page's folder:"
            )
            command = shlex.join([COMMAND, "plot", str(Path("FOLDER", self.folder))])
            return [self._heading("Figures"), tag("p", about), tag("pre", command)]
        figures = {
            chart.name: tag(
                "figure",
                html.image(image, chart.title),
                tag(
                    "figcaption",
                    *self._number(chart.name),
                    f"{chart.caption} (",
                    self._link(f"{chart.name}.pdf", "PDF"),
                    ")",
                ),
                class_="wide" * chart.figure.side_by_side,
            )
            for chart in list_charts(self.experiment)
            if (image := self.results.folder / f"{chart.name}.png").exists()
        }
        repeats = paper_index.list_parts(self.experiment.source)
        apart = [figures.pop(name) for name in list(figures) if name in repeats]
        parts = [self._heading("Figures"), tag("div", *figures.values(), class_="figures")]
        if apart:
            more = tag("div", *apart, class_="figures")
            parts.append(tag("details", tag("summary", "The same runs in separate figures"), more))
        return parts if figures or apart else []

    def setting(self) -> list[Markup]:
        first, *others = self.experiment.plans
        caption = "The network" + f' of the variant "{first.name}"' * bool(others) + "."
        return [
            self._heading("What was simulated"),
            html.paragraphs(self.experiment.description),
            *(tag("p", " ".join(notes)) for notes in list_notes(self.experiment.plans)),
            describe_network(first, *self._number(paper_index.NETWORK), caption),
        ]

    def measurements(self) -> Markup:
        measured = tables.result_tables(self.results)
        titles = {title for table in measured for title in table.header}
        meanings = [
            tag("li", tag("b", metric.title, ": "), _strip_markdown(metric.meaning))
            for metric in METRICS.values()
            if metric.title in titles
        ]
        return tag(
            "details",
            tag("summary", "More metrics of each flow"),
            tag("p", _TERMS, class_="note"),
            *(html.table(table.without_repeats()) for table in measured),
            tag("details", tag("summary", "What the metrics mean"), tag("ul", *meanings)),
            open="" if self.folder else "open",
        )

    def files(self) -> list[Markup]:
        names = ["summary.csv", "runs.csv", "series.csv", "summary.tex"]
        names += ["claims.tex"] * bool(self.experiment.claims)
        names += ["verdicts.tex"] * bool(self.experiment.published)
        links = [part for name in names for part in (" ", self._link(name, name))]
        return [
            tag("p", "The numbers as files:", *links),
            tag("p", "This command makes these results again:"),
            tag("pre", self.results.manifest["command"]),
        ]

    def _heading(self, text: str) -> Markup:
        return tag("h3" if self.folder else "h2", text)

    def _number(self, output: str) -> list[Markup]:
        """Of the figure in the paper."""
        number = self.results.manifest["in_paper"].get(output)
        return [tag("b", number, ". ")] if number else []

    def _link(self, name: str, text: str) -> Markup:
        return tag("a", text, href=quote(self.folder + name))


def _strip_markdown(text: str) -> str:
    return re.sub(r"\[(.*?)\]\(.*?\)", r"\1", text).replace("`", '"')


def explain_verdicts() -> Markup:
    return tag("details", tag("summary", "What the verdicts mean"), html.paragraphs(_VERDICTS))


def credit(manifest: dict[str, Any]) -> Markup:
    text = (
        f"mcc {VERSION}, build {manifest['build']}, on "
        f"ns-{manifest['ns3']}. Network: {manifest['network']}."
    )
    return tag("p", text, class_="note")
