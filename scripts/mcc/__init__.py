"""Experiments in multicast congestion control. docs/python.md describes the public names."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from mcc.errors import InputError, RunError

if TYPE_CHECKING:
    from mcc.api import Results, compare, load, run

__all__ = ["InputError", "Results", "RunError", "compare", "load", "run"]

VERSION = "0.1.0"
# A wheel carries the C++ sources and the scenarios inside the package.
_BUNDLE = Path(__file__).resolve().parent / "bundle"
IS_INSTALLED = _BUNDLE.is_dir()
ROOT = _BUNDLE if IS_INSTALLED else _BUNDLE.parents[2]
COMMAND = "mcc" if IS_INSTALLED else "./mcc"


def __getattr__(name: str) -> Any:
    """pandas and matplotlib take a second to import, and `mcc list` needs neither."""
    if name not in __all__:
        raise AttributeError(f"module 'mcc' has no attribute {name!r}")
    from mcc import api

    return getattr(api, name)
