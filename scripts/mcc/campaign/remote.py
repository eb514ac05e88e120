"""What runs on a cluster's worker. It travels by value, so mcc need not be importable there."""

import json
import os
import shutil
import subprocess
from collections.abc import Iterator

from mcc.process import Outcome, call


def find_simulator(build: str, client_path: str) -> tuple[str | None, str]:
    """The path of a simulator of that build, or else what there is instead."""
    memo = f"MCC_FOUND_{build}"  # a module that travels by value keeps no globals
    if memo in os.environ:
        return os.environ[memo], ""
    named = os.environ.get("MCC_SIMULATOR")
    found = "no simulator"
    for path in [named] if named else _list_candidates(client_path):
        if shutil.which(path):
            status, answer, last_words = call([path, "describe"])
            own = json.loads(answer)["build"] if status == 0 and answer else None
            if own == build:
                os.environ[memo] = path
                return path, ""
            found = f"build {own}" if own else f"a simulator that does not start ({last_words})"
    return None, found


def _list_candidates(client_path: str) -> Iterator[str]:
    yield client_path
    if installed := shutil.which("mcc"):
        yield subprocess.run(
            [installed, "simulator"], capture_output=True, text=True
        ).stdout.strip()


def simulate(request: bytes, build: str, client_path: str, timeout: float) -> Outcome:
    path, found = find_simulator(build, client_path)
    if path is None:
        return 1, b"", f"a worker on {os.uname().nodename} has {found}, not build {build}"
    return call([path, "run"], request, timeout)
