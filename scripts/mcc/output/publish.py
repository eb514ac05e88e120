"""Writing and printing the results of one experiment, or of several together."""

from pathlib import Path

import pandas as pd

from mcc.analysis.results import Results
from mcc.output import figures, tables, terminal
from mcc.output.charts import list_charts
from mcc.output.folder import ResultFolder
from mcc.output.report import Report
from mcc.scenario.experiment import Experiment
from mcc.simulator import Simulator

REPORT = "report.html"
VERDICTS = "verdicts.csv"


def _write_csv(table: pd.DataFrame, path: Path) -> None:
    table.to_csv(path, index=False, float_format="%.10g", lineterminator="\n")


def _provenance(seeds: range, simulator: Simulator) -> dict[str, object]:
    return {
        "ns3": simulator.ns3_version,
        "build": simulator.build,
        "network": "standard",
        "seeds": list(seeds),
    }


class ExperimentOutput:
    def __init__(self, experiment: Experiment, path: Path) -> None:
        self.experiment = experiment
        self._charts = list_charts(experiment)
        names = ["runs.csv", "summary.csv", "series.csv", "links.csv", VERDICTS, REPORT]
        names += [chart.name + suffix for chart in self._charts for suffix in figures.SUFFIXES]
        self.folder = ResultFolder(path, names)

    def publish(
        self, results: Results, verdicts: pd.DataFrame, seeds: range, simulator: Simulator
    ) -> None:
        experiment = self.experiment
        method = tables.describe_seeds(seeds)
        if experiment.settings:
            method += f" Changed by --set {' '.join(experiment.settings)}"
        sections = {"Results": tables.summary_table(results.summary, len(seeds))}
        if not verdicts.empty:
            sections["Printed against measured"] = tables.verdict_table(verdicts)
        terminal.print_heading(experiment.title, method)
        report = Report(experiment.title)
        report.add_text(experiment.description)
        report.add_text(method)
        for heading, table in sections.items():
            terminal.print_table(table)
            report.add_heading(heading)
            report.add_table(table)

        with self.folder.writing(self._manifest(seeds, simulator)) as stage:
            _write_csv(results.runs, stage / "runs.csv")
            _write_csv(results.summary, stage / "summary.csv")
            _write_csv(results.series, stage / "series.csv")
            _write_csv(results.links, stage / "links.csv")
            _write_csv(verdicts, stage / VERDICTS)
            report.add_heading("Figures")

            for chart in self._charts:
                axis, panels = chart.content(results)
                if panels:
                    figures.draw(
                        stage / chart.name, chart.title, chart.describe_method(seeds), axis, panels
                    )
                    report.add_figure(chart.name, chart.title)
            report.write(stage / REPORT)

    def _manifest(self, seeds: range, simulator: Simulator) -> dict[str, object]:
        experiment = self.experiment
        variants = {
            plan.name: plan.run
            | {
                "windows": plan.windows,
                "sweep": plan.variant.point,
                "runs": len(plan.seeds_of(seeds)),
            }
            for plan in experiment.plans
        }
        head = {"scenario": experiment.name, "title": experiment.title, "set": experiment.settings}
        return {**_provenance(seeds, simulator), **head, "variants": variants}


class ReproductionOutput:
    """The verdicts of several experiments, each of which has a folder inside this one."""

    def __init__(self, path: Path) -> None:
        self.folder = ResultFolder(path, [VERDICTS, REPORT])

    def publish(
        self, outcomes: list[tuple[Experiment, pd.DataFrame]], seeds: range, simulator: Simulator
    ) -> None:
        verdicts = pd.concat(
            [table for _, table in outcomes if not table.empty] or [outcomes[0][1]]
        )
        score = tables.score_table(verdicts)
        terminal.print_heading("All verdicts")
        terminal.print_table(score)
        report = Report("Published results, run again")
        report.add_text(tables.describe_seeds(seeds))
        report.add_table(score)
        for experiment, table in outcomes:
            report.add_heading(experiment.title, f"{experiment.name}/{REPORT}")
            if not table.empty:
                report.add_table(tables.verdict_table(table))
        scenarios = {"scenarios": [experiment.name for experiment, _ in outcomes]}
        with self.folder.writing({**_provenance(seeds, simulator), **scenarios}) as stage:
            _write_csv(verdicts, stage / VERDICTS)
            report.write(stage / REPORT)
