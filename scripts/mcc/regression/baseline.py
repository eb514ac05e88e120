"""The committed means and verdicts of the papers' experiments."""

import json
from typing import Any

import pandas as pd

from mcc.experiment.claims import HOLDS
from mcc.experiment.verdicts import REPRODUCED
from mcc.folder import csv_text
from mcc.folder.reading import ResultTables
from mcc.installation import ROOT
from mcc.regression.comparison import KEYS, OWN_ROW, describe
from mcc.regression.findings import Case

FOLDER = ROOT / "baseline"
METRICS = ("throughput_kbps", "loss_ratio", "convergence_s", "delay_ms")
ROW = ["scenario", "case", "subject", "metric", "relation", "value"]


def condense(experiments: dict[str, ResultTables]) -> pd.DataFrame:
    """A few metrics of each flow, and of the first alone where `count` makes several."""
    runs = pd.concat(
        [results.flow_runs.assign(scenario=name) for name, results in experiments.items()]
    )
    is_copy = runs["flow"].str.contains(r"\.[1-9]")
    return describe(runs[runs["metric"].isin(METRICS) & ~is_copy & (runs["flow"] != "all")])


def read_origin() -> dict[str, Any]:
    origin: dict[str, Any] = json.loads((FOLDER / "origin.json").read_bytes())
    return origin


def read_means(scenarios: list[str]) -> pd.DataFrame:
    means = (
        csv_text.read(FOLDER / "means.csv").assign(receiver=OWN_ROW).astype({"receiver": "Int64"})
    )
    return means[means["scenario"].isin(scenarios)].set_index(KEYS)


def check_verdicts(experiments: dict[str, ResultTables]) -> list[Case]:
    """A case for each number that the baseline reproduces."""
    before = csv_text.read(FOLDER / "verdicts.csv")
    before = before[before["scenario"].isin(experiments) & (before["verdict"] == REPRODUCED)]
    now = {
        tuple(row[key] for key in ROW): row
        for results in experiments.values()
        for row in results.verdicts.to_dict("records")
    }
    cases = []
    for scenario, case, subject, metric, relation, value in before[ROW].itertuples(index=False):
        name = f"verdict on {' '.join(filter(None, [case, subject, metric]))} {relation} {value:g}"
        row = now.get((scenario, case, subject, metric, relation, value))
        fate = "is gone" if row is None else f"is not at {row['measured']:.4g}"
        holds = row is not None and row["verdict"] == REPRODUCED
        cases.append(Case(scenario, name, [] if holds else [f"was reproduced, and {fate}"]))
    return cases


def check_claims(experiments: dict[str, ResultTables]) -> list[Case]:
    """A case for each claim that holds in the baseline."""
    cases = []
    for scenario, claim, verdict in csv_text.read(FOLDER / "claims.csv").itertuples(index=False):
        if scenario in experiments and verdict == HOLDS:
            now = experiments[scenario].claims.set_index("claim")["verdict"].get(claim, "is gone")
            failures = [] if now == HOLDS else [f"held, and now {now}"]
            cases.append(Case(scenario, f'claim "{claim}"', failures))
    return cases


def write(experiments: dict[str, ResultTables]) -> None:
    FOLDER.mkdir(exist_ok=True)
    means = condense(experiments).reset_index().drop(columns="receiver")
    for column, digits in (("mean", 5), ("deviation", 3)):
        means[column] = [float(f"{value:.{digits}g}") for value in means[column]]
    csv_text.write(means, FOLDER / "means.csv")
    verdicts = pd.concat(
        [results.verdicts for results in experiments.values() if not results.verdicts.empty]
    )
    csv_text.write(verdicts[[*ROW, "verdict"]], FOLDER / "verdicts.csv")
    claims = pd.concat([results.claims for results in experiments.values()])
    csv_text.write(claims[["scenario", "claim", "verdict"]], FOLDER / "claims.csv")
    manifest = next(iter(experiments.values())).manifest
    origin = {
        "ns3": manifest["ns3"],
        "seeds": len(manifest["seeds"]),
        "scenarios": list(experiments),
    }
    (FOLDER / "origin.json").write_text(json.dumps(origin, indent=1) + "\n")
