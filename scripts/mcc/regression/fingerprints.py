"""A hash of one short run of each protocol. It shows a change, not a fault."""

import hashlib
import json
import tomllib
from pathlib import Path
from typing import Any

from mcc.regression.baseline import FOLDER
from mcc.scenario.planner import make_plan
from mcc.scenario.run_file import write_run
from mcc.scenario.variants import Variant
from mcc.simulator import Protocol, Simulator

FILE = FOLDER / "fingerprints.json"
# Whole numbers only, which no rounding in a sum can change.
COUNTERS = ("received_bytes", "dropped_packets", "feedback_bytes")


def _scenario(protocol: Protocol) -> dict[str, Any]:
    described = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    scenario: dict[str, Any] = described["scenario"]
    keys = described["subject"].get(
        "multicast" if protocol.kind.is_multicast else protocol.kind, {}
    )
    return scenario | {"flows": {"subject": {"protocol": protocol.name} | keys} | scenario["flows"]}


def take(simulator: Simulator, protocol: Protocol) -> str:
    plan = make_plan(Variant("", {}, _scenario(protocol), set()), simulator)
    answer = simulator.run(write_run(plan), 1)
    series = [each["seconds"] for flow in answer["flows"] for each in flow["receivers"]["series"]]
    counts = [
        answer["packet_hops"],
        *(seconds.get(counter) for seconds in series for counter in COUNTERS),
    ]
    return hashlib.sha256(json.dumps(counts).encode()).hexdigest()[:16]


def read() -> dict[str, Any]:
    """The release of `ns3` that they were taken on, and the `fingerprints` by protocol."""
    recorded: dict[str, Any] = json.loads(FILE.read_bytes())
    return recorded


def write(simulator: Simulator) -> None:
    taken = {name: take(simulator, protocol) for name, protocol in simulator.protocols.items()}
    FILE.write_text(
        json.dumps({"ns3": simulator.ns3_version, "fingerprints": taken}, indent=1) + "\n"
    )
