"""The networks on which the two simulators are timed and compared."""

import tomllib
from pathlib import Path
from typing import NamedTuple


class Case(NamedTuple):
    name: str
    options: str
    tolerance: float = 0.1


_LISTED = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
BENCH: dict[str, str] = _LISTED["bench"]
VALIDATION = [Case(name, **keys) for name, keys in _LISTED["validate"].items()]
