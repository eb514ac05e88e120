"""./mcc compare, and ./mcc reproduce --check."""

from pathlib import Path

import pandas as pd

from mcc import terminal
from mcc.campaign.options import Options
from mcc.errors import InputError, RunError
from mcc.installation import COMMAND
from mcc.regression import baseline, findings
from mcc.regression.comparison import compare_folders, compare_means, open_experiments
from mcc.scenario.files import ScenarioFile


def compare(old: Path, new: Path, junit: Path | None) -> None:
    comparison = compare_folders(old, new)
    terminal.print_heading(f"{new} against {old}")
    _conclude(comparison, [], junit)
    if comparison["p"].isna().all() and (comparison["outcome"] == "untested").any():
        raise InputError("with one seed, a change cannot be told from noise; run more")


def refuse_uncheckable(chosen: list[ScenarioFile], options: Options) -> None:
    known = baseline.read_origin()["scenarios"]
    for file in chosen:
        if file.source not in known:
            cause = f"has no baseline; keep a result folder of it and use {COMMAND} compare"
            raise InputError(cause, file.source)
    if options.seeds < 2:
        raise InputError("needs at least 2 seeds", "--check")


def check(folder: Path, junit: Path | None) -> None:
    experiments = open_experiments(folder)
    origin, ours = baseline.read_origin(), next(iter(experiments.values())).manifest
    note = f"It has {origin['seeds']} seeds on ns-{origin['ns3']}."
    if ours["ns3"] != origin["ns3"]:
        note += f" This is ns-{ours['ns3']}: single runs may differ, but the means should not."
    verdicts = baseline.check_claims(experiments) + baseline.check_verdicts(experiments)
    if ours["seeds"] != list(range(1, origin["seeds"] + 1)):
        note += (
            " With other seeds, a number at the edge of its "
            "tolerance may lose its verdict by chance."
        )
    terminal.print_heading("Against the baseline", note)
    _conclude(
        compare_means(baseline.read_means(list(experiments)), baseline.condense(experiments)),
        verdicts,
        junit,
    )


def _conclude(comparison: pd.DataFrame, verdicts: list[findings.Case], junit: Path | None) -> None:
    table = findings.tabulate(comparison)
    if table.rows:
        terminal.print_table(table)
    print(findings.sum_up(comparison), *findings.warn_of_few_seeds(comparison), sep="\n")
    for case in verdicts:
        for failure in case.failures:
            print(f"{case.suite}: the {case.name} {failure}")
    cases = findings.list_cases(comparison) + verdicts
    if junit:
        findings.write_junit(cases, junit)
    if any(case.failures for case in cases):
        raise RunError("the results have changed")
