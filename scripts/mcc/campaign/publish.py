"""Everything that goes into a result folder."""

import shlex
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from mcc import terminal
from mcc.campaign.captures import Captures
from mcc.experiment.loading import Experiment
from mcc.experiment.verdicts import judge
from mcc.figures import drawing
from mcc.figures.charts import list_charts
from mcc.folder import csv_text
from mcc.folder.directory import ResultFolder
from mcc.folder.manifest import describe_metrics, describe_variant
from mcc.folder.reading import ResultTables
from mcc.folder.writing import HEADERS, Runs, write_tables
from mcc.installation import COMMAND
from mcc.report import latex, tables
from mcc.report.pages import (
    REPORT,
    describe_experiment,
    write_experiment_report,
    write_reproduction_report,
)
from mcc.scenario import paper_index
from mcc.simulator import Simulator
from mcc.text_table import TextTable

VERDICTS = "verdicts.csv"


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
    def __init__(
        self, experiment: Experiment, path: Path, captures: Captures | None = None
    ) -> None:
        self._captures = captures
        self.experiment = experiment
        self._charts = list_charts(experiment)
        names = [
            *(f"{name}.csv" for name in HEADERS),
            VERDICTS,
            REPORT,
            "summary.tex",
            "verdicts.tex",
        ]
        names += [chart.name + suffix for chart in self._charts for suffix in drawing.SUFFIXES]
        names += [name for own in captures.names.values() for name in own] if captures else []
        self.folder = ResultFolder(path, names)

    def describe(
        self, seeds: dict[str, range], words: list[str], origin: dict[str, Any]
    ) -> dict[str, Any]:
        """The manifest: all that the files follow from. `words` come after `run` in its command."""
        experiment = self.experiment
        settings = [word for setting in experiment.settings for word in ("--set", setting)]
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
            "command": shlex.join([COMMAND, "run", *words, *settings]),
            "variants": {
                plan.name: describe_variant(plan)
                | {"sweep": plan.variant.point, "runs": len(seeds[plan.name])}
                for plan in experiment.plans
            },
            **describe_metrics(experiment.plans),
            "published": [row.model_dump(exclude_defaults=True) for row in experiment.published],
            "figures": [figure.model_dump(exclude_defaults=True) for figure in experiment.figures],
            "in_paper": paper_index.label_outputs(experiment.source),
        }

    def publish(
        self,
        manifest: dict[str, Any],
        variants: Iterable[tuple[str, Runs]],
        simulator: Simulator | None = None,
    ) -> None:
        with self.folder.writing(manifest) as stage:
            if self._captures and simulator:
                self._captures.write(stage, manifest["seeds"][0], simulator)
            write_tables(stage, variants, manifest["ns3"])
            results = ResultTables(stage)
            csv_text.write(judge(self.experiment, results), stage / VERDICTS)
            summary = tables.metric_tables(results)
            latex.write(stage / "summary.tex", *summary)
            if not results.verdicts.empty:
                latex.write(stage / "verdicts.tex", tables.verdict_table(results.verdicts))
            drawing.save(self._draw(results, stage))
            write_experiment_report(self.experiment, results, stage / REPORT)

    def _draw(self, results: ResultTables, folder: Path) -> Iterator[tuple[Figure, Path]]:
        for chart in self._charts:
            if figure := chart.draw(results):
                yield figure, folder / chart.name
            elif chart.figure in self.experiment.figures:
                terminal.tell(
                    f'Warning: the figure "{chart.name}" has no values, so it is not drawn'
                )


class ReproductionOutput:
    """The verdicts of several experiments, each of which has a folder inside this one."""

    def __init__(self, path: Path) -> None:
        self.folder = ResultFolder(path, [VERDICTS, REPORT, "scoreboard.tex"])
        self._sections: list[str] = []
        self._manifests: list[dict[str, Any]] = []
        self._verdicts: list[pd.DataFrame] = []

    def add(self, experiment: Experiment, results: ResultTables) -> None:
        self._sections.append(describe_experiment(experiment, results, f"{experiment.name}/"))
        self._manifests.append(
            {key: value for key, value in results.manifest.items() if key != "variants"}
        )
        self._verdicts.append(results.verdicts)

    def score(self) -> TextTable:
        papers = [manifest["paper"] for manifest in self._manifests]
        return tables.score_table(list(zip(papers, self._verdicts, strict=True)))

    def publish(self) -> None:
        manifests = self._manifests
        whole = describe_several(manifests, [manifest["scenario"] for manifest in manifests])
        verdicts = pd.concat(
            [table for table in self._verdicts if not table.empty] or self._verdicts[:1]
        )
        with self.folder.writing(whole) as stage:
            csv_text.write(verdicts, stage / VERDICTS)
            latex.write(stage / "scoreboard.tex", self.score())
            contents = list(zip(manifests, self._verdicts, strict=True))
            write_reproduction_report(whole, self.score(), contents, self._sections, stage / REPORT)
