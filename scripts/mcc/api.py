"""What notebooks and scripts call. docs/guides/python.md has examples."""

import tempfile
import weakref
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from mcc import terminal
from mcc.campaign.options import Options
from mcc.campaign.program import carry_out_program
from mcc.campaign.runner import Campaign
from mcc.errors import InputError, blame
from mcc.regression.comparison import compare_folders
from mcc.results import Results
from mcc.scenario import files
from mcc.scenario.variants import make_plain, write_setting
from mcc.scoring.contest import hold_contest
from mcc.scoring.networks import DRAW

__all__ = ["Results", "arena", "compare", "load", "run"]

Place = str | PathLike[str]


def load(scenario: Place) -> dict[str, Any]:
    """A scenario file, or a bundled one such as "era/convergence", as a dictionary to change."""
    file = files.find_one(str(scenario))
    with blame(str(file.path)):
        return dict(files.anchor_paths(file.read(), file.path.parent))


def run(
    scenario: Place | Mapping[str, Any] | None = None,
    *,
    program: Place | None = None,
    out: Place | None = None,
    set: Mapping[str, object] | None = None,
    **options: Any,
) -> Results:
    """Run a scenario, or the part of it that the folder `out` lacks. Or run an ns-3 `program`.

    Without `out`, the results live in a temporary folder for as long as the returned object.
    `set` maps dotted keys to values, or a program's arguments to theirs. The `options` are those
    of the command line: seeds, first_seed, precision (a share, such as 0.02), max_seeds, network,
    jobs, scheduler, timeout (seconds), pcap, plugins (a list) and figures (False for none).
    """
    chosen = _read_options(options)
    with ExitStack() as temporary, ExitStack() as stack:
        folder = _find_folder(out, temporary)
        if program is not None and scenario is None:
            arguments = [_write_argument(name, value) for name, value in (set or {}).items()]
            stack.enter_context(carry_out_program(Path(program), arguments, folder, chosen))
        elif scenario is not None and program is None:
            file = _find_file(scenario)
            campaign = stack.enter_context(Campaign(chosen))
            output = campaign.plan(file, _write_settings(set), folder)
            stack.enter_context(campaign.carry_out(output))
        else:
            raise InputError("run needs either a scenario or a program")
        results = Results(folder)
        weakref.finalize(results, temporary.pop_all().close)
        return results


def arena(
    protocols: str | Iterable[str] = (),
    *,
    tests: Place | Iterable[Place] = (),
    random_networks: bool = False,
    out: Place | None = None,
    set: Mapping[str, object] | None = None,
    **options: Any,
) -> pd.DataFrame:
    """Run protocols through the same tests. Without any, all multicast protocols run.

    It gives the table of scores.csv, or with `random_networks` that of networks.csv. The runs and
    the report are kept only if `out` names a folder. `set` and the `options` are those of `run`.
    """
    chosen = _read_options(options)
    with ExitStack() as temporary:
        board, _, warnings = hold_contest(
            _list_names(protocols),
            _list_names(tests),
            DRAW if random_networks else None,
            _write_settings(set),
            _find_folder(out, temporary),
            chosen,
        )
    if warnings.rows:
        terminal.print_table(warnings)
    return board.frame()


def compare(old: Results | Place, new: Results | Place) -> pd.DataFrame:
    """One row for each mean. Its `outcome` is same, changed, gone, new or untested."""
    return compare_folders(
        *(side.folder if isinstance(side, Results) else Path(side) for side in (old, new))
    )


def _list_names(names: Place | Iterable[Place]) -> list[str]:
    return [str(names)] if isinstance(names, str | PathLike) else [str(name) for name in names]


def _read_options(options: dict[str, Any]) -> Options:
    plugins = _list_names(options.pop("plugins", None) or ())
    return Options(**options, plugins=plugins)


def _write_settings(changes: Mapping[str, object] | None) -> list[str]:
    return [write_setting(key, value) for key, value in (changes or {}).items()]


def _write_argument(name: str, value: object) -> str:
    """As ns-3's CommandLine reads it, which knows true but not True."""
    return f"{name}={str(value).lower() if isinstance(value, bool) else value}"


def _find_file(scenario: Place | Mapping[str, Any]) -> files.ScenarioFile:
    if isinstance(scenario, Mapping):
        return files.ScenarioFile("scenario", Path("scenario"), make_plain(scenario))
    return files.find_one(str(scenario))


def _find_folder(out: Place | None, temporary: ExitStack) -> Path:
    return Path(out or temporary.enter_context(tempfile.TemporaryDirectory(prefix="mcc-")))
