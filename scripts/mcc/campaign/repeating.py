"""The ./mcc debug command that repeats a run that has failed."""

import shlex
import tempfile
from contextlib import suppress
from pathlib import Path

from mcc.campaign.options import Options
from mcc.errors import InputError
from mcc.experiment.loading import Experiment, load_experiment
from mcc.installation import COMMAND, IS_INSTALLED, ROOT
from mcc.scenario.files import ScenarioFile, anchor_paths, bundled
from mcc.scenario.plan import Plan
from mcc.scenario.run_file import write_run
from mcc.scenario.tables import flatten
from mcc.scenario.variants import write_document, write_setting
from mcc.simulator import Simulator


def advise_on_run(
    file: ScenarioFile,
    experiment: Experiment,
    plan: Plan,
    seed: int,
    options: Options,
    simulator: Simulator,
) -> str:
    """Lines to end a message with. There are none if no command makes that very run."""

    def advise(source: ScenarioFile, settings: list[str], variant: str) -> str:
        return _advise(source, ["--variant", variant, "--seed", str(seed)], settings, options)

    if _is_on_disk(file) and not experiment.cause:
        return advise(file, experiment.settings, plan.name)
    # A cause has no flag. It changes only some variants, so see whether this one needs --set.
    choices = [experiment.settings]
    if experiment.cause:
        changes = flatten(experiment.causes[experiment.cause].set)
        choices += [[write_setting(".".join(path), value) for path, value in changes]]
    wanted = write_run(plan)
    for settings in choices:
        with suppress(InputError):
            file = _put_on_disk(file)
            for other in load_experiment(file, settings, simulator, options.used_network).plans:
                if write_run(other) == wanted:
                    return advise(file, settings, other.name)
    return ""


def advise_on_planning(file: ScenarioFile, settings: list[str], options: Options) -> str:
    """For a simulator that has died while it built a network, as it will for any run."""
    with suppress(InputError):
        return _advise(_put_on_disk(file), [], settings, options)
    return ""


def advise_on_loading(options: Options) -> str:
    """For a plugin that crashes as it loads, before any scenario is read."""
    return f"\nThat happens with any scenario.{_advise(bundled()[0], [], [], options)}"


def _is_on_disk(file: ScenarioFile) -> bool:
    return file.document is None and file.path.is_file()  # a pipe can be read only once


def _put_on_disk(file: ScenarioFile) -> ScenarioFile:
    """A new file stays, since a result folder may be gone when the command is typed."""
    if _is_on_disk(file):
        return file
    tables_last = sorted(
        anchor_paths(file.read(), Path()).items(), key=lambda entry: isinstance(entry[1], dict)
    )
    with tempfile.NamedTemporaryFile(prefix="mcc-", suffix=".toml", delete=False) as copy:
        copy.write(write_document(dict(tables_last)).encode())
    written = ScenarioFile(file.name, Path(copy.name))
    written.read()  # TOML cannot say all that Python can
    return written


def _advise(file: ScenarioFile, choice: list[str], settings: list[str], options: Options) -> str:
    is_at_home = IS_INSTALLED or Path(COMMAND).resolve() == ROOT / "mcc"
    source = "./" * file.source.startswith("-") + file.source
    words = [COMMAND if is_at_home else str(ROOT / "mcc"), "debug", source, *choice]
    words += [word for setting in settings for word in ("--set", setting)]
    words += Options(network=options.used_network, plugins=options.plugins).list_words()
    return (
        f"\nTo repeat it in the foreground (add --gdb to find the line):\n    {shlex.join(words)}"
    )
