"""The options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from mcc.campaign.options import NETWORKS, Options
from mcc.errors import InputError, blame
from mcc.process import count_cores
from mcc.scenario import units

Command = Callable[..., None]
FOLDER = click.Path(path_type=Path)


def _read_share(
    _context: click.Context, _option: click.Parameter, text: str | None
) -> float | None:
    with blame("--precision"):
        return None if text is None else units.parse_chance(text)


def _read_time(_context: click.Context, option: click.Parameter, text: str | None) -> int | None:
    with blame(option.opts[0]):
        return None if text is None else units.parse_time(text + "s" * text[-1:].isdigit())


def _read_seconds(context: click.Context, option: click.Parameter, text: str) -> float:
    return (_read_time(context, option, text) or 0) / units.SECOND


def read_rate(_context: click.Context, option: click.Parameter, text: str) -> int:
    with blame(option.opts[0]):
        if not (rate := units.parse_rate(text)):
            raise InputError("must be more than 0")
        return rate


jobs_option = click.option(
    "--jobs", type=click.IntRange(1), default=count_cores, help="Processes at once [one a core]."
)
first_seed_option = click.option(
    "--first-seed", type=int, default=Options.first_seed, help="ns-3's RngRun [1]."
)
out_option = click.option(
    "--out", type=FOLDER, metavar="DIR", help="Where the results go [under results/]."
)
figures_option = click.option(
    "--no-figures",
    "figures",
    flag_value=False,
    default=True,
    help="Draw no figures, which saves time. The command plot draws them later.",
)
junit_option = click.option(
    "--junit", type=FOLDER, metavar="FILE", help="Also write the comparison as JUnit XML."
)
plugin_option = click.option(
    "--plugin",
    "plugins",
    multiple=True,
    metavar="LIBRARY",
    help="Load your own protocols, from a library or a .cc file.",
)
set_option = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="KEY=VALUE",
    help="Change a key of the scenario, as in --set topology.bottleneck.delay=30ms.",
)
network_option = click.option(
    "--network",
    type=click.Choice(NETWORKS),
    default=Options.network,
    help="What carries the packets. auto takes the fast one "
    "unless the scenario needs ns-3's own stack.",
)


def run_options(command: Command) -> Command:
    options = [
        click.option("--seeds", type=int, default=Options.seeds, help="Runs of each variant [20]."),
        first_seed_option,
        click.option(
            "--precision",
            metavar="SHARE",
            callback=_read_share,
            help="Add seeds until each flow's throughput has an interval this tight, such as 2%.",
        ),
        click.option(
            "--max-seeds",
            type=int,
            default=Options.max_seeds,
            help="The cap for --precision [200].",
        ),
        set_option,
        out_option,
        figures_option,
        network_option,
        click.option(
            "--pcap", is_flag=True, help="Also capture each link's packets, for the first seed."
        ),
        plugin_option,
        jobs_option,
        click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster."),
        click.option(
            "--timeout",
            metavar="TIME",
            default="1h",
            callback=_read_seconds,
            help="The longest that one run may take [1h].",
        ),
    ]
    return _add_options(command, options)


def live_options(command: Command) -> Command:
    options = [
        click.argument("protocol"),
        click.option(
            "--group", required=True, metavar="ADDRESS", help="The session's first group."
        ),
        click.option("--interface", required=True, metavar="NAME", help="The only one it uses."),
        click.option(
            "--port", type=click.IntRange(1, 65535), default=50000, help="Of both ends [50000]."
        ),
        click.option(
            "--duration", metavar="TIME", callback=_read_time, help="When to stop [at Ctrl-C]."
        ),
        click.option(
            "--set",
            "settings",
            multiple=True,
            metavar="KEY=VALUE",
            help="Set the flow's packet_size, layers or attributes.NAME, alike at all ends.",
        ),
        plugin_option,
    ]
    return _add_options(command, options)


def _add_options(command: Command, options: list[Any]) -> Command:
    for option in reversed(options):
        command = option(command)
    return command
