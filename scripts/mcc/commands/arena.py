"""./mcc arena."""

from collections.abc import Sequence
from pathlib import Path

from mcc import terminal
from mcc.campaign.options import Options
from mcc.commands.run import RESULTS, point_to_report
from mcc.errors import InputError
from mcc.scoring.contest import hold_contest
from mcc.scoring.networks import DRAW
from mcc.scoring.scorecard import Scorecard


def arena(
    protocols: Sequence[str],
    tests: Sequence[str],
    on_random_networks: bool,
    draw: int | None,
    settings: list[str],
    out: Path | None,
    options: Options,
) -> None:
    if on_random_networks:
        draw = DRAW if draw is None else draw
        out = out or RESULTS / ("random-networks-modern" if tests else "random-networks")
    elif draw is not None:
        raise InputError("goes with --random-networks", "--draw")
    folder = out or RESULTS / "arena"
    board, method, warnings = hold_contest(protocols, tests, draw, settings, folder, options)
    terminal.print_heading(board.title, method)
    terminal.print_table(board.table())
    for table in board.summarise().list_tables() if isinstance(board, Scorecard) else ():
        terminal.print_table(table)
    if warnings.rows:
        terminal.print_table(warnings)
    point_to_report(folder, options)
