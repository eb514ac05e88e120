"""Packet captures, from one more run of each variant's first seed."""

from pathlib import Path

from mcc import terminal
from mcc.experiment.loading import Experiment
from mcc.folder.file_names import make_slug
from mcc.scenario.plan import Hop
from mcc.scenario.run_file import write_run
from mcc.simulator import Simulator

MOST_LINKS = 100  # each needs an open file


class Captures:
    def __init__(self, experiment: Experiment) -> None:
        self._plans = experiment.plans
        self._hops: dict[str, list[Hop]] = {}
        self.names: dict[str, list[str]] = {}
        for number, plan in enumerate(experiment.plans):
            prefix = f"{number}-{make_slug(plan.name)[-60:]}-" * (len(experiment.plans) > 1)
            # A shared medium's packets are in the capture of the link that leads to it.
            self._hops[plan.name] = [
                link.forward for link in plan.links if not link.forward.direction.medium
            ]
            self.names[plan.name] = [
                f"{prefix}link{hop.link}-{make_slug(f'{hop.source} {hop.target}')}.pcap"
                for hop in self._hops[plan.name][:MOST_LINKS]
            ]

    def write(self, folder: Path, seed: int, simulator: Simulator) -> None:
        if any(len(hops) > MOST_LINKS for hops in self._hops.values()):
            terminal.tell(f"Only the first {MOST_LINKS} links are captured.")
        with terminal.progress_bar("captures", len(self._plans)) as advance:
            for plan in self._plans:
                named = zip(self._hops[plan.name], self.names[plan.name], strict=False)
                paths = [(hop.link, str(folder / name)) for hop, name in named]
                simulator.run(write_run(plan) | {"captures": paths}, seed)
                advance(1)
