"""./mcc arena."""

from collections.abc import Sequence
from pathlib import Path

from mcc import terminal
from mcc.campaign.options import Options
from mcc.commands.run import RESULTS, point_to_report
from mcc.scoring.contest import hold_contest


def arena(
    protocols: Sequence[str],
    tests: Sequence[str],
    on_random_networks: bool,
    settings: list[str],
    out: Path | None,
    options: Options,
) -> None:
    folder = out or RESULTS / ("random-networks" if on_random_networks else "arena")
    board, method, warnings = hold_contest(
        protocols, tests, on_random_networks, settings, folder, options
    )
    terminal.print_heading(board.title, method)
    terminal.print_table(board.table())
    if warnings.rows:
        terminal.print_table(warnings)
    point_to_report(folder, options)
