"""The C++ program, and what it says of itself."""

import json
import os
import shutil
import signal
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from mcc import building, process, terminal
from mcc.errors import InputError, RunError
from mcc.vocabulary import Kind, OwnMetric

_LESS_MEMORY = "Fewer --jobs, receivers or packets in queues need less."


class Attribute(NamedTuple):
    type: str
    default: Any
    range: str
    help: str


class Protocol(NamedTuple):
    name: str
    kind: Kind
    summary: str
    basis: str  # such as "reconstructed"; empty if the protocol does not say
    is_fast: bool
    serves_many: bool  # whether a flow can have several receivers
    can_return: bool  # whether a receiver can come back after it has left
    attributes: dict[str, Attribute]
    own_metrics: list[OwnMetric]


class WifiStandard(NamedTuple):
    unicast_rate: int
    multicast_rates: list[int]


class RunFileError(RunError):
    """The simulator refuses a flow. No attribute blames its ends; no cause means out of range."""

    def __init__(self, flow: str, attribute: str, cause: str) -> None:
        super().__init__(f"flow {flow}: {attribute}: {cause}")
        self.flow = flow
        self.attribute = attribute
        self.cause = cause


class CrashError(RunError):
    """A signal has ended the simulator, such as that of an abort."""


class Simulator:
    def __init__(self, plugins: Sequence[str] = (), flags: Sequence[str] = ()) -> None:
        """The compiler gets `flags` for each plugin that is a C++ file."""
        self.program = self._find_program()
        if not shutil.which(self.program):
            raise InputError(f"{self.program} is no program", "MCC_SIMULATOR")
        self._plugins = [building.adopt_plugin(Path(plugin), *flags) for plugin in plugins]
        try:
            self._description = self._ask("describe")
        except RunError as error:
            if plugins:
                raise InputError(str(error), "--plugin") from error
            raise
        self._warn_of_wrong_kinds()
        self.ns3_version: str = self._description["ns3"]
        self.build: str = self._description["build"]
        queues = self._description["queues"]
        self.queues = {name: _read_attributes(queue) for name, queue in queues.items()}
        self.fast_queues = [name for name, queue in queues.items() if queue["fast"]]
        self.wifi = {name: WifiStandard(**each) for name, each in self._description["wifi"].items()}
        self.origin = {
            "ns3": self.ns3_version,
            "build": self.build,
            "plugins": [path.stem for path in self._plugins],
        }

    def _find_program(self) -> str:
        return os.environ.get("MCC_SIMULATOR") or str(
            building.build("mcc-simulator") / "mcc-simulator"
        )

    def _warn_of_wrong_kinds(self) -> None:
        for name, protocol in self._description["protocols"].items():
            if protocol["kind"] != protocol["base_kind"]:
                terminal.tell(
                    f"Warning: {name} is registered as {protocol['kind']}, but has a "
                    f"{protocol['base_kind']} receiver, so it gets the wrong metrics. "
                    "Check its ProtocolKind."
                )

    @cached_property
    def protocols(self) -> dict[str, Protocol]:
        return {
            name: Protocol(
                name,
                Kind(protocol["kind"]),
                protocol["summary"],
                protocol["basis"],
                protocol["fast"],
                protocol["serves_many"],
                protocol["can_return"],
                _read_attributes(protocol),
                [OwnMetric(**metric) for metric in protocol["metrics"]],
            )
            for name, protocol in self._description["protocols"].items()
        }

    def command(self, verb: str) -> list[str]:
        return [self.program, verb, *map(str, self._plugins)]

    def request(self, run: dict[str, Any], seed: int) -> bytes:
        """All that decides a run's outcome. A simulator of another build refuses it."""
        return self.prepare(run)(seed)

    def prepare(self, run: dict[str, Any]) -> Callable[[int], bytes]:
        """Gives the request for any seed. A large run is slow to encode, so that is done once."""
        rest = json.dumps(self.origin | run, check_circular=False)[1:].encode()
        return lambda seed: b'{"seed": %d, %b' % (seed, rest)

    def parse_traces(self, traces: list[dict[str, Any]]) -> list[dict[str, Any]]:
        """From the text and unit of each to its samples, or its fault."""
        return list(self._ask("traces", json.dumps(traces).encode())["traces"])

    def check(self, run: dict[str, Any]) -> dict[str, Any]:
        """Build the run without simulating it: each flow's paths and attributes."""
        return self._ask("check", self.request(run, 1))

    def run(self, run: dict[str, Any], seed: int) -> dict[str, Any]:
        return self._ask("run", self.request(run, seed))

    def _ask(self, command: str, request: bytes = b"") -> dict[str, Any]:
        answer: dict[str, Any] = json.loads(answer_of(self._call(command, request)))
        return answer

    def _call(self, verb: str, request: bytes) -> process.Outcome:
        return process.call(self.command(verb), request)


class Emulator(Simulator):
    """The same program with real ends. Only it knows `command` flows, or can start anything."""

    def _find_program(self) -> str:
        return str(building.build("mcc-emulator") / "mcc-emulator")


def _read_attributes(owner: dict[str, Any]) -> dict[str, Attribute]:
    return {name: Attribute(**attribute) for name, attribute in owner["attributes"].items()}


def answer_of(outcome: process.Outcome) -> bytes:
    """Raises RunError unless the call went well."""
    status, answer, last_words = outcome
    if answer and status == 0:
        return answer
    if answer and status == 2:
        raise RunFileError(**json.loads(answer))
    if status is None:
        raise RunError("the simulator ran out of time; if it is not stuck, raise --timeout")
    if status == -signal.SIGINT:  # Ctrl-C reached the child first
        raise KeyboardInterrupt
    if status == -signal.SIGKILL:
        raise RunError(f"the simulator was killed, most likely for lack of memory. {_LESS_MEMORY}")
    if last_words.endswith(("out of memory", "std::bad_alloc")):
        raise RunError(f"the simulator ran out of memory. {_LESS_MEMORY}")
    words = f": {last_words}" if last_words else ""
    if status < 0:
        raise CrashError(f"the simulator died ({signal.strsignal(-status)}){words}")
    raise RunError(f"the simulator exited with {status}{words}")
