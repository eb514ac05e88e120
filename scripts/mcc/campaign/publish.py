"""Everything that goes into a result folder."""

import shlex
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from mcc import terminal
from mcc.campaign.captures import Captures
from mcc.campaign.options import Options
from mcc.errors import InputError
from mcc.experiment.claims import CHECK_COLUMNS, CLAIM_COLUMNS, judge_claims
from mcc.experiment.loading import Experiment
from mcc.experiment.verdicts import COLUMNS, judge
from mcc.figures.charts import list_charts
from mcc.folder import csv_text
from mcc.folder.directory import ResultFolder
from mcc.folder.headers import HEADERS
from mcc.folder.manifest import UNDRAWN, describe_metrics, describe_variant
from mcc.folder.reading import ResultTables
from mcc.folder.writing import Runs, write_tables
from mcc.installation import COMMAND
from mcc.report import latex, tables, verdict_tables
from mcc.report.pages import REPORT, write_experiment_report
from mcc.report.paper_table import write_paper_table
from mcc.scenario import paper_index
from mcc.simulator import Simulator

JUDGED = {"verdicts": COLUMNS, "claims": CLAIM_COLUMNS, "checks": CHECK_COLUMNS}


def _name_network(networks: Iterable[str]) -> str:
    distinct = set(networks)
    return distinct.pop() if len(distinct) == 1 else "mixed"


def describe_several(manifests: list[dict[str, Any]], folders: list[str]) -> dict[str, Any]:
    """The manifest of a folder that holds other result folders."""
    return {
        "ns3": manifests[0]["ns3"],
        "build": manifests[0]["build"],
        "network": _name_network(manifest["network"] for manifest in manifests),
        "seeds": max((manifest["seeds"] for manifest in manifests), key=len),
        "scenarios": folders,
    }


class ExperimentOutput:
    def __init__(self, experiment: Experiment, path: Path, options: Options) -> None:
        self._options = options
        self._captures = captures = Captures(experiment) if options.pcap else None
        self.experiment = experiment
        self._charts = list_charts(experiment)
        names = [f"{name}.csv" for name in (*HEADERS, *JUDGED)]
        names += [REPORT, "summary.tex", "verdicts.tex", "claims.tex"]
        names += [f"{table.name}.tex" for table in experiment.tables]
        names += [name for chart in self._charts for name in chart.files]
        names += [name for own in captures.names.values() for name in own] if captures else []
        self.folder = ResultFolder(path, names)

    def describe(
        self, seeds: dict[str, range], words: list[str], origin: dict[str, Any], verb: str = "run"
    ) -> dict[str, Any]:
        """The manifest: all that the files follow from. Its command has `words` after `verb`."""
        experiment = self.experiment
        settings = [word for setting in experiment.settings for word in ("--set", setting)]
        command = ["reproduce", "causes"] if experiment.cause else [verb]
        return {
            **origin,
            "network": _name_network(plan.network for plan in experiment.plans),
            "seeds": max(list(each) for each in seeds.values()),
            "scenario": experiment.name,
            "title": experiment.title,
            "description": experiment.description,
            "paper": experiment.paper,
            "set": experiment.settings,
            "left_out": experiment.left_out,
            "command": shlex.join([COMMAND, *command, *words, *settings]),
            "variants": {
                plan.name: describe_variant(plan)
                | {"sweep": plan.variant.point, "runs": len(seeds[plan.name])}
                | ({"notes": plan.stage.notes} if plan.stage and plan.stage.notes else {})
                for plan in experiment.plans
            },
            **describe_metrics(experiment.plans),
            "claims": [claim.model_dump(exclude_unset=True) for claim in experiment.claims],
            "causes": {name: cause.model_dump() for name, cause in experiment.causes.items()},
            "cause": experiment.cause,
            "published": [row.model_dump(exclude_defaults=True) for row in experiment.published],
            "figures": [figure.model_dump(exclude_unset=True) for figure in experiment.figures],
            "tables": [table.model_dump(exclude_unset=True) for table in experiment.tables],
            "in_paper": paper_index.label_outputs(experiment.source),
        }

    def is_up_to_date(self, manifest: dict[str, Any]) -> bool:
        """Figures of these very results may stay, even if none are asked for."""
        return self.folder.holds(manifest) or (
            not self._options.figures and self.folder.holds(manifest | {UNDRAWN: True})
        )

    def publish(
        self,
        manifest: dict[str, Any],
        variants: Iterable[tuple[str, Runs]],
        simulator: Simulator | None = None,
    ) -> ResultTables:
        if not self._options.figures:
            manifest = manifest | {UNDRAWN: True}
        with self.folder.writing(manifest) as stage:
            if self._captures and simulator:
                self._captures.write(stage, manifest["seeds"][0], simulator)
            write_tables(stage, variants, manifest["ns3"])
            results = ResultTables(stage)
            self._judge(results, stage)
            latex.write(stage / "summary.tex", *tables.metric_tables(results))
            if results.manifest["published"]:
                latex.write(stage / "verdicts.tex", verdict_tables.number_table(results))
            if results.manifest["claims"]:
                latex.write(stage / "claims.tex", verdict_tables.claim_table(results))
            self._typeset(results, stage)
            if self._options.figures and self._charts:
                self._draw(results, stage)
            write_experiment_report(self.experiment, results, stage / REPORT)
        del results  # two copies of a large manifest would set the peak of memory
        return ResultTables(self.folder.path)

    def _judge(self, results: ResultTables, folder: Path) -> None:
        if self.experiment.published or self.experiment.claims:
            judged = judge(self.experiment, results), *judge_claims(self.experiment, results)
            for name, table in zip(JUDGED, judged, strict=True):
                csv_text.write(table, folder / f"{name}.csv")
        else:  # without loading pandas
            for name, columns in JUDGED.items():
                csv_text.write_rows([tuple(columns)], folder / f"{name}.csv")

    def _typeset(self, results: ResultTables, folder: Path) -> None:
        for table in self.experiment.tables:
            try:
                write_paper_table(table, results, folder)
            except InputError as error:
                terminal.tell(f'Warning: the table "{table.name}" is not written: {error}')

    def _draw(self, results: ResultTables, folder: Path) -> None:
        """A figure that cannot be drawn is no reason to withhold the results."""
        from mcc.figures.painters import paint

        sketches, faults = {}, {}
        for chart in self._charts:
            try:
                sketches[folder / chart.name] = chart.sketch(chart.read(results))
            except InputError as error:
                faults[folder / chart.name] = error
        faults |= paint(sketches, self._options.jobs)
        for chart in self._charts:
            if chart.figure in self.experiment.figures and (why := faults.get(folder / chart.name)):
                terminal.tell(f'Warning: the figure "{chart.name}" is not drawn: {why}')
