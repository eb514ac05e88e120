"""A hash of one short run of each protocol. It shows a change, not a fault."""

import hashlib
import json
from typing import Any

from mcc.regression.baseline import FOLDER
from mcc.scenario.planner import make_plan
from mcc.scenario.run_file import write_run
from mcc.scenario.variants import Variant
from mcc.simulator import Protocol, Simulator
from mcc.vocabulary import Kind

FILE = FOLDER / "fingerprints.json"
# Whole numbers only, which no rounding in a sum can change.
COUNTERS = ("received_bytes", "dropped_packets", "feedback_bytes")


def _scenario(protocol: Protocol) -> dict[str, Any]:
    """Beside TCP on a lossy link, with a receiver that comes and goes."""
    flow: dict[str, Any] = {"protocol": protocol.name}
    if protocol.kind.is_multicast:
        flow |= {"receivers": 3, "join": ["0s", "1s..2s", "10s"], "leave": ["60s", "60s", "25s"]}
    if protocol.kind is Kind.UNRESPONSIVE:
        flow["rate"] = "300kbps"
    return {
        "duration": "40s",
        "topology": {
            "kind": "dumbbell",
            "bottleneck": {"rate": "800kbps", "delay": "20ms", "loss": "0.5%"},
            "access": {"rate": "10Mbps", "delay": "5ms"},
        },
        "multicast": {"leave_latency": "1s"},
        "flows": {"subject": flow, "rival": {"protocol": "tcp", "start": "5s..6s"}},
    }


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
