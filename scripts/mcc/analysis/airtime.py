"""The most that a Wi-Fi network can carry, from the timing of IEEE 802.11."""

from typing import NamedTuple

import numpy as np

from mcc.analysis.steps import Floats

FRAME_BYTES = 37  # the MAC and LLC headers, the checksum and the service bits, less PPP's 2
DELIMITER_BYTES = 5  # of each part of an aggregate, with its padding
LONGEST_AGGREGATE_BYTES = 65_535
LONGEST_AGGREGATE_US = 5484
DSSS_RATES = (1e6, 2e6, 5.5e6, 11e6)
DSSS_PREAMBLE_US = 192
OFDM_PREAMBLE_US = 22  # with half a symbol of padding


class _Timing(NamedTuple):
    wait_us: float  # DIFS or AIFS, and the mean back-off
    exchange_us: float  # of unicast: the preamble, SIFS and the acknowledgement
    most_frames: int = 1  # in an aggregate
    extension_us: float = 0  # after an OFDM frame


_TIMINGS = {
    "802.11a": _Timing(34 + 7.5 * 9, 22 + 16 + 28),
    "802.11b": _Timing(50 + 15.5 * 20, 192 + 10 + 248),
    "802.11g": _Timing(28 + 7.5 * 9, 22 + 6 + 10 + 34, extension_us=6),
    "802.11n": _Timing(43 + 7.5 * 9, 38 + 16 + 32, 64),
    "802.11ac": _Timing(43 + 7.5 * 9, 42 + 16 + 32, 64),
    "802.11ax": _Timing(43 + 7.5 * 9, 51 + 16 + 32, 64),
}


def find_group_capacity(standard: str, rate: float, sizes: Floats) -> Floats:
    """In bit/s, with packets of those sizes."""
    timing = _TIMINGS[standard]
    preamble = DSSS_PREAMBLE_US if rate in DSSS_RATES else OFDM_PREAMBLE_US + timing.extension_us
    return 8 * sizes / ((timing.wait_us + preamble) / 1e6 + 8 * (sizes + FRAME_BYTES) / rate)


def find_unicast_capacity(standard: str, rate: float, sizes: Floats) -> Floats:
    """In one direction, with nothing coming back but Wi-Fi's own acknowledgements."""
    timing = _TIMINGS[standard]
    frame = sizes + FRAME_BYTES + DELIMITER_BYTES * (timing.most_frames > 1)
    room = min(LONGEST_AGGREGATE_BYTES, rate * LONGEST_AGGREGATE_US / 8e6)
    frames = np.minimum(room // frame, timing.most_frames)
    seconds = (timing.wait_us + timing.exchange_us) / 1e6 + 8 * frames * frame / rate
    return np.asarray(8 * frames * sizes / seconds)
