"""What runs on a cluster's worker. It travels by value, so mcc need not be importable there."""

import json
import os
import shutil
import subprocess
from functools import cache

from mcc.process import Outcome, call


@cache
def find_simulator(build: str, client_path: str) -> tuple[str | None, str]:
    """The path of a simulator of that build, or else what there is instead."""
    named = os.environ.get("MCC_SIMULATOR")
    found = "no simulator"
    for path in [named] if named else _list_candidates(client_path):
        if shutil.which(path):
            status, answer, last_words = call([path, "describe"])
            own = json.loads(answer)["build"] if status == 0 and answer else None
            if own == build:
                return path, ""
            found = f"build {own}" if own else f"a simulator that does not start ({last_words})"
    return None, found


def _list_candidates(client_path: str) -> list[str]:
    installed = shutil.which("mcc")
    if not installed:
        return [client_path]
    answer = subprocess.run([installed, "simulator"], capture_output=True, text=True)
    return [client_path, answer.stdout.strip()]


def simulate(request: bytes, build: str, client_path: str, timeout: float) -> Outcome:
    path, found = find_simulator(build, client_path)
    if path is None:
        return 1, b"", f"a worker on {os.uname().nodename} has {found}, not build {build}"
    return call([path, "run"], request, timeout)
