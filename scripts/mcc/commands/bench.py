"""./mcc bench: what a simulation costs here, beside ns-2 or another checkout of mcc."""

import shutil
import statistics
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from mcc import terminal
from mcc.commands.bench_trials import (
    NO_FIGURES,
    Checkout,
    Contestant,
    Trial,
    prepare_ns2,
    prepare_simulator,
)
from mcc.errors import InputError, RunError, unknown
from mcc.ns2 import cases
from mcc.ns2.dumbbell import Dumbbell
from mcc.scenario.files import ScenarioFile
from mcc.simulator import Simulator
from mcc.text_table import TextTable

OURS, OTHER, NS2 = "mcc", "other", "ns-2"


class WholeCase(NamedTuple):
    """One that times the whole command."""

    path: Path
    has_figures: bool = True


_FOLDER = Path(__file__).with_name("bench-cases")
WHOLE = {
    "tiny": WholeCase(_FOLDER / "tiny.toml"),
    "tiny-no-figures": WholeCase(_FOLDER / "tiny.toml", has_figures=False),
    "unequal-10000": WholeCase(_FOLDER / "unequal-10000.toml"),
    "unequal-100000": WholeCase(_FOLDER / "unequal-100000.toml"),
    "unequal-fast": WholeCase(_FOLDER / "unequal-fast.toml"),
    "churn": WholeCase(_FOLDER / "churn.toml"),
}


class Outcome(NamedTuple):
    medians: dict[str, Trial]  # of the rival, if there is one, and then ours
    notes: list[str]

    def show_gain(self, who: str) -> str:
        rival, *_ = self.medians
        gain = self.medians[rival].seconds / self.medians[OURS].seconds
        return f"{gain:.3g}" if who == OURS != rival else ""


def bench(names: tuple[str, ...], repeats: int, network: str, against: Path | None = None) -> None:
    known = [*cases.BENCH, *WHOLE]
    for name in names:
        if name not in known:
            raise InputError(unknown("case", name, known))
    chosen = list(dict.fromkeys(names or known))
    builds = {OTHER: Checkout(network, against)} if against else {}
    has_ns2 = shutil.which("ns") is not None
    simulator = Simulator()
    if not WHOLE.keys().isdisjoint(chosen):
        builds[OURS] = Checkout(network)
        for build in builds.values():  # a first run fills caches, such as that of the fonts
            with suppress(RunError):
                build.prepare_command(WHOLE["tiny"].path)(1, lambda _: None)

    def list_contestants(name: str) -> Iterator[tuple[str, Contestant]]:
        if name in WHOLE:
            yield from ((who, build.prepare_command(*WHOLE[name])) for who, build in builds.items())
            return
        dumbbell = Dumbbell(cases.BENCH[name])
        if against:
            yield OTHER, builds[OTHER].prepare_simulator(dumbbell)
        elif has_ns2 and dumbbell.suits_ns2:
            yield NS2, prepare_ns2(dumbbell)
        yield OURS, prepare_simulator(dumbbell, simulator, network)

    contests = {name: dict(list_contestants(name)) for name in chosen}
    with terminal.progress_bar("bench", repeats * sum(map(len, contests.values()))) as advance:
        outcomes = {name: _hold(name, each, repeats, advance) for name, each in contests.items()}

    seeds = f"Medians over seeds 1 to {repeats}" if repeats > 1 else "Seed 1"
    method = f"{seeds}, one process at a time."
    method += f" The other build is that of {against}." * bool(against)
    if alone := {name: each for name, each in outcomes.items() if name not in WHOLE}:
        terminal.print_heading("The cost of one simulation", method)
        terminal.print_table(_tabulate_simulators(alone, lacks_ns2=not has_ns2 and not against))
    if whole := {name: each for name, each in outcomes.items() if name in WHOLE}:
        terminal.print_heading("The cost of the whole command for one seed", method)
        terminal.print_table(_tabulate_commands(whole, builds.get(OTHER)))


def _hold(
    name: str, contestants: dict[str, Contestant], repeats: int, advance: terminal.Advance
) -> Outcome:
    trials: dict[str, list[Trial]] = {who: [] for who in contestants}
    notes = []
    for seed in range(1, repeats + 1):  # in turns, so that both meet the same machine
        for who in list(trials):
            try:
                trials[who].append(_follow(contestants[who], seed, advance))
            except RunError as error:
                if who != OTHER:
                    raise RunError(f"{name}, seed {seed}: {error}") from None
                notes.append(f"{name}: the other build cannot run it. It says: {error}")
                del trials[who]
                advance(repeats - seed)
            else:
                terminal.tell(f"{name}, seed {seed}, {who}: {trials[who][-1].seconds:.2f} s")
    medians = {
        who: Trial(*map(statistics.median, zip(*own, strict=True))) for who, own in trials.items()
    }
    return Outcome(medians, notes)


def _follow(contestant: Contestant, seed: int, advance: terminal.Advance) -> Trial:
    """It advances by one step in all, even if it fails."""
    done = 0.0

    def report(share: float) -> None:
        nonlocal done
        if share > done:
            advance(share - done)
            done = share

    try:
        return contestant(seed, lambda share: report(min(share, 0.99)))
    finally:
        report(1)


def _show_cost(trial: Trial) -> dict[str, str]:
    return {"CPU (s)": f"{trial.seconds:.2f}", "Peak memory (MB)": f"{trial.memory / 1e6:.0f}"}


def _show_packet_cost(seconds: float, packets: float) -> dict[str, str]:
    return {"CPU a packet (µs)": f"{1e6 * seconds / packets:.2f}" if packets else ""}


def _make_table(rows: list[dict[str, str]], notes: list[str]) -> TextTable:
    return TextTable(list(rows[0]), [list(row.values()) for row in rows], notes)


def _tabulate_simulators(outcomes: dict[str, Outcome], lacks_ns2: bool) -> TextTable:
    rows = [
        {
            "Case": name,
            "Simulator": who,
            **_show_cost(trial),
            "Packet-hops a second": f"{outcome.medians[OURS].packet_hops / trial.seconds:,.0f}",
            "Delivered (kb/s)": f"{trial.kbps:,.0f}",
            **_show_packet_cost(trial.seconds, outcome.medians[OURS].packets),
            "Times faster": outcome.show_gain(who),
        }
        for name, outcome in outcomes.items()
        for who, trial in outcome.medians.items()
    ]
    notes = [
        "Delivered is the sum over all receivers in the second "
        "half. Packet-hops, and the data packets delivered, are those that mcc counts."
    ]
    if lacks_ns2:
        notes += ["ns-2 is not installed (no `ns` on the PATH), so these are mcc's figures alone."]
    for name, outcome in outcomes.items():
        notes += [f"{name}: {cases.BENCH[name]}", *outcome.notes]
    return _make_table(rows, notes)


def _tabulate_commands(outcomes: dict[str, Outcome], other: Checkout | None) -> TextTable:
    rows = [
        {
            "Case": name,
            "Build": who,
            **_show_cost(trial),
            "Delivered packets": f"{trial.packets:,.0f}",
            **_show_packet_cost(trial.seconds, trial.packets),
            **({"Times faster": outcome.show_gain(who)} if other else {}),
        }
        for name, outcome in outcomes.items()
        for who, trial in outcome.medians.items()
    ]
    notes = ["The CPU time is that of all the command's processes, the memory that of the largest."]
    for name, outcome in outcomes.items():
        path, has_figures = WHOLE[name]
        note = f"{name}: {ScenarioFile(name, path).read()['title']}"
        if not has_figures:
            note += f", with {NO_FIGURES}"
            if other and not other.can_skip_figures:
                note += ". The other build lacks that option, and draws them"
        notes += [f"{note}.", *outcome.notes]
    return _make_table(rows, notes)
