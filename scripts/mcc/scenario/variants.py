"""Overrides: --set, [variants] and [sweep]."""

import copy
import itertools
import json
import math
import tomllib
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from mcc.errors import InputError, blame, unknown
from mcc.scenario.schema import Setup
from mcc.scenario.study import Study
from mcc.scenario.tables import KeyPath, Override, flatten

DEFAULT = "default"  # the only variant of a scenario that has none
MOST_VARIANTS = 10_000


class Variant(NamedTuple):
    base: str  # its name in [variants], if any
    point: dict[str, Any]  # its value for each swept key
    document: dict[str, Any]
    swapped: set[str]  # the flows whose protocol it replaces

    @property
    def name(self) -> str:
        values = [f"{key}={show(value)}" for key, value in self.point.items()]
        return " ".join(filter(None, [self.base, *values])) or DEFAULT

    def answers_to(self, names: list[str]) -> bool:
        """A name stands for one variant, or for all points of its sweep. None stand for all."""
        return not names or self.name in names or self.base in names


def show(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, default=str)


def parse_setting(setting: str) -> Override:
    """KEY=VALUE, where a value that is not TOML is text."""
    key, equals, text = setting.partition("=")
    try:
        nested: Any = tomllib.loads(f"{key} = 0") if equals else {}
    except tomllib.TOMLDecodeError:
        nested = {}
    path: list[str] = []
    while isinstance(nested, dict) and nested:
        ((name, nested),) = nested.items()
        path.append(name)
    if not path:
        raise InputError("must be KEY=VALUE, such as duration=100s", f"--set {setting}")
    try:
        return tuple(path), tomllib.loads(f"value = {text}")["value"]
    except tomllib.TOMLDecodeError:
        return tuple(path), text.strip()


def make_plain(value: object) -> Any:
    """With TOML's types in place of tuples, ranges and NumPy's arrays and numbers."""
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, Mapping):
        return {key: make_plain(each) for key, each in value.items()}
    return list(map(make_plain, value)) if isinstance(value, list | tuple | range) else value


def write_setting(key: str, value: object) -> str:
    """As --set takes it."""
    return f"{key}={_write_toml(value)}"


def write_document(document: dict[str, Any]) -> str:
    """A scenario as the text of its file. Its tables must follow its other keys."""
    lines = []
    for key, value in document.items():
        if isinstance(value, dict):
            lines += ["", f"[{key}]"]
        entries = value if isinstance(value, dict) else {key: value}
        lines += [f"{_write_toml(name)} = {_write_toml(each)}" for name, each in entries.items()]
    return "\n".join(lines) + "\n"


def _write_toml(value: object) -> str:
    if isinstance(value, dict):
        return (
            "{"
            + ", ".join(f"{_write_toml(key)} = {_write_toml(each)}" for key, each in value.items())
            + "}"
        )
    if isinstance(value, list | tuple | range):
        return f"[{', '.join(map(_write_toml, value))}]"
    return json.dumps(value, ensure_ascii=False, default=lambda number: number.item())  # NumPy's


def expand(document: dict[str, Any], settings: list[Override]) -> tuple[Study, list[Variant]]:
    """Every variant at every point of the sweep. `settings` win over both."""
    study_keys = set(Study.model_fields)
    known = [*Setup.model_fields, *study_keys]
    for key in [*document, *(path[0] for path, _ in settings)]:
        if key not in known:
            raise InputError(unknown("key", key, sorted(known)), key)
    shared = {key: value for key, value in document.items() if key in study_keys}
    study = Study.parse(_overridden(shared, [s for s in settings if s[0][0] in study_keys]))
    settings = [setting for setting in settings if setting[0][0] not in study_keys]
    base = {key: value for key, value in document.items() if key not in study_keys}

    axes = _read_sweep(study, settings)
    if math.prod(map(len, axes)) * max(len(study.variants), 1) > MOST_VARIANTS:
        raise InputError(f"makes more than {MOST_VARIANTS} variants", "sweep")
    variants = []
    for name, overrides in (study.variants or {"": {}}).items():
        with blame(f"variants.{name}"):
            named = _overridden(base, list(flatten(overrides)))
        for steps in itertools.product(*axes):
            with blame("sweep"):
                swept = _overridden(named, [override for step in steps for override in step])
            with blame("--set"):
                final = _overridden(swept, settings)
            point = {".".join(path): value for (path, value), *_ in steps}
            variants.append(Variant(name, point, final, _find_swapped(base, final)))
    return study, variants


def override(variant: Variant, changes: dict[str, Any]) -> Variant:
    document = _overridden(variant.document, list(flatten(changes)))
    swapped = variant.swapped | _find_swapped(variant.document, document)
    return variant._replace(document=document, swapped=swapped)


def _find_swapped(old: dict[str, Any], new: dict[str, Any]) -> set[str]:
    before, after = _protocols(old), _protocols(new)
    return {flow for flow in before if after.get(flow) != before[flow]}


def _protocols(document: dict[str, Any]) -> dict[str, object]:
    flows = document.get("flows")
    tables = flows.items() if isinstance(flows, dict) else ()
    return {name: flow.get("protocol") for name, flow in tables if isinstance(flow, dict)}


def _read_sweep(study: Study, settings: list[Override]) -> list[list[list[Override]]]:
    """For each swept key its steps: the key's value, then those that go along with it."""
    swept = {".".join(path): (path, values) for path, values in flatten(study.sweep)}
    for key in study.along.keys() - swept.keys():
        raise InputError(unknown("swept key", key, swept), "along")
    axes = []
    for key, (path, values) in swept.items():
        if not isinstance(values, list) or not 0 < len(set(map(show, values))) == len(values):
            raise InputError("must be a list of different values", f"sweep.{key}")
        steps = [[(path, value)] for value in values]
        for other, others in flatten(study.along.get(key, {})):
            if not isinstance(others, list) or len(others) != len(values):
                raise InputError(
                    f"must list {len(values)} values", f"along.{key}.{'.'.join(other)}"
                )
            for step, value in zip(steps, others, strict=True):
                step.append((other, value))
        pins = [value for pinned, value in settings if path[: len(pinned)] == pinned]
        if pins and key in study.along:
            steps = [step for step in steps if step[0][1] == pins[-1]]
            if not steps:
                raise InputError("other keys go along with it, so it must keep a swept value", key)
        if not pins or key in study.along:
            axes.append(steps)
    return axes


def _overridden(document: dict[str, Any], overrides: list[Override]) -> dict[str, Any]:
    result = copy.deepcopy(document)
    for path, value in overrides:
        parent: Any = result
        for depth, name in enumerate(path[:-1]):
            step = _step(parent, path, depth)
            if isinstance(parent, dict) and name not in parent:
                if path[:depth] == ("flows",):  # or a misspelt name would quietly add a flow
                    raise InputError(unknown("flow", name, parent), ".".join(path))
                parent[name] = {}
            parent = parent[step]
        parent[_step(parent, path, len(path) - 1)] = copy.deepcopy(value)
    return result


def _step(parent: object, path: KeyPath, depth: int) -> str | int:
    name, place = path[depth], ".".join(path[:depth])
    if isinstance(parent, dict):
        return name
    if not isinstance(parent, list):
        cause = f"{place} is not a table, but one value, like {json.dumps(parent, default=str)}"
        raise InputError(cause, ".".join(path))
    if not name.isdecimal() or int(name) >= len(parent):
        raise InputError(f"{place} is a list of {len(parent)}, counted from 0", ".".join(path))
    return int(name)
