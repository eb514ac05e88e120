"""./mcc run, ./mcc emulate and ./mcc reproduce."""

from pathlib import Path

from mcc import terminal
from mcc.campaign.options import Options
from mcc.campaign.program import carry_out_program
from mcc.campaign.runner import Campaign
from mcc.folder.reading import ResultTables
from mcc.report import tables, verdict_tables
from mcc.report.pages import REPORT
from mcc.report.warning_table import warning_table
from mcc.scenario import files
from mcc.text_table import TextTable

RESULTS = Path("results")


def run(name: str, settings: list[str], out: Path | None, options: Options) -> None:
    file = files.find_one(name)
    with (
        Campaign(options) as campaign,
        campaign.carry_out(campaign.plan(file, settings, out or RESULTS / file.name)) as results,
    ):
        print_results(results, tables.result_tables(results))
    point_to_report(results.folder, options)


def run_program(path: Path, settings: list[str], out: Path | None, options: Options) -> None:
    with carry_out_program(path, settings, out or RESULTS / path.stem, options) as results:
        print_results(results, tables.result_tables(results))
    point_to_report(results.folder, options)


def emulate(
    name: str, real: tuple[str, ...], settings: list[str], out: Path | None, options: Options
) -> None:
    from mcc.emulation.running import Emulation

    file = files.find_one(name)
    folder = out or RESULTS / f"{file.name}-emulated"
    with Emulation(file, real, settings, folder, options).carry_out() as results:
        print_results(results, tables.result_tables(results))
    point_to_report(results.folder, options)


def reproduce(
    chosen: list[files.ScenarioFile], settings: list[str], out: Path | None, options: Options
) -> Path:
    """Returns the folder."""
    from mcc.campaign.gathering import ReproductionOutput

    folder = out or RESULTS / "reproduction"
    with Campaign(options) as campaign:
        outputs = [campaign.plan(file, settings, folder / file.name) for file in chosen]
        whole = ReproductionOutput(folder)
        with whole.folder.locked():
            for number, output in enumerate(outputs, start=1):
                terminal.tell(f"Experiment {number} of {len(outputs)}: {output.experiment.name}")
                with campaign.carry_out(output) as results:
                    is_judged = output.experiment.published or output.experiment.claims
                    print_results(results, [] if is_judged else tables.result_tables(results))
                    whole.add(output.experiment, results)
            whole.publish()
    terminal.print_heading("All verdicts")
    terminal.print_table(whole.score())
    point_to_report(folder, options)
    return folder


def point_to_report(folder: Path, options: Options) -> None:
    terminal.tell(f"Tables{' and figures' * options.figures}: {folder / REPORT}")


def print_results(results: ResultTables, measured: list[TextTable]) -> None:
    terminal.print_heading(results.manifest["title"], tables.describe_method(results.manifest))
    if results.manifest["claims"]:
        terminal.print_table(verdict_tables.claim_table(results))
    for table in measured:
        terminal.print_table(table)
    if results.manifest["published"]:
        terminal.print_table(verdict_tables.number_table(results))
    if (warnings := warning_table(results)).rows:
        terminal.print_table(warnings)
