"""Packet captures, from one more run of each variant's first seed."""

from pathlib import Path

from mcc.output import terminal
from mcc.output.charts import make_slug
from mcc.scenario.experiment import Experiment
from mcc.simulator import Simulator

MOST_LINKS = 100  # each needs an open file


class Captures:
    def __init__(self, experiment: Experiment) -> None:
        self._plans = experiment.plans
        self.names: dict[str, list[str]] = {}
        for number, plan in enumerate(experiment.plans):
            prefix = f"{number}-{make_slug(plan.name)[-60:]}-" * (len(experiment.plans) > 1)
            self.names[plan.name] = [
                f"{prefix}link{link}-{make_slug(f'{wire.source} {wire.target}')}.pcap"
                for link, wire in enumerate(plan.wires[:MOST_LINKS])
            ]

    def write(self, folder: Path, seed: int, simulator: Simulator) -> None:
        if any(len(plan.wires) > MOST_LINKS for plan in self._plans):
            terminal.tell(f"Only the first {MOST_LINKS} links are captured.")
        with terminal.progress_bar("captures", len(self._plans)) as advance:
            for plan in self._plans:
                simulator.run(
                    plan.run | {"captures": [str(folder / name) for name in self.names[plan.name]]},
                    seed,
                )
                advance(1)
