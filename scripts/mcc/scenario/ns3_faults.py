"""Parts of ns-3 that are known to be wrong in some of its releases."""

import re
from typing import Any, NamedTuple


class Fault(NamedTuple):
    congestion: str
    mended_in: int  # the first release 3.N that we know to be without it
    effect: str


FAULTS = (
    Fault(
        "ns3::TcpBbr",
        43,
        "BBR can fall to a few kb/s for good after a loss, which makes any rival look unfair",
    ),
    Fault(
        "ns3::TcpCubic",
        41,
        "CUBIC lacks the Reno-friendly region, so it gets too little on slow or short paths",
    ),
    Fault("ns3::TcpCubic", 42, "CUBIC forgets its peak window after a timeout"),
)


def list_known_faults(attributes: dict[str, Any], release: str) -> list[str]:
    """Those that a flow with these attributes meets, as sentences."""
    numbered = re.match(r"3\.(\d+)", release)
    return [
        f"In ns-{release}, {fault.effect}; ns-3.{fault.mended_in} is free of that."
        for fault in FAULTS
        if attributes.get("Congestion") == fault.congestion
        and numbered
        and int(numbered[1]) < fault.mended_in
    ]
