import pytest

from mcc.errors import InputError
from mcc.scenario import units


@pytest.mark.parametrize(
    ("parse", "text", "value"),
    [
        (units.parse_time, "20ms", 20_000_000),
        (units.parse_time, "0.3 s", 300_000_000),
        (units.parse_time, "2min", 120 * 10**9),
        (units.parse_time, "5\u00b5s", 5000),
        (units.parse_time_range, "3s..4s", (3 * 10**9, 4 * 10**9)),
        (units.parse_rate, "400kbps", 400_000),
        (units.parse_rate, "520 Kb/s", 520_000),
        (units.parse_rate, "1.5Mbit/s", 1_500_000),
        (units.parse_rate, "1e6bps", 1_000_000),
        (units.parse_chance, "1.5%", 0.015),
        (units.parse_limit, 12, 12),
    ],
)
def test_reads(parse, text, value):
    assert parse(text) == value


@pytest.mark.parametrize(
    ("parse", "text", "cause"),
    [
        (units.parse_time, 20, "no unit"),
        (units.parse_time, "-1ms", "negative"),
        (units.parse_time, "1Mbps", "no unit of time"),
        (units.parse_time, "1e30s", "limit"),
        (units.parse_time, "0.1ns", "too small"),
        (units.parse_time, "soon", "cannot read"),
        (units.parse_time_range, "4s..3s", "ends before"),
        (units.parse_rate, "1MB/s", "bytes or bits"),
        (units.parse_rate, "1,5Mbps", "comma"),
        (units.parse_chance, 5, "from 0 to 1"),
        (units.parse_chance, float("nan"), "from 0 to 1"),
        (units.parse_limit, True, "whole number"),
        (units.parse_limit, "0bdp", "whole number"),
    ],
)
def test_refuses(parse, text, cause):
    with pytest.raises(InputError, match=cause):
        parse(text)
