"""./mcc renew: the files in the repository that the code generates."""

from mcc import terminal
from mcc.campaign.options import Options
from mcc.commands.catalogue import write_attribute_page
from mcc.commands.causes import check_causes
from mcc.commands.json_schema import describe_format
from mcc.commands.metric_page import write_metric_page
from mcc.commands.run import RESULTS, reproduce
from mcc.errors import InputError
from mcc.folder import csv_text
from mcc.installation import IS_INSTALLED, ROOT
from mcc.regression import baseline, fingerprints, scoreboard
from mcc.regression.comparison import open_experiments
from mcc.scenario.files import choose
from mcc.simulator import Simulator

REFERENCE = {
    ROOT / "scenarios" / "schema.json": describe_format,
    ROOT / "docs/reference/attributes.md": write_attribute_page,
    ROOT / "docs/reference/metrics.md": write_metric_page,
}


def renew(parts: tuple[str, ...], options: Options) -> None:
    if IS_INSTALLED:
        raise InputError("renew writes into the sources, so it needs a clone of the repository")
    if "reference" in parts:
        for path, write in REFERENCE.items():
            path.write_text(write(), encoding="utf-8")
    if "results" in parts:
        experiments = open_experiments(
            reproduce(choose([]), [], ROOT / RESULTS / "reproduction", options)
        )
        causes = check_causes((), ROOT / RESULTS / "causes", options)
        baseline.write(experiments)
        fingerprints.write(Simulator())
        changed = list(open_experiments(causes).values())
        scoreboard.write(experiments, changed, csv_text.read(causes / "causes.csv"))
    terminal.tell("Renewed. Read the diff before you commit it.")
