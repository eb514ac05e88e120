"""The part of docs/reproduction.md that comes from the verdicts."""

from mcc.experiment.verdicts import REPRODUCED
from mcc.folder.reading import ResultTables
from mcc.installation import ROOT
from mcc.report import tables
from mcc.text_table import TextTable

PAGE = ROOT / "docs" / "reproduction.md"
BEGIN, END = (
    "<!-- From here to the end marker, ./mcc renew writes this page. -->",
    "<!-- End marker -->",
)


def write(experiments: dict[str, ResultTables]) -> None:
    manifest = next(iter(experiments.values())).manifest
    score = tables.score_table(
        [(results.manifest["paper"], results.verdicts) for results in experiments.values()]
    )
    rows = [
        [f"`{name}`", *tables.count_verdicts(results.verdicts)]
        for name, results in experiments.items()
    ]
    parts = [
        "## Scoreboard",
        f"{tables.describe_seeds(manifest['seeds'])} "
        f"ns-{manifest['ns3']}, {manifest['network']} network.",
        score.as_markdown(),
        TextTable(["Scenario", *tables.VERDICT_HEADER], rows, []).as_markdown(),
        "## Every number that is not reproduced",
    ]
    for name, results in experiments.items():
        missed = results.verdicts[results.verdicts["verdict"] != REPRODUCED]
        if not missed.empty:
            table = tables.verdict_table(missed)
            parts += [f"### `{name}`", table.as_markdown(), *table.notes]
    before, rest = PAGE.read_text(encoding="utf-8").split(BEGIN)
    text = "\n\n".join([before.rstrip(), BEGIN, *parts, END]) + rest.split(END)[1]
    PAGE.write_text(text, encoding="utf-8")
