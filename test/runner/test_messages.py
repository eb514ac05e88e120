"""Hints in error messages, and ./mcc list NAME."""

import pytest

from mcc.errors import InputError, unknown
from samples import DUMBBELL

KNOWN = ["count", "protocol", "receivers", "to", "throughput_kbps", "era/response", "tcp", "rlm"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("cuont", "count"),
        ("Protocl", "protocol"),
        ("reciever", "receivers"),
        ("throughput", "throughput_kbps"),
        ("response", "era/response"),
    ],
)
def test_a_close_name_is_suggested(typed, meant):
    assert unknown("key", typed, KNOWN).endswith(f'did you mean "{meant}"?')


@pytest.mark.parametrize("typed", ["churn", "content", "clock", "udp", "t", "", "(["])
def test_a_distant_name_gets_the_choices(typed):
    assert unknown("key", typed, KNOWN).endswith("choose from " + ", ".join(KNOWN))


@pytest.mark.parametrize(
    ("key", "example"),
    [
        ("topology.bottleneck.loss", '"1%"'),
        ("topology.bottleneck.delay", '"20ms"'),
        ("topology.bottleneck.rate", '"1.5Mbps"'),
        ("topology.bottleneck.limit", '"2bdp"'),
        ("packet_size", "packet_size = 512"),
    ],
)
def test_a_table_in_place_of_a_value_gets_an_example_of_its_kind(load, key, example):
    with pytest.raises(InputError) as raised:
        load(DUMBBELL, f'{key}={{ share = "2%" }}')
    assert key in str(raised.value)
    assert example in str(raised.value)


@pytest.mark.parametrize(("name", "entry"), [("protocols", "tfmcc"), ("scenarios", "convergence")])
def test_a_list_fits_a_screen(mcc, name, entry):
    status, output, _ = mcc("list", name)
    assert (status, entry in output) == (0, True)
    assert len(output.splitlines()) <= 40
    assert max(map(len, output.splitlines())) <= 100


@pytest.mark.parametrize(
    ("name", "shown", "absent"),
    [
        ("TFMCC", ["follows a specification", "MaxRate = 100Mbps"], "pgmcc"),
        ("era", ["BunchLength = 2", "era/convergence"], "tfmcc"),
        ("era/response", ["after: 20s to 60s", "./mcc run era/response"], "era/convergence"),
    ],
)
def test_one_name_is_shown_alone(mcc, name, shown, absent):
    output = mcc("list", name)[1]
    assert [text for text in [*shown, absent] if text in output] == shown


def test_an_unknown_name_is_an_error(mcc):
    status, _, errors = mcc("list", "tfmc")
    assert (status, 'did you mean "tfmcc"?' in errors) == (2, True)
    assert "needs --plugin FILE" in mcc("list", "sojourn")[2]
