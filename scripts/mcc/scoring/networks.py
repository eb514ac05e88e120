"""Two sets of cases on 50 random networks, as ordinary scenarios. TOML files describe the cases."""

import math
import random
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from mcc.scenario.study import ENTRANT

COUNT = 50
# No protocol was tuned on this draw. Choose another once one has been changed in view of it.
DRAW = 2004
ACCESS_DELAY_MS = 2
VARYING_SECONDS = 120

_SLOW, _MODERN = (
    tomllib.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))
    for name in ("networks.toml", "networks-modern.toml")
)

Draw = Callable[[], float]
Values = dict[str, object]  # as a scenario writes them, under the names that the TOML files use


def draw_slow_network(draw: Draw) -> Values:
    rate, rtt_ms, buffer = _draw_ratio(draw, 0.3e6, 10e6), 20 + 180 * draw(), 1 + 3 * draw()
    return {
        **_describe_bottleneck(rate, rtt_ms, buffer),
        "access_rate": "10Mbps" if draw() < 0.5 else "100Mbps",
        "layer_rate": _draw_layer(draw, rate),
        "cross_rate": f"{rate * (0.25 + 0.5 * draw()):.0f}bps",
        **_draw_rivals(draw),
    }


def draw_modern_network(draw: Draw) -> Values:
    rate, rtt_ms = _draw_ratio(draw, 2e6, 100e6), 10 + 190 * draw()
    return {
        **_describe_bottleneck(rate, rtt_ms, _draw_ratio(draw, 0.5, 4)),
        "access_rate": "200Mbps" if draw() < 0.5 else "1Gbps",
        "layer_rate": _draw_layer(draw, rate),
        **_draw_rivals(draw),
        "rival": _MODERN["rivals"][draw() >= 0.5],
        "loss": round(_draw_ratio(draw, 0.001, 0.01), 5),
        "varying_rate": _draw_walk(draw, rate),
    }


class NetworkSet(NamedTuple):
    design: dict[str, Any]
    draw_network: Callable[[Draw], Values]

    def draw_networks(self, number: int) -> list[Values]:
        draw = random.Random(number).random  # the one method whose numbers Python keeps the same
        return [self.draw_network(draw) for _ in range(COUNT)]

    def make_cases(self, number: int = DRAW) -> dict[str, dict[str, Any]]:
        networks = self.draw_networks(number)
        return {
            name: self._make_case(case, networks) for name, case in self.design["cases"].items()
        }

    def _make_case(self, case: dict[str, Any], networks: list[Values]) -> dict[str, Any]:
        values = case | {"access_delay": f"{ACCESS_DELAY_MS}ms"}
        scenario: dict[str, Any] = _fill(self.design["scenario"], values)
        scenario["flows"][ENTRANT] |= case["session"]
        variant = self.design["variant"] | case.get("variant", {})
        scenario["variants"] = {
            f"network {place}": _fill(variant, network)
            for place, network in enumerate(networks, start=1)
        }
        return scenario | ({"sweep": case["sweep"]} if "sweep" in case else {})


SLOW = NetworkSet(_SLOW, draw_slow_network)
MODERN = NetworkSet(_MODERN, draw_modern_network)


def _draw_ratio(draw: Draw, low: float, high: float) -> float:
    """Uniform on a logarithmic scale, so that slow links count as much as fast ones."""
    return low * math.pow(high / low, draw())


def _describe_bottleneck(rate: float, rtt_ms: float, buffer: float) -> Values:
    return {
        "rate": f"{rate:.0f}bps",
        "delay": f"{rtt_ms / 2 - 2 * ACCESS_DELAY_MS:.1f}ms",
        "limit": f"{buffer:.2f}bdp",
    }


def _draw_layer(draw: Draw, rate: float) -> str:
    return f"{rate / (48 + 4 * draw()):.0f}bps"


def _draw_rivals(draw: Draw) -> Values:
    flows, is_tcp_first = 1 + int(8 * draw()), draw() < 0.5
    return {
        "tcp_flows": flows,
        "tcp_start": "0s..2s" if is_tcp_first else "10s..12s",
        "join_beside_tcp": "10s" if is_tcp_first else "1s",
    }


def _draw_walk(draw: Draw, rate: float) -> dict[str, str]:
    """Steps of up to a factor of 2 either way, between a quarter of `rate` and twice it."""
    pace, steps, seconds, factor = _draw_ratio(draw, 1, 5), {}, 0.0, 1.0
    while seconds < VARYING_SECONDS:
        steps[f"{seconds:.1f}s"] = f"{rate * factor:.0f}bps"
        seconds += pace * (0.5 + draw())
        factor = _draw_ratio(draw, max(factor / 2, 0.25), min(factor * 2, 2))
    return steps


def _fill(template: object, values: Mapping[str, object]) -> Any:
    """A copy, with its value in place of each "$name"."""
    if isinstance(template, dict):
        return {key: _fill(each, values) for key, each in template.items()}
    if isinstance(template, list):
        return [_fill(each, values) for each in template]
    return values[template[1:]] if isinstance(template, str) and template[:1] == "$" else template
