"""Receivers that cheat."""

import pytest

from mcc.errors import InputError
from mcc.vocabulary import Kind

pytestmark = pytest.mark.usefixtures("without_figures")

NETWORK = """
duration = "70s"
windows.late = ["40s", "60s"]
windows.gone = ["61s", "end"]

[topology]
kind = "star"
access = { rate = "10Mbps", delay = "5ms" }
leaves = [{ rate = "400kbps", delay = "45ms" }, { rate = "300kbps", delay = "45ms" }]

[flows.video]
protocol = "era"
top_rate = "1600kbps"
selfish = 0
leave = ["60s", "70s"]
"""


def name_protocols(simulator, kind):
    return [name for name, protocol in simulator.protocols.items() if protocol.kind is kind]


def test_it_takes_every_layer_until_it_leaves(measure, simulator):
    names = name_protocols(simulator, Kind.LAYERED)
    variants = "".join(f'{name}.flows.video.protocol = "{name}"\n' for name in names)
    mean = measure(f"{NETWORK}[variants]\n{variants}")
    for name in names:
        # WEBRC fits 15 waves, whose 3 ((4/3)^16 - 1) packets a second fall to a mean of 0.869.
        sent = 1055 if name == "webrc" else 1600
        assert mean("video", "loss_ratio", "late", 0, name) == pytest.approx(1 - 400 / sent, 0.03)
        assert mean("video", "throughput_kbps", "late", 0, name) == pytest.approx(400, 0.01)
        assert mean("video", "loss_ratio", "late", 1, name) < 0.2
        assert mean("video", "level", "gone", 0, name) == 0
        assert mean("video", "sender_kbps", "gone", variant=name) < 600


def test_it_hides_its_losses_from_a_single_rate_sender(measure, simulator):
    names = name_protocols(simulator, Kind.SINGLE_RATE)
    variants = "".join(
        f'{name}.flows.video.protocol = "{name}"\n'
        f'honest-{name}.flows.video = {{ protocol = "{name}", selfish = [] }}\n'
        for name in names
    )
    lossy = NETWORK.replace('"400kbps"', '"2Mbps", loss = "15%"')
    mean = measure(f"{lossy}[variants]\n{variants}")
    for name in names:
        # At 15% and 100 ms, even 1.22 / sqrt(p) packets a round trip are only 129 kb/s. With the
        # lie, the other receiver's 300 kb/s are the limit.
        assert mean("video", "throughput_kbps", "late", 1, f"honest-{name}") < 200, name
        assert mean("video", "throughput_kbps", "late", 1, name) > 240, name


@pytest.mark.parametrize(
    ("setting", "fault"),
    [
        ("flows.video.selfish=[0, 2]", "flows.video.selfish: there is no receiver 2"),
        ("flows.video.selfish=-1", "flows.video.selfish"),
        ("flows.video.protocol=linux-cubic", "flows.video.selfish: linux-cubic is no multicast"),
    ],
)
def test_bad_input_is_named(load, setting, fault):
    with pytest.raises(InputError, match=fault):
        load(NETWORK, setting)
