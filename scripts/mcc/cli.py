"""The command line. It exits with 0 when done, 1 if a run or check failed, and 2 on bad input."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from mcc import VERSION
from mcc.errors import InputError, RunError

Command = Callable[..., None]


def _check_network(_context: click.Context, _option: click.Parameter, network: str) -> None:
    if network == "fast":
        raise click.BadParameter("this version has only the standard network")


_jobs_option = click.option(
    "--jobs",
    type=click.IntRange(1),
    default=os.cpu_count() or 1,
    help="Simulations at once [one a core].",
)


def _run_options(command: Command) -> Command:
    options = [
        click.option(
            "--seeds", type=click.IntRange(1, 10**6), default=20, help="Runs of each variant [20]."
        ),
        click.option(
            "--first-seed", type=click.IntRange(0, 2**40), default=1, help="ns-3's RngRun [1]."
        ),
        _jobs_option,
        click.option(
            "--set",
            "settings",
            multiple=True,
            metavar="KEY=VALUE",
            help="Change a key of the scenario, as in --set topology.bottleneck.delay=30ms.",
        ),
        click.option(
            "--out",
            type=click.Path(path_type=Path),
            metavar="DIR",
            help="Where the results go [under results/].",
        ),
        click.option(
            "--network",
            type=click.Choice(["auto", "standard", "fast"]),
            default="auto",
            callback=_check_network,
            expose_value=False,
            help="What carries the packets. So far auto means standard: ns-3's own IPv4 stack.",
        ),
    ]
    for option in reversed(options):
        command = option(command)
    return command


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="mcc")
def mcc() -> None:
    """Multicast congestion control in ns-3, over many seeds and with 95% intervals."""


@mcc.command()
@click.argument("scenario")
@_run_options
def run(scenario: str, **options: Any) -> None:
    """Run a scenario: a TOML file, or a name such as era/convergence."""
    from mcc.commands.run import Options, run

    run(scenario, Options(**options))


@mcc.command()
@click.argument("names", nargs=-1)
@_run_options
def reproduce(names: tuple[str, ...], **options: Any) -> None:
    """Run the papers' experiments and judge their numbers.

    NAMES are scenarios or folders, such as era. Without any, every paper's experiments run.
    """
    from mcc.commands.run import Options, reproduce

    reproduce(names, Options(**options))


@mcc.command()
@click.option("--seeds", type=click.IntRange(1), default=5, help="Runs of each network [5].")
@_jobs_option
def validate(seeds: int, jobs: int) -> None:
    """Run PLM and Reno here and in ns-2, and print both side by side."""
    from mcc.commands.validate import validate

    validate(range(1, seeds + 1), jobs)


@mcc.command("list")
def list_all() -> None:
    """List the scenarios, protocols and attributes."""
    from mcc.commands.catalogue import print_catalogue

    print_catalogue()


@mcc.command()
@click.argument("parts", nargs=-1, type=click.Choice(["lint", "cpp", "python"]))
def test(parts: tuple[str, ...]) -> None:
    """Run the linters and all tests, or only some parts."""
    from mcc.commands.checks import run_checks

    run_checks(parts)


def main(arguments: list[str]) -> int:
    try:
        mcc.main(arguments, prog_name="./mcc", standalone_mode=False)
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except click.Abort:
        print("mcc: interrupted", file=sys.stderr)
        return 130
    except (InputError, RunError) as error:
        print(f"mcc: {error}", file=sys.stderr)
        return 2 if isinstance(error, InputError) else 1
    return 0
