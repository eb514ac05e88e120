"""The unit in which a figure or a table shows a metric."""

from contextlib import suppress
from typing import NamedTuple

from mcc.analysis.measures import Metric
from mcc.errors import InputError
from mcc.scenario.units import parse_rate, parse_time

# Each unit's name, and its size in bit/s or nanoseconds.
_RATES = {"b/s": 1, "kb/s": 10**3, "Mb/s": 10**6, "Gb/s": 10**9}
_TIMES = {"\u00b5s": 10**3, "ms": 10**6, "s": 10**9, "min": 60 * 10**9}
_ON_REQUEST = ("\u00b5s", "min")


class Unit(NamedTuple):
    name: str
    factor: float = 1  # turns a value of the result files into this unit


def _measure(unit: str) -> tuple[dict[str, int], int]:
    """The units of its kind, if we know any, and its own size."""
    for parse, family in ((parse_rate, _RATES), (parse_time, _TIMES)):
        with suppress(InputError):
            return family, parse(f"1 {unit}")
    return {}, 1


def list_units(metric: Metric) -> list[Unit]:
    family, own = _measure(metric.unit)
    if family:
        return [Unit(name, own / size) for name, size in family.items()]
    is_share = not metric.unit and (metric.ceiling == 1 or metric.label.startswith("Efficiency"))
    return [Unit(metric.unit)] + [Unit("%", 100)] * is_share


def find_unit(metric: Metric, wanted: str) -> Unit | None:
    """Nothing if it does not suit the metric. "Mbps" and "Mbit/s" both stand for Mb/s."""
    family, size = _measure(wanted)
    names = [name for name in family if family[name] == size] or [wanted]
    return next((unit for unit in list_units(metric) if unit.name in names), None)


def choose_unit(name: str, metric: Metric, wanted: str | dict[str, str], largest: float) -> Unit:
    """The one that is wanted, or else the largest in which the largest value is at least 1."""
    asked = wanted.get(name, "") if isinstance(wanted, dict) else wanted
    if asked and (unit := find_unit(metric, asked)):
        return unit
    if not _measure(metric.unit)[0] or not largest > 0:
        return Unit(metric.unit)
    units = [unit for unit in list_units(metric) if unit.name not in _ON_REQUEST]
    return next((unit for unit in reversed(units) if largest * unit.factor >= 1), units[0])
