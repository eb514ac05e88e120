"""The scenario format as a JSON Schema. No key is required: a variant may supply it."""

import json
from typing import Any

from mcc.scenario import schema
from mcc.scenario.study import Figure, Published, Score, Study
from mcc.scenario.tables import Table
from mcc.simulator import Simulator
from mcc.vocabulary import METRICS

Schema = dict[str, Any]

TEXT: Schema = {"type": "string"}
NUMBER: Schema = {"type": "number"}
WHOLE: Schema = {"type": "integer", "minimum": 0}
SWITCH: Schema = {"type": "boolean"}


def _like(*examples: object) -> Schema:
    return TEXT | {"examples": list(examples)}


def _list(item: Schema) -> Schema:
    return {"type": "array", "items": item}


def _named(item: Schema) -> Schema:
    return {"type": "object", "additionalProperties": item}


def _one_or_more(item: Schema) -> Schema:
    return {"anyOf": [item, _list(item)]}


def _steps(item: Schema) -> Schema:
    return {"anyOf": [item, _named(item)]}


class _Format:
    def __init__(self, simulator: Simulator) -> None:
        times, names, metric = (
            _one_or_more(_like("0s", "3s..4s")),
            _one_or_more(TEXT),
            {"enum": list(METRICS)},
        )
        self._keys: dict[str, tuple[str, Schema]] = {
            "rate": (
                "A rate; steps by time, which may be 0; on a link, also a range",
                _steps(_like("400kbps", "1Mbps..2Mbps")),
            ),
            "delay": ("One-way propagation time, or steps by time", _steps(_like("20ms"))),
            "loss": (
                "Random loss towards the receivers; steps; or a range",
                _steps({"type": ["number", "string"], "examples": ["1%"]}),
            ),
            "queue": ("What holds the packets that wait", _like(*simulator.fast_queues)),
            "queue_attributes": ("The ns-3 attributes of a queue disc", _named({})),
            "limit": (
                "Packets that may wait, or bandwidth-delay products",
                {"type": ["integer", "string"], "examples": ["2bdp"]},
            ),
            "count": ("How many", WHOLE),
            "from": ("A node of the graph", TEXT),
            "to": ("A node of the graph; for a multicast flow, several", names),
            "nodes": ("The names of the graph's nodes", _list(TEXT)),
            "fanout": (
                "Each node's children; one number, or one for each level",
                _one_or_more(WHOLE),
            ),
            "depth": ("Levels of links below the root", WHOLE),
            "factor": ("Each level's rate over the one below", NUMBER),
            "rates": ("Each layer's own rate", _list(TEXT)),
            "protocol": ("A multicast protocol, or cross traffic", _like(*simulator.protocols)),
            "receivers": ("How many, on a dumbbell", WHOLE),
            "packet_size": ("Bytes on the wire", WHOLE),
            "start": ("When the sender starts", times),
            "stop": ("When the sender stops", times),
            "join": ("When the receivers join", times),
            "leave": ("When the receivers leave", times),
            "on": ("The mean length of a period in which the flow sends", _like("5s")),
            "off": ("The mean length of a pause; with 0s the flow is always on", _like("5s")),
            "distribution": ("Of the periods' lengths", {"enum": list(schema.DISTRIBUTIONS)}),
            "shape": ("Of the Pareto distribution; the nearer to 1, the heavier its tail", NUMBER),
            "attributes": ("The protocol's ns-3 attributes", _named({})),
            "leaf": ("The leaf of a star or tree, from 0", WHOLE),
            "leave_latency": (
                "How long the last hop carries a group that was left",
                _like("0s", "2s"),
            ),
            "duration": ("Simulated time", _like("200s")),
            "most_seeds": ("A cap on the seeds of a costly variant", WHOLE),
            "series_receivers": ("Receivers of each flow whose time series are kept", WHOLE),
            "windows": (
                "Named spans [from, to] for the metrics",
                _named(_list(_like("100s", "end"))),
            ),
            "format": ("The version of this format", {"const": 1}),
            "title": ("Shown in the report", TEXT),
            "description": ("Shown in the report", TEXT),
            "paper": ("The source whose experiment this is", TEXT),
            "sweep": ("Lists of values for dotted keys; every combination runs", _named({})),
            "along": ("For a swept key, other keys that change in step", _named(_named({}))),
            "name": ("Of the figure's files, or of the scorecard's row", TEXT),
            "metrics": ("One panel each", _list(metric)),
            "against": ('A swept key for the x axis, or "receivers"', TEXT),
            "axis": ("The label of the x axis", TEXT),
            "together": ("Draw all variants in one figure over time", SWITCH),
            "one_run": ("Draw the first seed alone", SWITCH),
            "each_receiver": ("Take each receiver, not their mean", SWITCH),
            "window": ("The span of time to take", TEXT),
            "case": ("Which of the paper's cases", TEXT),
            "subject": ("What the paper speaks of", TEXT),
            "metric": ("The metric; of a printed number, as the paper has it", _like(*METRICS)),
            "measure": ("Our metric, if it has another name", metric),
            "relation": ("Near the value, or a bound", {"enum": ["~", "<=", ">="]}),
            "value": ("The printed number", NUMBER),
            "ci95": ("The printed interval's half-width", NUMBER),
            "source": ("Where it is printed", TEXT),
            "worst_second": ("The peak of the mean curve answers", SWITCH),
            "over": ("Divide by this variant's figure", TEXT),
            "goal": ("What counts as better", {"enum": ["high", "low", "one"]}),
            "receiver": ("Take this receiver, not the mean of all", WHOLE),
            "minus": ("Subtract this variant's figure", TEXT),
            "cause": ("Why ours differs", TEXT),
            "misprint": ("The paper's own numbers rule it out", SWITCH),
        }
        self._names = names

    def describe(self) -> Schema:
        link = self._table(schema.Link)
        layers = self._one_of("scheme", schema.SCHEMES, {})
        on_off = {"description": "Random periods of sending and of silence, for TCP and CBR"}
        on_off |= self._table(schema.OnOff)
        flow = self._table(schema.Flow, layers=layers, leaves=_list(WHOLE), on_off=on_off)
        parts = {
            "bottleneck": link,
            "access": link,
            "leaves": _list(self._table(schema.Leaves)),
            "levels": _one_or_more(link),
            "links": _list(self._table(schema.GraphLink)),
        }
        chosen = {"flows": self._names, "variants": self._names}
        whole = self._table(
            schema.Setup,
            topology=self._one_of("kind", schema.KINDS, parts),
            multicast=self._table(schema.Multicast),
            flows=_named(flow),
        )
        study = self._table(
            Study,
            variants=_named(_named({})),
            published=_list(self._table(Published, windows=_list(TEXT), **chosen)),
            figures=_list(self._table(Figure, **chosen)),
            scores=_list(self._table(Score, **chosen)),
        )
        whole["properties"] |= study["properties"]
        return {
            "$schema": "http://json-schema.org/draft-07/schema#",
            "title": "mcc scenario",
        } | whole

    def _table(self, model: type[Table], **parts: Schema) -> Schema:
        names = [field.alias or name for name, field in model.model_fields.items()]
        keys = {
            name: parts.get(name) or {"description": self._keys[name][0]} | self._keys[name][1]
            for name in names
        }
        return {"type": "object", "properties": keys, "additionalProperties": False}

    def _one_of(self, tag: str, models: dict[str, type[Table]], parts: dict[str, Schema]) -> Schema:
        return {
            "anyOf": [
                self._table(model, **parts, **{tag: {"const": name}})
                for name, model in models.items()
            ]
        }


def describe_format() -> str:
    return json.dumps(_Format(Simulator()).describe(), indent=1) + "\n"
