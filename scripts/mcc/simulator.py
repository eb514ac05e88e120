"""The C++ simulator, one process a question."""

import json
import os
import signal
import subprocess
import tempfile
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from mcc import ROOT
from mcc.errors import RunError
from mcc.vocabulary import Kind

PROGRAM = ROOT / "build" / "bin" / "mcc-simulator"
# ns-3 would read these, and change results behind the manifest's back.
_NS3_SETTINGS = ("NS_GLOBAL_VALUE", "NS_ATTRIBUTE_DEFAULT")


class Attribute(NamedTuple):
    type: str
    default: Any
    range: str
    help: str


class Protocol(NamedTuple):
    name: str
    kind: Kind
    summary: str
    header_bytes: int
    attributes: dict[str, Attribute]


class RunFileError(RunError):
    """The simulator refuses a flow. No attribute blames its ends; no cause means out of range."""

    def __init__(self, flow: str, attribute: str, cause: str) -> None:
        super().__init__(f"flow {flow}: {attribute}: {cause}")
        self.flow = flow
        self.attribute = attribute
        self.cause = cause


class Simulator:
    def __init__(self) -> None:
        self._description = self._ask("describe")
        self.ns3_version: str = self._description["ns3"]
        self.build: str = self._description["build"]
        self.queues: list[str] = self._description["queues"]

    @cached_property
    def protocols(self) -> dict[str, Protocol]:
        return {
            name: Protocol(
                name,
                Kind(protocol["kind"]),
                protocol["summary"],
                protocol["header_bytes"],
                {key: Attribute(**value) for key, value in protocol["attributes"].items()},
            )
            for name, protocol in self._description["protocols"].items()
        }

    def check(self, run: dict[str, Any]) -> dict[str, Any]:
        """Build the run without simulating it: each flow's paths and attributes."""
        return self._ask_about("check", run | {"seed": 1})

    def run(self, run: dict[str, Any], seed: int) -> dict[str, Any]:
        return self._ask_about("run", run | {"seed": seed})

    def _ask_about(self, command: str, run: dict[str, Any]) -> dict[str, Any]:
        with tempfile.TemporaryDirectory(prefix="mcc-") as folder:
            file = Path(folder, "run.json")
            file.write_text(json.dumps(run))
            return self._ask(command, str(file))

    @staticmethod
    def _ask(*words: str) -> dict[str, Any]:
        environment = {key: value for key, value in os.environ.items() if key not in _NS3_SETTINGS}
        process = subprocess.run([PROGRAM, *words], capture_output=True, env=environment)
        try:
            answer: dict[str, Any] = json.loads(process.stdout)
        except ValueError:
            answer = {}
        if answer and process.returncode == 0:
            return answer
        if answer and process.returncode == 2:
            raise RunFileError(**answer)
        status = process.returncode
        ending = f"died ({signal.strsignal(-status)})" if status < 0 else f"exited with {status}"
        last_words = process.stderr.decode(errors="replace").strip()[-1000:]
        raise RunError(f"the simulator {ending}: {last_words or 'it gave no answer'}")
