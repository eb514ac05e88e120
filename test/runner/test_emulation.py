"""Short emulations. They assert on what happens, and not on when, since CI's machines are busy."""

import json

import pytest

from mcc import ROOT, Results
from namespaces import command_flow, leaf, needs_namespaces, star
from samples import rows

pytestmark = [needs_namespaces, pytest.mark.usefixtures("without_figures")]

FILE = 'content = { kind = "file", size = "100kB" }\n'
# 200 datagrams of 1,000 bytes on the wire.
SENDER = """
import socket, time
udp = socket.socket(type=socket.SOCK_DGRAM)
time.sleep(0.5)
for number in range(200):
    udp.sendto(number.to_bytes(970), ("{group}", 7000))
    time.sleep(0.005)
"""
RECEIVER = """
import socket, time
udp = socket.socket(type=socket.SOCK_DGRAM)
udp.bind(("", 7000))
udp.setsockopt(socket.IPPROTO_IP, OPTION, b"".join(map(socket.inet_aton, ADDRESSES)))
print("{address} {interface} {unknown}", flush=True)
while True:
    data, (source, _) = udp.recvfrom(2000)
    print(int.from_bytes(data), source == "{source}", flush=True)
"""
ANY_SOURCE = RECEIVER.replace("OPTION", "35").replace("ADDRESSES", '["{group}", "{address}"]')
ONE_SOURCE = RECEIVER.replace("OPTION", "39").replace(
    "ADDRESSES", '["{group}", "{address}", "{source}"]'
)


@pytest.fixture
def emulate(mcc, scenario, tmp_path):
    def run(text, *real, more=()):
        flags = [word for flow in real for word in ("--real", flow)]
        status, _, errors = mcc(
            "emulate", scenario(text), *flags, "--seeds", 1, "--out", "out", *more
        )
        assert status == 0, errors
        return Results(tmp_path / "out")

    return run


def read_log(results, end, flow="a"):
    return (results.folder / f"program-output/seed-1-{flow}-{end}.txt").read_text().splitlines()


def list_warnings(results):
    return sorted(set(results.warnings["kind"]) - {"late"})


def carried_kbps(results, node, window, origin="hub"):
    links = results.links.query("metric == 'carried_kbps' and window == @window")
    return links[(links["from"] == origin) & (links["to"] == node)]["mean"].item()


@pytest.mark.parametrize(
    ("receiver", "network"), [(ANY_SOURCE, "fast"), (ONE_SOURCE, "standard")], ids=["any", "ssm"]
)
def test_the_edge_counts_exactly_what_a_users_programs_see(emulate, receiver, network):
    leaves = ",".join(leaf(keys, "100Mbps") for keys in ("", 'loss = "30%"', 'loss = "100%"'))
    text = star(leaves, command_flow(SENDER, receiver), "4s").replace("limit = 30", "limit = 300")
    results = emulate(text, "a", more=["--network", network])
    heading, *whole = read_log(results, "receiver-0")
    assert heading.split()[1:] == ["eth0", "{unknown}"]
    assert whole == [f"{number} True" for number in range(200)]
    some = len(read_log(results, "receiver-1")) - 1
    assert 100 < some < 180
    assert [rows(results, "packets")["a", i] for i in range(3)] == [200, some, 0]
    assert rows(results, "throughput_kbps")["a", 0] == 200 * 8 / 4
    assert [rows(results, "loss_ratio")["a", i] for i in range(3)] == pytest.approx(
        [0, 1 - some / 200, 1]
    )
    assert ("a", 2) not in rows(results, "delay_ms")
    assert rows(results, "delay_ms")["a", 0] > 11
    assert not {"convergence_s", "level", "srtt_s"} & set(results.summary["metric"])
    assert list_warnings(results) in ([], ["starved"])


def test_a_real_leave_prunes_the_link_and_the_result_has_the_levels(emulate):
    flow = (
        '[flows.a]\nprotocol = "era"\nleave = ["3s", "6s"]\n'
        'layers = { scheme = "equal", count = 4, rate = "100kbps" }\n'
        '[windows]\nboth = ["0s", "3s"]\none = ["4s", "6s"]'
    )
    results = emulate(star(leaf("count = 2"), flow, "6s"), "a")
    assert carried_kbps(results, "leaf0", "both") > 50
    assert carried_kbps(results, "leaf0", "one") == 0
    assert carried_kbps(results, "leaf1", "one") > 50
    assert rows(results, "level", "one")["a", 0] == 0
    assert rows(results, "level", "one")["a", 1] >= 1
    assert ("a", 0) not in rows(results, "present_kbps", "one")
    (run,) = results.manifest["emulation"]["runs"]["default"]
    assert 0 < run["late_p99_ms"] <= run["late_max_ms"]
    assert 0 < run["ends_late_p99_ms"] <= run["ends_late_max_ms"]


def test_every_protocol_of_ours_delivers_on_sockets_beside_a_simulated_receiver(emulate, simulator):
    ours = [p for p in simulator.protocols.values() if p.kind.is_multicast]
    flows = "".join(f'[flows.{p.name}]\nprotocol = "{p.name}"\n' for p in ours)
    flows += (
        '[flows.tcp]\nprotocol = "tcp"\n[flows.cbr]\nprotocol = "cbr"\nrate = "50kbps"\nleaf = 0'
    )
    text = star(leaf("count = 2", "20Mbps"), flows, "6s")
    results = emulate(text, "all:sender", "all:0")
    packets = rows(results, "packets")
    assert [key for key, count in packets.items() if count == 0] == []
    assert not {"stray", "malformed"} & set(list_warnings(results))


def test_real_and_simulated_receivers_of_ours_get_a_file_and_play_a_video(emulate):
    video = 'content = { kind = "video", rates = ["40kbps"], buffer = "2s" }\n'
    flows = f'[flows.a]\nprotocol = "pgmcc"\n{FILE}[flows.b]\nprotocol = "pgmcc"\n{video}'
    results = emulate(star(leaf("count = 2", "2Mbps"), flows, "7s"), "all:sender", "all:0")
    assert [rows(results, "completed")["a", i] for i in range(2)] == [1, 1]
    assert min(rows(results, "video_kbps")["b", i] for i in range(2)) > 0


def test_the_kernels_tcp_sends_packets_of_the_scenarios_size_to_each_visitor(emulate):
    flows = (
        f'[flows.a]\nprotocol = "linux-cubic"\njoin = ["0s", "1s"]\n{FILE}'
        '[flows.b]\nprotocol = "linux-reno"\nleaf = 0\nvisits = [["0s", "1s"], ["4s", "end"]]\n'
        '[windows]\naway = ["2s", "3.4s"]\nback = ["4s", "end"]'
    )
    results = emulate(star(leaf("count = 2", "5Mbps"), flows, "6s"), "a", "b")
    assert [rows(results, "completed")["a", i] for i in range(2)] == [1, 1]
    # With PPP, IP, TCP and timestamps, 946 bytes of 1,000 are data.
    assert rows(results, "packets")["a", 1] >= 106
    kbps, packets = (rows(results, name, "back")["b", 0] for name in ("throughput_kbps", "packets"))
    assert kbps * 2 / 8 / packets == pytest.approx(1, abs=0.1)
    assert rows(results, "packets", "away")["b", 0] == 0
    assert rows(results, "feedback_kbps", "back")["b", 0] > 0


def test_routers_mark_the_kernels_tcp_if_it_asks_for_ecn(emulate):
    queue = 'queue = "ns3::CoDelQueueDisc", queue_attributes = { UseEcn = true }'
    flows = '[flows.a]\nprotocol = "linux-cubic"\nattributes = { UseEcn = true }'
    text = star(leaf(queue, "2Mbps").replace("30", "1000"), flows)
    results = emulate(text, "a")
    assert rows(results, "loss_ratio")["a", 0] == 0
    assert rows(results, "packets")["a", 0] > 100
    assert rows(results, "delay_ms")["a", 0] < 500  # unheeded, the queue would hold seconds


def test_libnorm_and_our_norm_repair_each_others_losses(emulate):
    keys = f'protocol = "norm"\ndriver = "libnorm"\n{FILE.replace("100kB", "1MB")}'
    keys += 'attributes = { InitialRtt = "30ms" }\n'
    capped = 'protocol = "norm"\ndriver = "libnorm"\nattributes = { MaxRate = "200kbps" }\n'
    flows = f"[flows.a]\n{keys}leaf = 0\n[flows.b]\n{keys}leaf = 0\n[flows.c]\n{capped}leaf = 1"
    text = star(leaf('loss = "2%"', "5Mbps") + "," + leaf(), flows, "45s")
    results = emulate(text, "a:0", "b:sender", "c")
    assert list(results.warnings.query("kind == 'at-cap'")["flow"]) == ["c"]
    assert rows(results, "loss_ratio")["all", -1] > 0
    assert [rows(results, "completed")[flow, 0] for flow in "ab"] == [1, 1]
    assert "libnorm has the whole object, 1000000 bytes of zeros" in read_log(results, "receiver-0")
    # libnorm's sender tells of no NACKs, and 0 would be a wrong number.
    assert set(rows(results, "nacks_heard")) == {("a", -1)}


def test_a_users_program_may_speak_one_of_our_protocols_and_its_noise_is_counted(emulate):
    noise = (
        "import socket, time\nudp = socket.socket(type=socket.SOCK_DGRAM)\ntime.sleep(0.5)\n"
        "for port in [{port}] * 3 + [9] * 2: udp.sendto(b'noise', ('{group}', port))"
    )
    words = json.dumps(["python3", "-c", noise])
    results = emulate(star(leaf(), f'[flows.a]\nprotocol = "norm"\nsender = {words}'), "a:sender")
    messages = results.warnings.set_index("kind")["message"]
    assert "2 packets of its programs were not carried" in messages["stray"]
    assert "3 datagrams were dropped" in messages["malformed"]
    results = emulate(star(leaf(), f'[flows.a]\nprotocol = "norm"\nsender = {words}'), "a")
    (malformed,) = results.warnings.query("kind == 'malformed'")["message"]
    assert "3 datagrams were dropped" in malformed


def test_datagrams_that_no_program_can_have_read_are_warned_of(emulate):
    flows = command_flow(SENDER.replace("7000", "7001"), ONE_SOURCE)
    flows += command_flow(SENDER.replace("970", "2000"), ONE_SOURCE, name="b")
    results = emulate(star(leaf(rate="100Mbps").replace("30", "999"), flows, "4s"), "a", "b")
    messages = results.warnings.set_index(["flow", "kind"])["message"]
    assert "200 datagrams reached a host" in messages["a", "unread"]
    assert "400 packets were fragments" in messages["b", "fragments"]
    assert ("b", "unread") not in messages
    assert "It quit: its sender's program exited with 0" in messages["a", "starved"]


def test_what_a_receiver_sends_waits_for_its_visit_and_ends_with_it(emulate):
    talker = (
        "import signal, socket, time\nsignal.signal(signal.SIGTERM, signal.SIG_IGN)\n"
        "udp = socket.socket(type=socket.SOCK_DGRAM)\n"
        "for number in range(999):\n"
        "    udp.sendto(number.to_bytes(2), ('{source}', 7000))\n    time.sleep(0.02)"
    )
    windows = '[windows]\nbefore = ["0s", "2s"]\nafter = ["3.2s", "4s"]'
    flows = command_flow(ANY_SOURCE, talker, 'join = "2s"\nleave = "3s"') + windows
    results = emulate(star(leaf().replace("30", "99"), flows, "4s"), "a")
    assert read_log(results, "sender")[1] == "0 False"
    assert carried_kbps(results, "hub", "before", "leaf0") == 0
    assert carried_kbps(results, "hub", "after", "leaf0") == 0


def test_a_plugins_protocol_runs_on_sockets(emulate):
    plugin = ["--plugin", ROOT / "examples/plugin/aimd-rate.cc"]
    results = emulate(star(leaf(), '[flows.a]\nprotocol = "aimd-rate"'), "a", more=plugin)
    assert rows(results, "packets")["a", 0] > 0


def test_validate_puts_a_scenarios_simulation_beside_its_emulation(mcc, scenario):
    text = star(leaf(), '[flows.a]\nprotocol = "linux-cubic"', "2s").replace("10ms", "100ms")
    status, output, errors = mcc("validate", "linux", scenario(text), "--seeds", 1)
    assert status == 0 or "no measurement" in errors
    measures = [
        line.split(" | ")[3] for line in output.splitlines() if line.startswith("| default")
    ]
    assert measures == (["kb/s", "delay in ms"] if status == 0 else [])
