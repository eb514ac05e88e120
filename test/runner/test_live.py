"""./mcc send and ./mcc receive, between two namespaces that a test makes."""

import json
import sys
from io import StringIO

import pandas as pd
import pytest

from namespaces import needs_namespaces, run_apart

# This namespace is the sender's. `far` runs a command in the receivers'.
TESTBED = """
python=$1
mount -t tmpfs tmpfs /run && ip netns add far
far() { ip netns exec far "$@"; }
ip link add near up type veth peer name eth0 netns far
ip address add 10.9.0.1/24 dev near
far ip address add 10.9.0.2/24 dev eth0
far ip link set eth0 up
group=--group=232.1.0.0
send() { "$python" -m mcc send "$@" $group --interface near; }
receive() { far "$python" -m mcc receive "$@" $group --source 10.9.0.1 --interface eth0; }
await() { until [ "$(wc -l < "$1")" -gt "$2" ]; do sleep 0.05; done; }
"""
# Prints the source, TTL and payload of each UDP packet on the sender's link, for 3 s.
SNIFFER = """
import json, socket, time
wire = socket.socket(socket.AF_PACKET, socket.SOCK_DGRAM, socket.htons(3))
wire.bind(("near", 3))
end = time.monotonic() + 3
while time.monotonic() < end:
    ip = wire.recv(100)
    if ip[0] == 0x45 and ip[9] == 17:
        print(json.dumps([socket.inet_ntoa(ip[12:16]), ip[8], ip[28:].hex()]))
"""
NOISE = """
import random, socket
udp = socket.socket(type=socket.SOCK_DGRAM)
udp.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, socket.inet_aton("10.9.0.1"))
for size in range(0, 1400, 70):
    udp.sendto(bytes(min(size, 1)) + random.Random(size).randbytes(size), ("232.1.0.0", 50000))
"""


@pytest.fixture
def testbed(tmp_path):
    def run(script, *words):
        process = run_apart(TESTBED + script, tmp_path, sys.executable, *words)
        assert process.returncode == 0, process.stderr

    return run


def read_table(path):
    return pd.read_csv(StringIO(path.read_text()), sep=r"\s+", na_values="-")


@needs_namespaces
def test_two_receivers_on_one_host_are_two_to_the_sender_and_count_noise(testbed, tmp_path):
    script = """
    send asmp --max-rate 400kbps --duration 60s > sender &
    receive asmp --duration 7s > one & one=$!
    receive asmp --duration 7s > other & other=$!
    await one 1; await other 1; await sender 1
    "$python" -c "$2" > packets
    "$python" -c "$3"
    wait $one; wait $other
    """
    testbed(script, SNIFFER, NOISE)
    packets = [json.loads(line) for line in (tmp_path / "packets").read_text().splitlines()]
    assert {ttl for source, ttl, _ in packets if source == "10.9.0.1"} == {1}
    # Feedback begins with 2 bytes of type and 8 of identity.
    assert len({data[4:20] for source, _, data in packets if source == "10.9.0.2"}) == 2
    for name in ("one", "other"):
        table = read_table(tmp_path / name)
        assert list(table["time_s"]) == [1, 2, 3, 4, 5, 6, 7]
        assert table["rate_kbps"].max() > 0
        assert table["malformed"].iloc[-1] == 20
    assert read_table(tmp_path / "sender")["rate_kbps"].max() <= 420


@needs_namespaces
def test_a_layered_receiver_holds_more_groups_than_one_socket_may(testbed, tmp_path):
    script = """
    layers='layers={scheme="equal",count=30,rate="20kbps"}'
    send era --set "$layers" --duration 60s > sender &
    await sender 0
    receive era --set "$layers" > receiver &
    for _ in $(seq 300); do
        far cat /proc/net/mcfilter > joined
        [ "$(wc -l < joined)" -gt 30 ] && break || sleep 0.1
    done
    await receiver "$(wc -l < receiver)"
    """
    testbed(script)
    assert (tmp_path / "joined").read_text().count("0x0a090001") >= 30
    assert read_table(tmp_path / "receiver")["level"].max() > 20


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("send era --interface none0", "Missing option '--group'"),
        ("send era --group 232.1.0.0", "Missing option '--interface'"),
        ("send era --group 10.0.0.1 --interface none0", "10.0.0.1 is no routed multicast group"),
        ("send era --group 232.1 --interface none0", '--group: "232.1" is no IPv4 address'),
        ("send era --group 232.1.0.0 --interface none0", '--interface: unknown interface "none0"'),
        ("receive era --group 232.1.0.0 --source 232.1.0.0 --interface none0", "--source: must"),
    ],
)
def test_a_bad_address_is_named(mcc, words, message):
    status, _, errors = mcc(*words.split())
    assert (status, message in errors) == (2, True), errors


@needs_namespaces
@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("era --max-rate 1Mbps", "--max-rate: is 1Mbps, but the session may send 2Mbps"),
        ("norm --set attributes.MaxRate=1Gbps", "lower attributes.MaxRate with --set"),
        ("norm --set attributes.Mod=1", '--set: attributes.Mod: unknown attribute "Mod"'),
        ("linux-cubic", "linux-cubic is not one of mcc's multicast protocols"),
    ],
)
def test_a_session_that_could_exceed_its_bound_does_not_start(tmp_path, words, message):
    process = run_apart(f"{TESTBED} send {words} --duration 1s", tmp_path, sys.executable)
    assert (process.returncode, message in process.stderr) == (2, True), process.stderr
