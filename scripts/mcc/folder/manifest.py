"""manifest.json: all that a folder's files follow from. Its keys are public."""

import json
from pathlib import Path
from typing import Any

from mcc.analysis.measures import Metric
from mcc.analysis.metrics import METRICS
from mcc.analysis.own_metrics import list_metrics
from mcc.errors import InputError
from mcc.experiment.outline import FlowOutline, Outline
from mcc.scenario.plan import Link, Plan
from mcc.scenario.run_file import list_wires, write_direction, write_run
from mcc.scenario.traces import Trace
from mcc.scenario.units import SECOND
from mcc.scenario.variants import Variant
from mcc.vocabulary import OwnMetric

FORMAT = 1
MANIFEST = "manifest.json"
UNDRAWN = "no_figures"  # a key that only a folder without its figures has
_UNKNOWN = {"rate": 0, "delay": -1, "loss": 0}  # written for what a program does not tell


def read_manifest(path: Path) -> dict[str, Any]:
    """Refuses a folder that holds no whole results."""
    try:
        manifest: dict[str, Any] = json.loads((path / MANIFEST).read_bytes())
        is_newer = manifest["format"] > FORMAT
    except OSError as error:
        raise InputError(
            f"is not a result folder: {MANIFEST}: {error.strerror}", str(path)
        ) from None
    except (ValueError, KeyError, TypeError):
        raise InputError("is not a manifest of mcc's", str(path / MANIFEST)) from None
    if is_newer:
        raise InputError("holds results of a newer mcc", str(path))
    if manifest.get("incomplete"):
        raise InputError("was left half written; run its command again", str(path))
    return manifest


def describe_metrics(plans: list[Plan]) -> dict[str, Any]:
    """Those that plugins or a program have declared."""
    declared = dict.fromkeys(metric for plan in plans for metric in plan.own_metrics)
    return {"own_metrics": [metric._asdict() for metric in declared]} if declared else {}


def read_own_metrics(manifest: dict[str, Any]) -> dict[str, Metric]:
    metrics = list_metrics(OwnMetric(**metric) for metric in manifest.get("own_metrics", []))
    return {name: metric for name, metric in metrics.items() if name not in METRICS}


def read_outlines(manifest: dict[str, Any]) -> list[Outline]:
    return [_read_outline(name, variant) for name, variant in manifest["variants"].items()]


def _read_outline(name: str, variant: dict[str, Any]) -> Outline:
    unnamed = Variant("", variant["sweep"], {}, set())
    flows = [
        FlowOutline(
            flow["name"],
            flow["protocol"],
            flow.get("start"),
            [receiver.get("join") for receiver in flow["receivers"]],
            flow.get("content", {}).get("kind"),
        )
        for flow in variant["flows"]
    ]
    base = name.removesuffix(unnamed.name).removesuffix(" ") if unnamed.point else name
    sample_size = variant.get("sample_size", max(flow.size for flow in flows))
    return Outline(unnamed._replace(base=base), variant["windows"], sample_size, flows)


def describe_variant(plan: Plan) -> dict[str, Any]:
    distinct, wires = list_wires(plan.links)
    links = [_describe_link(link, plan.traces) for link in distinct]
    if plan.stage:
        run = write_run(plan) | {"links": links, "windows": plan.windows}
        run.pop("sizing_paths", None)
        return run | ({"traces": list(map(_describe_trace, plan.traces))} if plan.traces else {})
    return {
        "network": plan.network,
        "duration": plan.duration,
        "sample_size": plan.sample_size,
        "links": [
            described | {"reverse_queue": link.reverse.direction.queue, "counted": link.is_counted}
            for link, described in zip(distinct, links, strict=True)
        ],
        "wires": wires,
        "flows": [
            {
                "name": flow.name,
                "protocol": flow.protocol,
                "attributes": flow.attributes,
                "sender": flow.sender.node,
                "receivers": [{"node": receiver.node} for receiver in flow.receivers],
            }
            | ({"content": flow.content} if flow.content else {})
            for flow in plan.flows
        ],
        "windows": plan.windows,
    }


def _describe_trace(trace: Trace) -> dict[str, Any]:
    return {
        "file": trace.name,
        "sha256": trace.sha256,
        "unit": trace.unit,
        "mean_rate": trace.mean_rate,
        "period": round(trace.edges[-1] * SECOND),
    }


def _describe_link(link: Link, traces: list[Trace]) -> dict[str, Any]:
    directions = link.forward.direction, link.reverse.direction
    times = sorted({time for direction in directions for time in direction.times})
    forward, reverse = (write_direction(direction, traces, times) for direction in directions)
    states = [
        _merge(_fill(there), _fill(back)) | {"reverse_loss": _fill(back)["loss"]}
        for there, back in zip(forward.pop("states"), reverse.pop("states"), strict=True)
    ]
    return _merge(forward, reverse) | {"states": states}


def _merge(forward: dict[str, Any], reverse: dict[str, Any]) -> dict[str, Any]:
    """The way back has keys of its own only where it differs."""
    return forward | {
        f"reverse_{key}": reverse.get(key)
        for key in forward | reverse
        if reverse.get(key) != forward.get(key)
    }


def _fill(state: dict[str, Any]) -> dict[str, Any]:
    return {key: _UNKNOWN[key] if value is None else value for key, value in state.items()}
