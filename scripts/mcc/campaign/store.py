"""The finished runs of a result folder, kept so that no run is made twice."""

import gzip
import hashlib
import json
import os
import shutil
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from mcc.scenario.plan import Plan
from mcc.scenario.run_file import write_run
from mcc.simulator import Simulator


class RunStore:
    """A run's name is a hash of all that the simulator is told, its own build included."""

    def __init__(self, path: Path, simulator: Simulator) -> None:
        self._folder = path / simulator.build
        self._simulator = simulator
        self._hashes: dict[str, str] = {}
        self._latest: dict[str, Callable[[int], bytes]] = {}

    def request(self, plan: Plan, seed: int) -> bytes:
        """Only the latest plan stays encoded, since those of a campaign would fill the memory."""
        if plan.name not in self._latest:
            self._latest = {plan.name: self._simulator.prepare(write_run(plan))}
        return self._latest[plan.name](seed)

    def has(self, plan: Plan, seed: int) -> bool:
        return self._read(plan, seed) is not None

    def load(self, plan: Plan, seed: int) -> dict[str, Any]:
        answer: dict[str, Any] = json.loads(gzip.decompress(self._find(plan, seed).read_bytes()))
        return answer

    def save(self, plan: Plan, seed: int, answer: bytes) -> None:
        self._folder.mkdir(exist_ok=True)
        partial = self._folder / "partial"
        try:
            partial.write_bytes(gzip.compress(answer, compresslevel=1, mtime=0))
            partial.replace(self._find(plan, seed))
        finally:
            partial.unlink(missing_ok=True)

    def forget_other_builds(self) -> None:
        for entry in os.scandir(self._folder.parent):
            if entry.is_dir(follow_symlinks=False) and entry.name != self._folder.name:
                shutil.rmtree(entry, ignore_errors=True)

    def _read(self, plan: Plan, seed: int) -> bytes | None:
        """gzip's checksum finds a file that a crash or a bad disk has damaged."""
        try:
            return gzip.decompress(self._find(plan, seed).read_bytes()) or None
        except (OSError, EOFError, zlib.error):
            return None

    def _find(self, plan: Plan, seed: int) -> Path:
        if plan.name not in self._hashes:
            self._hashes[plan.name] = hashlib.sha256(self.request(plan, 0)).hexdigest()[:24]
        return self._folder / f"{self._hashes[plan.name]}-{seed}.json.gz"
