"""Runs protocols through the same tests, and writes the folder that compares them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from mcc import terminal
from mcc.campaign.options import Options
from mcc.campaign.publish import ExperimentOutput, describe_several
from mcc.campaign.runner import Campaign
from mcc.errors import InputError, blame, unknown
from mcc.experiment.loading import load_experiment
from mcc.folder.directory import ResultFolder
from mcc.report import html, tables
from mcc.report.html import tag
from mcc.report.pages import REPORT, credit
from mcc.report.warning_table import overview_table
from mcc.scenario.files import ScenarioFile, choose
from mcc.scenario.flows import find_protocol
from mcc.scenario.study import ENTRANT
from mcc.scoring import networks
from mcc.scoring.scorecard import Scorecard
from mcc.scoring.targets import Targets
from mcc.simulator import Simulator
from mcc.text_table import TextTable

TESTS = "arena"


class Bout(NamedTuple):
    protocol: str
    place: str  # its folder, within that of the contest
    output: ExperimentOutput


class Standing(NamedTuple):
    board: Scorecard | Targets
    method: str
    warnings: TextTable


def hold_contest(
    protocols: Sequence[str],
    tests: Sequence[str],
    draw: int | None,
    settings: list[str],
    folder: Path,
    options: Options,
) -> Standing:
    """With a `draw`, on those random networks."""
    if draw is not None and list(tests) not in ([], ["modern"]):
        raise InputError('does not go with --random-networks, unless it is "modern"', "--test")
    with Campaign(options) as campaign:
        entrants = _choose_protocols(protocols, campaign.simulator)
        if draw is not None:
            chosen = networks.MODERN if tests else networks.SLOW
            cases = chosen.make_cases(draw)
            files = [ScenarioFile(name, folder / f"{name}.toml", cases[name]) for name in cases]
            return _hold(
                campaign, entrants, files, settings, Targets(chosen.design, cases, draw), folder
            )
        files = choose(tests or [TESTS])
        for file in files:
            _check_test(file, campaign.simulator)
        card = Scorecard(entrants, options.figures)
        return _hold(campaign, entrants, files, settings, card, folder)


def _check_test(file: ScenarioFile, simulator: Simulator) -> None:
    """As it stands, since a score that an override has broken is only left out."""
    test = load_experiment(file, [], simulator)
    with blame(str(file.path)):
        if ENTRANT not in test.plans[0].variant.document["flows"]:
            raise InputError(f'a test needs a flow named "{ENTRANT}", for the protocols', "flows")
        if not test.scores:
            raise InputError("a test needs at least one", "scores")
        references = [score.reference for score in test.scores if score.reference]
        for name in (name for name in references if name not in simulator.protocols):
            raise InputError(unknown("protocol", name, simulator.protocols), "scores.reference")


def _choose_protocols(names: Sequence[str], simulator: Simulator) -> list[str]:
    """Without names, all multicast protocols, kind by kind."""
    if not names:
        known = sorted(simulator.protocols.values(), key=lambda protocol: protocol.kind)
        return [protocol.name for protocol in known if protocol.kind.is_multicast]
    chosen = [find_protocol(name, simulator.protocols) for name in names]
    for protocol in chosen:
        if not protocol.kind.is_multicast:
            cause = f"{protocol.name} is no multicast protocol; it can be a score's `reference`"
            raise InputError(cause, "protocol")
    return list(dict.fromkeys(protocol.name for protocol in chosen))


def _hold(
    campaign: Campaign,
    entrants: list[str],
    files: list[ScenarioFile],
    settings: list[str],
    board: Scorecard | Targets,
    folder: Path,
) -> Standing:
    """Each protocol's runs of each test get a result folder of their own inside `folder`."""

    def plan(protocol: str, file: ScenarioFile) -> Bout:
        place = f"{protocol}/{file.name.removeprefix(f'{TESTS}/')}"
        changes = [f"flows.{ENTRANT}.protocol={protocol}", *settings]
        return Bout(protocol, place, campaign.plan(file, changes, folder / place))

    bouts = [plan(protocol, file) for protocol in entrants for file in files]
    board.check([bout.output.experiment for bout in bouts])
    for file, bout in zip(files, bouts[: len(files)], strict=True):
        references = dict.fromkeys(score.reference for score in bout.output.experiment.scores)
        for name in (name for name in references if name and name not in entrants):
            try:
                bouts.append(plan(name, file))
            except InputError as error:  # such as an attribute that --set gives the entrants
                terminal.tell(f"Warning: the reference {name} is left out. {error}")
    whole = ResultFolder(folder, [REPORT, *board.files])
    with whole.locked():
        manifests: list[dict[str, Any]] = []
        warnings = {}
        for protocol, place, output in bouts:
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
    return Standing(board, method, overview)
