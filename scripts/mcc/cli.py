"""The command line. Each command imports its own code, so that the light ones start at once."""

import gc
import os
import signal
import sys
from pathlib import Path
from typing import Any

import click

from mcc.campaign.options import Options
from mcc.commands.flags import (
    FOLDER,
    figures_option,
    first_seed_option,
    jobs_option,
    junit_option,
    live_options,
    network_option,
    out_option,
    plugin_option,
    read_rate,
    run_options,
    set_option,
)
from mcc.errors import InputError, RunError
from mcc.installation import COMMAND, VERSION
from mcc.process import count_cores


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="mcc")
def mcc() -> None:
    """Multicast congestion control in ns-3, over many seeds and with 95% intervals."""


@mcc.command()
@click.argument("scenario", required=False)
@click.option(
    "--program",
    type=FOLDER,
    metavar="PATH",
    help="Run your own ns-3 program or .cc file instead. --set NAME=VALUE gives it --NAME=VALUE.",
)
@run_options
def run(
    scenario: str | None,
    program: Path | None,
    settings: tuple[str, ...],
    out: Path | None,
    **options: Any,
) -> None:
    """Run a scenario: a TOML file, or a name such as era/convergence."""
    from mcc.commands.run import run, run_program

    if program and not scenario:
        run_program(program, list(settings), out, Options(**options))
    elif scenario and not program:
        run(scenario, list(settings), out, Options(**options))
    else:
        raise InputError("run needs either a scenario or --program")


@mcc.command()
@click.argument("names", nargs=-1)
@run_options
@click.option(
    "--check", is_flag=True, help="Fail if results or verdicts have moved from the baseline."
)
@junit_option
def reproduce(
    names: tuple[str, ...],
    settings: tuple[str, ...],
    out: Path | None,
    check: bool,
    junit: Path | None,
    **options: Any,
) -> None:
    """Run the papers' experiments, and judge their claims and numbers.

    NAMES are scenarios or folders, such as era. Without any, every paper's experiments run.
    With the word causes in front of them, it checks that each cause is what makes us agree.
    """
    from mcc.commands import regression
    from mcc.commands.causes import check_causes
    from mcc.commands.run import reproduce
    from mcc.scenario.files import choose

    if names[:1] == ("causes",):
        for flag, is_given in (("--set", settings), ("--check", check), ("--junit", junit)):
            if is_given:
                raise InputError("does not go with reproduce causes", flag)
        check_causes(names[1:], out, Options(**options))
        return
    chosen = choose(names)
    if check:
        regression.refuse_uncheckable(chosen, Options(**options))
    elif junit:
        raise InputError("goes with --check", "--junit")
    folder = reproduce(chosen, list(settings), out, Options(**options))
    if check:
        regression.check(folder, junit)


@mcc.command()
@click.argument("protocols", nargs=-1)
@click.option(
    "--test",
    "tests",
    multiple=True,
    metavar="SCENARIO",
    help="Run your own file, a test such as arena/tcp-reno, or the set modern [the set arena].",
)
@click.option(
    "--random-networks",
    is_flag=True,
    help="Judge targets on 50 random networks instead: slow ones, or those of --test modern.",
)
@click.option("--draw", type=click.IntRange(0), help="Which 50 random networks [2004].")
@run_options
def arena(
    protocols: tuple[str, ...],
    tests: tuple[str, ...],
    random_networks: bool,
    draw: int | None,
    settings: tuple[str, ...],
    out: Path | None,
    **options: Any,
) -> None:
    """Run PROTOCOLS through the same tests, and score them. Without any, all multicast ones run."""
    from mcc.commands.arena import arena

    arena(protocols, tests, random_networks, draw, list(settings), out, Options(**options))


@mcc.command()
@click.argument("scenario")
@click.option(
    "--real",
    multiple=True,
    required=True,
    metavar="FLOW",
    help="A flow whose ends are real, or only FLOW:sender, FLOW:receivers or a receiver, FLOW:0.",
)
@click.option("--seeds", type=int, default=3, help="Runs of each variant [3].")
@first_seed_option
@set_option
@out_option
@figures_option
@network_option
@plugin_option
@click.option("--jobs", type=click.IntRange(1), default=1, help="Emulations at once [1].")
def emulate(
    scenario: str,
    real: tuple[str, ...],
    settings: tuple[str, ...],
    out: Path | None,
    **options: Any,
) -> None:
    """Run a scenario in real time, with real programs as some of its flows."""
    from mcc.commands.run import emulate

    emulate(scenario, real, list(settings), out, Options(**options))


@mcc.command()
@live_options
@click.option("--ttl", type=click.IntRange(1, 255), default=1, help="1 passes no router [1].")
@click.option(
    "--max-rate",
    metavar="RATE",
    default="10Mbps",
    callback=read_rate,
    help="The most that it ever sends [10Mbps].",
)
def send(protocol: str, settings: tuple[str, ...], plugins: tuple[str, ...], **end: Any) -> None:
    """Run a multicast protocol's sender on a real interface."""
    from mcc.emulation.live import LiveEnd, become

    become(protocol, LiveEnd(**end), list(settings), plugins)


@mcc.command()
@live_options
@click.option("--source", required=True, metavar="ADDRESS", help="The sender's address.")
@click.option("--ttl", type=click.IntRange(1, 255), default=64, help="Of its feedback [64].")
def receive(protocol: str, settings: tuple[str, ...], plugins: tuple[str, ...], **end: Any) -> None:
    """Run a multicast protocol's receiver on a real interface."""
    from mcc.emulation.live import LiveEnd, become

    become(protocol, LiveEnd(**end), list(settings), plugins)


@mcc.command()
@click.argument("folder", type=FOLDER)
@click.option(
    "--figures",
    type=FOLDER,
    metavar="FILE",
    help="Take the [[figures]] and [[tables]] of this TOML file [those of the folder's scenario].",
)
@click.option("--out", type=FOLDER, metavar="DIR", help="Where the files go.")
@jobs_option
def plot(folder: Path, figures: Path | None, out: Path | None, jobs: int) -> None:
    """Draw figures and tables from a result folder, without running anything."""
    from mcc.commands.plot import plot

    plot(folder, figures, out, jobs)


@mcc.command()
@click.argument("scenario")
@click.option("--variant", metavar="NAME", help="Which variant to run, if there are several.")
@click.option("--seed", type=int, default=Options.first_seed, help="ns-3's RngRun [1].")
@set_option
@plugin_option
@network_option
@click.option("--gdb", is_flag=True, help="Run it in gdb, which stops where it crashes.")
def debug(
    scenario: str,
    variant: str | None,
    seed: int,
    settings: tuple[str, ...],
    plugins: tuple[str, ...],
    network: str,
    gdb: bool,
) -> None:
    """Run one simulation in the foreground, and show its own output and that of NS_LOG."""
    from mcc.commands.debug import debug

    options = Options(seeds=1, first_seed=seed, plugins=plugins, network=network)
    debug(scenario, variant, list(settings), options, gdb)


@mcc.command()
@click.argument("old", type=FOLDER)
@click.argument("new", type=FOLDER)
@junit_option
def compare(old: Path, new: Path, junit: Path | None) -> None:
    """Say what changed beyond noise between two result folders, and fail if anything did."""
    from mcc.commands.regression import compare

    compare(old, new, junit)


@mcc.command()
@click.argument("parts", nargs=-1, type=click.Choice(["results", "reference"]))
@jobs_option
def renew(parts: tuple[str, ...], jobs: int) -> None:
    """Renew the files that the code generates.

    results: the baseline, the fingerprints and the docs' verdicts. reference: the docs' tables of
    attributes, and the schema. Without a part, both.
    """
    from mcc.commands.renew import renew

    renew(parts or ("reference", "results"), Options(jobs=jobs))


@mcc.command()
@click.argument("cases", nargs=-1)
@click.option("--repeats", type=click.IntRange(1), default=3, help="Runs of each case [3].")
@network_option
@click.option(
    "--against", type=FOLDER, metavar="PATH", help="Compare with this checkout of mcc, not ns-2."
)
def bench(cases: tuple[str, ...], repeats: int, network: str, against: Path | None) -> None:
    """Time each case for one seed: the simulator alone, or the whole command."""
    from mcc.commands.bench import bench

    bench(cases, repeats, network, against)


@mcc.command()
@click.argument("peer", type=click.Choice(["ns2", "linux"]), default="ns2")
@click.argument("scenarios", nargs=-1)
@click.option("--seeds", type=click.IntRange(1), default=5, help="Runs of each network [5].")
@click.option(
    "--jobs", type=click.IntRange(1), help="Runs at once [one a core, or four for linux]."
)
def validate(peer: str, scenarios: tuple[str, ...], seeds: int, jobs: int | None) -> None:
    """Print our results beside those of a peer.

    ns2, the default, runs PLM, RLM and Reno in ns-2. linux emulates the kernel's TCP, libnorm and
    our own sockets, and rewrites the manual's table. With SCENARIOS it compares those instead.
    """
    from mcc.commands.validate import validate
    from mcc.commands.validate_linux import validate_linux

    if peer == "linux":
        validate_linux(scenarios, Options(seeds=seeds, jobs=jobs or 4 * count_cores()))
    elif scenarios:
        raise InputError("only validate linux takes scenarios", scenarios[0])
    else:
        validate(range(1, seeds + 1), jobs or count_cores())


@mcc.command("list")
@click.argument("name", required=False)
@plugin_option
def list_all(name: str | None, plugins: tuple[str, ...]) -> None:
    """List the scenarios, protocols and attributes.

    NAME narrows the list: protocols, scenarios, a folder such as era, or one protocol or scenario.
    """
    from mcc.commands.catalogue import print_catalogue

    if name is None:
        print_catalogue(plugins)
    else:
        from mcc.commands.listing import print_named

        print_named(name, plugins)


@mcc.command()
def schema() -> None:
    """Print the JSON Schema of scenario files, for editors."""
    from mcc.commands.json_schema import describe_format

    print(describe_format(), end="")


@mcc.command()
def simulator() -> None:
    """Build the simulator if need be, and print its path."""
    from mcc.simulator import Simulator

    print(Simulator().program)


@mcc.command()
@click.argument("parts", nargs=-1, type=click.Choice(["all", "lint", "cpp", "python", "sanitized"]))
def test(parts: tuple[str, ...]) -> None:
    """Run the C++ and Python tests, or the parts named. all adds lint and sanitized."""
    from mcc.commands.checks import run_checks

    run_checks(parts or ("cpp", "python"))


def main(arguments: list[str]) -> int:
    try:
        mcc.main(arguments, prog_name=COMMAND, standalone_mode=False)
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except (click.Abort, KeyboardInterrupt):
        resumes = (
            arguments[:1] in (["run"], ["reproduce"], ["arena"], ["renew"])
            and "--program" not in arguments
        )
        advice = ". The runs that finished are kept: the same command goes on from there." * resumes
        print(f"mcc: interrupted{advice}", file=sys.stderr)
        return 130
    except (InputError, RunError) as error:
        print(f"mcc: {error}", file=sys.stderr)
        return 2 if isinstance(error, InputError) else 1
    except MemoryError:
        print("mcc: out of memory. The runs that finished are kept.", file=sys.stderr)
        return 1
    return 0


def start() -> None:
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="replace")  # an ASCII terminal must not cost the results
    # Our arrays are small, and a pool of threads for each core would only take time to start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stop in (signal.SIGINT, signal.SIGTERM):  # a batch system sends the second
        signal.signal(stop, signal.default_int_handler)
    # Modules and plans stay to the end, so looking for garbage among them is time lost.
    gc.set_threshold(300_000)
    status = main(sys.argv[1:])
    gc.freeze()
    sys.exit(status)
