"""./mcc reproduce causes."""

from pathlib import Path

from mcc import terminal
from mcc.campaign.gathering import CausesOutput
from mcc.campaign.options import Options
from mcc.campaign.runner import Campaign
from mcc.commands.run import RESULTS
from mcc.errors import InputError, RunError
from mcc.report.cause_tables import CONFIRMED, cause_table
from mcc.report.pages import REPORT
from mcc.scenario import files
from mcc.scenario.files import choose


def check_causes(names: tuple[str, ...], out: Path | None, options: Options) -> Path:
    """Returns the folder. Without names, it checks the causes of every bundled scenario."""
    folder = out or RESULTS / "causes"
    chosen = choose(names) if names else [f for f in files.bundled() if "causes" in f.read()]
    with Campaign(options) as campaign:
        outputs = [
            campaign.plan(file, [], folder / file.name / cause, cause)
            for file in chosen
            if (causes := campaign.load(file, []).causes)
            for cause in ("", *causes)  # the scenario as it stands is their control
        ]
        if not outputs:
            raise InputError("has no [causes] to check", ", ".join(names))
        whole = CausesOutput(folder)
        with whole.folder.locked():
            for number, output in enumerate(outputs, start=1):
                name = f"{output.experiment.name}, {output.experiment.cause or 'as it stands'}"
                terminal.tell(f"Experiment {number} of {len(outputs)}: {name}")
                with campaign.carry_out(output) as results:
                    whole.add(output.experiment, results)
            confirmations = whole.publish()
    is_confirmed = confirmations["verdict"] == CONFIRMED
    terminal.print_table(cause_table(confirmations))
    print(f"{is_confirmed.sum()} of {len(confirmations)} explanations are confirmed.")
    terminal.tell(f"Tables and figures: {folder / REPORT}")
    if not is_confirmed.all():
        raise RunError("a cause is not confirmed: we differ with it, or agree without it")
    return folder
