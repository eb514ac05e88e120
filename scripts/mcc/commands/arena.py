"""./mcc arena."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from mcc import terminal
from mcc.arena import networks
from mcc.arena.scorecard import Scorecard
from mcc.arena.targets import Targets
from mcc.campaign.options import Options
from mcc.campaign.publish import describe_several
from mcc.campaign.runner import Campaign
from mcc.commands.run import RESULTS, choose
from mcc.errors import InputError, blame
from mcc.experiment.loading import load_experiment
from mcc.folder.directory import ResultFolder
from mcc.report import html, tables
from mcc.report.html import tag
from mcc.report.pages import REPORT, credit
from mcc.report.warning_table import overview_table
from mcc.scenario.files import ScenarioFile
from mcc.scenario.flows import find_protocol
from mcc.scenario.study import ENTRANT
from mcc.simulator import Simulator

TESTS = "arena"


def run_tests(
    names: Sequence[str],
    tests: Sequence[str],
    settings: list[str],
    out: Path | None,
    options: Options,
) -> None:
    with Campaign(options) as campaign:
        files = choose(tests or [TESTS])
        for file in files:
            _check_test(file, campaign.simulator)
        _hold(campaign, names, files, settings, Scorecard(), out or RESULTS / "arena")


def run_random_networks(
    names: Sequence[str], settings: list[str], out: Path | None, options: Options
) -> None:
    folder = out or RESULTS / "random-networks"
    cases = networks.make_cases()
    files = [ScenarioFile(name, folder / f"{name}.toml", case) for name, case in cases.items()]
    with Campaign(options) as campaign:
        _hold(campaign, names, files, settings, Targets(cases), folder)


def _check_test(file: ScenarioFile, simulator: Simulator) -> None:
    """As it stands, since a score that an override has broken is only left out."""
    test = load_experiment(file, [], simulator)
    with blame(str(file.path)):
        if ENTRANT not in test.plans[0].variant.document["flows"]:
            raise InputError(f'a test needs a flow named "{ENTRANT}", for the protocols', "flows")
        if not test.scores:
            raise InputError("a test needs at least one", "scores")


def _choose_protocols(names: Sequence[str], simulator: Simulator) -> list[str]:
    """Without names, all multicast protocols, kind by kind."""
    if not names:
        known = sorted(simulator.protocols.values(), key=lambda protocol: protocol.kind)
        return [protocol.name for protocol in known if protocol.kind.is_multicast]
    chosen = [find_protocol(name, simulator.protocols) for name in names]
    for protocol in chosen:
        if not protocol.kind.is_multicast:
            raise InputError(f"{protocol.name} is no multicast protocol", "protocol")
    return list(dict.fromkeys(protocol.name for protocol in chosen))


def _hold(
    campaign: Campaign,
    names: Sequence[str],
    files: list[ScenarioFile],
    settings: list[str],
    board: Scorecard | Targets,
    folder: Path,
) -> None:
    """Each protocol's runs of each test get a result folder of their own inside `folder`."""
    bouts = [
        (protocol, f"{protocol}/{file.name.removeprefix(f'{TESTS}/')}", file)
        for protocol in _choose_protocols(names, campaign.simulator)
        for file in files
    ]
    outputs = [
        campaign.plan(file, [f"flows.{ENTRANT}.protocol={protocol}", *settings], folder / place)
        for protocol, place, file in bouts
    ]
    board.check([output.experiment for output in outputs])
    whole = ResultFolder(folder, [REPORT, *board.files])
    with whole.locked():
        manifests: list[dict[str, Any]] = []
        warnings = {}
        for (protocol, place, _), output in zip(bouts, outputs, strict=True):
            terminal.tell(f"Test {len(manifests) + 1} of {len(bouts)}: {place}")
            with campaign.carry_out(output) as results:
                board.add(protocol, place, output.experiment, results)
                manifests.append(results.manifest)
                warnings[place] = results.warnings
        overview = overview_table(warnings)
        manifest = describe_several(manifests, [place for _, place, _ in bouts])
        method = board.describe_seeds(manifest["seeds"]) + tables.describe_changes(settings)
        with whole.writing(manifest) as stage:
            head = [tag("h1", board.title), tag("p", method)]
            body = board.write(stage, method)
            body += [tag("h2", "Warnings"), html.table(overview)] * bool(overview.rows)
            html.write_page(stage / REPORT, board.title, *head, *body, credit(manifest))
    terminal.print_heading(board.title, method)
    terminal.print_table(board.table())
    if overview.rows:
        terminal.print_table(overview)
    terminal.tell(f"Tables and figures: {folder / REPORT}")
