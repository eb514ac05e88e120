"""One warning about one run."""

from typing import NamedTuple


class Finding(NamedTuple):
    flow: str  # empty if it is about the network
    kind: str
    message: str
