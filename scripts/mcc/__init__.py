"""Experiments in multicast congestion control. docs/guides/python.md describes the public names."""

from typing import TYPE_CHECKING, Any

from mcc.errors import InputError, RunError
from mcc.installation import ROOT as ROOT
from mcc.installation import VERSION as VERSION

if TYPE_CHECKING:
    from mcc.api import Results, arena, compare, load, run

__all__ = ["InputError", "Results", "RunError", "arena", "compare", "load", "run"]


def __getattr__(name: str) -> Any:
    """pandas and matplotlib take a second to import, and `mcc list` needs neither."""
    if name not in __all__:
        raise AttributeError(f"module 'mcc' has no attribute {name!r}")
    from mcc import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return __all__
