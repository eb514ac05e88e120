"""The cases of networks.toml on 50 random drop-tail networks, as ordinary scenarios."""

import random
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from mcc.scenario.study import ENTRANT

DESIGN = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
COUNT = 50
DRAW = 2004  # draw anew after a protocol has been changed in view of these networks
LEAVE_LATENCY = "multicast.leave_latency"
ACCESS_DELAY_MS = 2


class Network(NamedTuple):
    rate: float  # bit/s
    rtt_ms: float
    buffer: float  # in bandwidth-delay products
    access: str
    layers_across: float
    cross_share: float
    tcp_flows: int
    is_tcp_first: bool

    def list_values(self) -> dict[str, object]:
        """As a scenario writes them, under the names that networks.toml uses."""
        return {
            "rate": f"{self.rate:.0f}bps",
            "delay": f"{self.rtt_ms / 2 - 2 * ACCESS_DELAY_MS:.1f}ms",
            "limit": f"{self.buffer:.2f}bdp",
            "access_rate": self.access,
            "layer_rate": f"{self.rate / self.layers_across:.0f}bps",
            "cross_rate": f"{self.rate * self.cross_share:.0f}bps",
            "tcp_flows": self.tcp_flows,
            "tcp_start": "0s..2s" if self.is_tcp_first else "10s..12s",
            "join_beside_tcp": "10s" if self.is_tcp_first else "1s",
        }


def draw_networks() -> list[Network]:
    """The rate is uniform on a logarithmic scale, so that slow links count as much as fast ones."""
    draw = random.Random(DRAW).random  # the one method whose numbers Python keeps the same
    return [
        Network(
            rate=0.3e6 * (10 / 0.3) ** draw(),
            rtt_ms=20 + 180 * draw(),
            buffer=1 + 3 * draw(),
            access="10Mbps" if draw() < 0.5 else "100Mbps",
            layers_across=48 + 4 * draw(),
            cross_share=0.25 + 0.5 * draw(),
            tcp_flows=1 + int(8 * draw()),
            is_tcp_first=draw() < 0.5,
        )
        for _ in range(COUNT)
    ]


def make_cases() -> dict[str, dict[str, Any]]:
    return {name: _make_case(case) for name, case in DESIGN["cases"].items()}


def _make_case(case: dict[str, Any]) -> dict[str, Any]:
    values = case | {"access_delay": f"{ACCESS_DELAY_MS}ms"}
    scenario: dict[str, Any] = _fill(DESIGN["scenario"], values)
    scenario["flows"][ENTRANT] |= case["session"]
    scenario["variants"] = {
        f"network {number}": _fill(DESIGN["variant"] | case.get("variant", {}), drawn.list_values())
        for number, drawn in enumerate(draw_networks(), start=1)
    }
    return scenario


def _fill(template: object, values: dict[str, Any]) -> Any:
    """A copy, with its value in place of each "$name"."""
    if isinstance(template, dict):
        return {key: _fill(each, values) for key, each in template.items()}
    if isinstance(template, list):
        return [_fill(each, values) for each in template]
    return values[template[1:]] if isinstance(template, str) and template[:1] == "$" else template
