"""What the flows with content have delivered, with a row a receiver."""

from typing import Any

import numpy as np

from mcc.analysis.periods import Indices
from mcc.analysis.steps import Floats
from mcc.scenario.units import LONGEST_TIME, SECOND


class Deliveries:
    """Each array is a column, with NaN for the receivers of flows without such content."""

    def __init__(self, flows: list[dict[str, Any]], flow_of: Indices) -> None:
        contents = [flow.get("content", {}) for flow in flows]

        def spread(key: str) -> Floats:
            return np.array([each.get(key, np.nan) for each in contents], float)[flow_of, None]

        self.file_bytes = spread("size")
        self.buffer_seconds = spread("buffer") / SECOND
        self.top_kbps = spread("top_rate") / 1000  # what a video's best quality takes on the wire
        times = np.full(self.file_bytes.shape, np.nan)
        times[self.file_bytes > 0] = [t for each in contents for t in each.get("completions", ())]
        # When it had the whole file. It is infinite if it never did.
        self.completed_at: Floats = np.where(times > LONGEST_TIME, np.inf, times / SECOND)
