"""The parts of the docs that come from the verdicts."""

import pandas as pd

from mcc.experiment.claims import HOLDS
from mcc.experiment.verdicts import REPRODUCED
from mcc.folder.reading import ResultTables
from mcc.installation import ROOT
from mcc.report import tables, verdict_tables
from mcc.report.cause_tables import cause_table, name_number
from mcc.report.verdict_tables import Outcome
from mcc.text_table import TextTable

SCORED_PAGES = (ROOT / "README.md", ROOT / "docs/protocols/reproduction.md")
PAGE = ROOT / "docs/protocols/verdicts.md"
BEGIN, END = "<!-- ./mcc renew writes this table. -->", "<!-- End of the table. -->"
INTRODUCTION = """\
# Every verdict

This page lists every conclusion and printed number that we check in our four sources, with our
own result beside it. Use it to look up one experiment. [Reproducing the papers](reproduction.md)
is the summary, and [the rule for verdicts](../reference/published.md#verdicts) says how each is
reached. `./mcc renew` writes the page from the results of `./mcc reproduce` and
`./mcc reproduce causes`.

Each experiment has up to three tables, in this order:

1. **Claims**, which are the source's conclusions. A claim *holds* if all its checks are met, and
   otherwise it *fails*. "Check" names a [metric](../reference/metrics.md), with the flow, the
   variant of the scenario (in quotes) and the time for which it is taken. "Measured" is our
   value, and "Needs" is what the claim requires of it.
2. **Printed numbers**. "Case" and "Subject" say which setting and which flow a number is about.
   "Printed" is the source's value, and "Measured" is ours. The number is *reproduced*, or it
   *differs*, or it is a *misprint* that the source's own numbers rule out.
3. **Causes**. A cause is a change to the scenario that may explain a disagreement. It is
   *confirmed* if we agree with the source "With it", and disagree "Without it". That shows how
   the printed result can arise, but not that the authors did it that way.

A verdict is marked *fitted* if we chose a constant or the network to match that experiment, and
*weak* if a wrong protocol would pass too. Numbers in square brackets refer to the notes under a
table. Many notes speak of F, the metric `tcp_ratio`: a session's throughput divided by that of a
competing TCP flow.

The first table counts the verdicts of each experiment: claims in its first three columns of
numbers, and printed numbers in the last four."""


def write(
    experiments: dict[str, ResultTables], causes: list[ResultTables], confirmations: pd.DataFrame
) -> None:
    """`causes` are the experiments as each of their causes changes them."""
    outcomes = {name: Outcome.of(results) for name, results in experiments.items()}
    score = verdict_tables.paper_table(list(outcomes.values())).as_markdown()
    for page in SCORED_PAGES:
        before, rest = page.read_text(encoding="utf-8").split(BEGIN)
        page.write_text(f"{before}{BEGIN}\n\n{score}\n\n{END}{rest.split(END)[1]}", "utf-8")
    manifest = next(iter(experiments.values())).manifest
    rows = {f"[`{name}`](#{name.replace('/', '')})": [each] for name, each in outcomes.items()}
    parts = [
        INTRODUCTION,
        f"{tables.describe_seeds(manifest['seeds'])} They are from ns-{manifest['ns3']}.",
        verdict_tables.score_table(rows, "Experiment").as_markdown(),
    ]
    for paper in dict.fromkeys(outcome.paper for outcome in outcomes.values()):
        parts.append(f"## {paper}")
        for name in (name for name, outcome in outcomes.items() if outcome.paper == paper):
            own = [each for each in causes if each.manifest["scenario"] == name]
            parts += _describe(experiments[name], own, confirmations.query("scenario == @name"))
    PAGE.write_text("\n\n".join(parts) + "\n", encoding="utf-8")


def _describe(
    results: ResultTables, causes: list[ResultTables], confirmations: pd.DataFrame
) -> list[str]:
    parts = [f"### `{results.manifest['scenario']}`", f"{results.manifest['title']}."]
    confirmed = cause_table(confirmations)
    for table in (
        verdict_tables.claim_table(results),
        verdict_tables.number_table(results),
        TextTable(confirmed.header[1:], [row[1:] for row in confirmed.rows], []),
    ):
        parts += [table.as_markdown(), *table.notes] if table.rows else []
    before = _find_agreements(results)
    for changed in causes:
        after = _find_agreements(changed)
        if lost := [name for name, agrees in after.items() if before[name] and not agrees]:
            cause = changed.manifest["cause"]
            parts += [f'Under "{cause}" we no longer agree with these:', "- " + "\n- ".join(lost)]
    return parts


def _find_agreements(results: ResultTables) -> dict[str, bool]:
    claims, numbers = (table.to_dict("records") for table in (results.claims, results.verdicts))
    return {row["claim"]: row["verdict"] == HOLDS for row in claims} | {
        f"{name_number(row)}: {verdict_tables.show_printed(row)}": row["verdict"] == REPRODUCED
        for row in numbers
    }
