"""Packet captures, from one more run of each variant's first seed."""

from pathlib import Path

from mcc import terminal
from mcc.experiment.loading import Experiment
from mcc.folder.file_names import make_slug
from mcc.scenario.run_file import write_run
from mcc.simulator import Simulator

MOST_LINKS = 100  # each needs an open file


class Captures:
    def __init__(self, experiment: Experiment) -> None:
        self._plans = experiment.plans
        self.names: dict[str, list[str]] = {}
        for number, plan in enumerate(experiment.plans):
            prefix = f"{number}-{make_slug(plan.name)[-60:]}-" * (len(experiment.plans) > 1)
            self.names[plan.name] = [
                f"{prefix}link{hop.link}-{make_slug(f'{hop.source} {hop.target}')}.pcap"
                for hop in (link.forward for link in plan.links[:MOST_LINKS])
            ]

    def write(self, folder: Path, seed: int, simulator: Simulator) -> None:
        if any(len(plan.links) > MOST_LINKS for plan in self._plans):
            terminal.tell(f"Only the first {MOST_LINKS} links are captured.")
        with terminal.progress_bar("captures", len(self._plans)) as advance:
            for plan in self._plans:
                paths = [str(folder / name) for name in self.names[plan.name]]
                simulator.run(write_run(plan) | {"captures": paths}, seed)
                advance(1)
