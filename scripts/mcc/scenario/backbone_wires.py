"""A backbone's links, with what the scenario fills in and changes."""

from collections import Counter
from typing import Any

from mcc.errors import InputError
from mcc.scenario.backbone import FIBRE_KM_PER_S, Backbone, Pair, count, quote
from mcc.scenario.graph_parts import Edge
from mcc.scenario.link_schema import Link
from mcc.scenario.topology_schema import Imported
from mcc.scenario.units import Schedule
from mcc.scenario.wires import Wire

_FILE = "the file"
_POSITIONS = f"coordinates (the great circle at {FIBRE_KM_PER_S:,} km/s)"
_CHANGED = "topology.links"
_FILLED = "topology.link, which fills the gaps"


def wire_backbone(backbone: Backbone, topology: Imported) -> tuple[list[Wire], list[str]]:
    """The wires, and the notes that say where their rates and delays come from."""
    changes = _find_changes(backbone, topology)
    wires = []
    origins: dict[str, list[str | None]] = {"rate": [], "delay": []}
    lengthless = 0
    for pair, edge in backbone.edges.items():
        change = changes.get(pair)
        measured = backbone.measure_delay(edge)
        layers = {  # each wins over those before it
            _FILLED: topology.link.given(),
            _POSITIONS: _as_keys(delay=measured),
            _FILE: _as_keys(rate=edge.rate, delay=edge.delay),
            _CHANGED: change.link.given() if change else {},
        }
        origin = {key: name for name, layer in layers.items() for key in layer}
        for key, each in origins.items():
            each.append(origin.get(key))
        lengthless += measured == 0 and origin["delay"] == _POSITIONS
        link = Link.model_construct(**{key: layers[name][key] for key, name in origin.items()})
        wires.append(
            change._replace(link=link) if change else Wire(edge.source, edge.target, link, "link")
        )

    for key, each in origins.items():
        edges = zip(backbone.edges.values(), each, strict=True)
        _refuse_gaps(backbone, key, [edge for edge, source in edges if source is None])
    notes = [_describe_origins(key, each, topology) for key, each in origins.items()]
    if lengthless:
        notes.append(f"The delay is 0 on {count(lengthless, 'link')} with both ends in one place.")
    return wires, notes


def _as_keys(**values: int | None) -> dict[str, Any]:
    return {key: Schedule([(0, value)]) for key, value in values.items() if value is not None}


def _find_changes(backbone: Backbone, topology: Imported) -> dict[Pair, Wire]:
    """Each wire's link has only the keys that its entry gives."""
    changes: dict[Pair, Wire] = {}
    for index, entry in enumerate(topology.links):
        key = f"links.{index}"
        source = backbone.find(entry.source, f"topology.{key}.from")
        target = backbone.find(entry.target, f"topology.{key}.to")
        pair = frozenset((source, target))
        if pair not in backbone.edges:
            cause = f'{backbone.file} has no link between "{source}" and "{target}"' + "".join(
                f'; "{end}" is joined to {quote(backbone.neighbours[end]) or "nothing"}'
                for end in dict.fromkeys((source, target))
            )
            raise InputError(cause, f"topology.{key}")
        if pair in changes:
            cause = f"topology.{changes[pair].key} changes this link already, in both directions"
            raise InputError(cause, f"topology.{key}")
        keys = {name: value for name, value in entry.given().items() if name in Link.model_fields}
        changes[pair] = Wire(source, target, Link.model_construct(**keys), key, is_listed=True)
    return changes


def _refuse_gaps(backbone: Backbone, key: str, gaps: list[Edge]) -> None:
    if gaps:
        raise InputError(
            f"this key is required, since {backbone.file} gives no {key} for {len(gaps):,} of "
            f"its {count(len(backbone.edges), 'link')}, such as that between "
            f'"{gaps[0].source}" and "{gaps[0].target}"',
            f"topology.link.{key}",
        )


def _describe_origins(key: str, origins: list[str | None], topology: Imported) -> str:
    counts = Counter(origins)
    parts = [
        f"{counts[origin]:,} from {origin}"
        for origin in (_FILE, _POSITIONS, _CHANGED, _FILLED)
        if counts[origin]
    ]
    is_idle = key in topology.link.given() and not counts[_FILLED]
    idle = f" There is no gap, so topology.link.{key} has no effect."
    return f"The links' {key}s: {', '.join(parts)}." + idle * is_idle
