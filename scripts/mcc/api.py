"""What notebooks and scripts call. docs/guides/python.md has examples."""

import shutil
import tempfile
import uuid
import weakref
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from mcc.campaign.options import Options
from mcc.campaign.runner import Campaign
from mcc.errors import blame
from mcc.regression.comparison import compare_folders
from mcc.results import Results
from mcc.scenario import files
from mcc.scenario.variants import write_setting

__all__ = ["Results", "compare", "load", "run"]

Place = str | PathLike[str]


def load(scenario: Place) -> dict[str, Any]:
    """A scenario file, or a bundled one such as "era/convergence", as a dictionary to change."""
    file = files.find_one(str(scenario))
    with blame(str(file.path)):
        return file.read()


def run(
    scenario: Place | Mapping[str, Any],
    *,
    out: Place | None = None,
    set: Mapping[str, object] | None = None,
    **options: Any,
) -> Results:
    """Run a scenario, or the part of it that the folder `out` lacks.

    Without `out`, the results live in a temporary folder for as long as the returned object.
    `set` maps dotted keys to values. The `options` are those of the command line: seeds,
    first_seed, precision (a share, such as 0.02), max_seeds, network, jobs, scheduler,
    timeout (seconds), pcap and plugins (a list).
    """
    chosen = Options(**options)
    file = (
        files.ScenarioFile("scenario", Path("scenario"), dict(scenario))
        if isinstance(scenario, Mapping)
        else files.find_one(str(scenario))
    )
    settings = [write_setting(key, value) for key, value in (set or {}).items()]
    folder = Path(out or Path(tempfile.gettempdir(), f"mcc-{uuid.uuid4().hex}"))
    with Campaign(chosen) as campaign:
        output = campaign.plan(file, settings, folder)
        if out is None:  # the results keep their experiment alive
            folder.mkdir(mode=0o700)
            weakref.finalize(output.experiment, shutil.rmtree, folder, ignore_errors=True)
        with campaign.carry_out(output) as results:
            return results


def compare(old: Results | Place, new: Results | Place) -> pd.DataFrame:
    """One row for each mean. Its `outcome` is same, changed, gone, new or untested."""
    return compare_folders(
        *(side.folder if isinstance(side, Results) else Path(side) for side in (old, new))
    )
