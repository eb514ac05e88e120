"""A researcher's own programs, protocols, queues and tools."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from functools import partial

import pandas as pd
import pytest

import mcc as package
from mcc import ROOT, building
from mcc.cli import main
from samples import DUMBBELL

RENO = """
duration = "30s"
windows.late = ["10s", "end"]
flows.ftp.protocol = "tcp"

[topology]
kind = "dumbbell"
bottleneck = { rate = "1Mbps", delay = "20ms", limit = 300 }
access = { rate = "10Mbps", delay = "5ms" }
"""


def with_queue(name, attributes="{}"):
    return RENO.replace(
        "limit =", f'queue = "ns3::{name}QueueDisc", queue_attributes = {attributes}, limit ='
    )


@pytest.mark.parametrize("queue", ["CoDel", "FqCoDel", "Pie", "Red"])
def test_an_active_queue_cuts_renos_delay_to_under_a_quarter(measure, queue):
    plain = measure(RENO)("ftp", "delay_ms", "late")
    mean = measure(with_queue(queue))
    assert mean("ftp", "delay_ms", "late") < plain / 4
    assert mean("ftp", "throughput_kbps", "late") > 600


def test_a_queue_takes_its_attributes(measure):
    mean = measure(with_queue("CoDel", '{ Target = "300ms", Interval = "1s" }'))
    assert mean("ftp", "delay_ms", "late") > 200


def test_with_ecn_tfmcc_yields_to_marks_and_loses_nothing(measure):
    text = (
        with_queue("CoDel", "{ UseEcn = true }")
        .replace('"tcp"', '"tfmcc"')
        .replace('"30s"', '"60s"')
        .replace('"10s"', '"30s"')
    )
    assert measure(text)("ftp", "loss_ratio", "late") > 0
    mean = measure(f"flows.ftp.attributes.UseEcn = true{text}")
    assert mean("ftp", "loss_ratio", "late") == 0
    assert mean("ftp", "throughput_kbps", "late") > 700
    assert mean("ftp", "delay_ms", "late") < 100  # unheeded marks would fill 300 packets: 1.2 s


@pytest.mark.parametrize("protocol", ["tcp-cubic", "tcp-bbr", "tcp-newreno"])
def test_ns3s_own_tcp_fills_a_link_and_is_counted_like_any_flow(measure, protocol):
    text = RENO.replace('"tcp"', f'"{protocol}"\nflows.ftp.stop = "25s"').replace("300", "30")
    mean = measure(text.replace('"end"]', '"25s"]\nwindows.after = ["26s", "end"]'))
    assert 900 < mean("ftp", "throughput_kbps", "late") <= 1001
    assert 35 < mean("ftp", "delay_ms", "late") < 35 + 31 * 4.096
    assert mean("ftp", "loss_ratio") > 0
    assert mean("ftp", "throughput_kbps", "after") == 0


PACKET_FAULTS = '_ws.malformed || _ws.expert.severity >= "Warning"'


def read_capture(folder, pattern, *words):
    (capture,) = folder.glob(pattern)
    checks = ["-o", "ip.check_checksum:TRUE", "-o", "udp.check_checksum:TRUE"]
    command = ["tshark", "-n", "-r", "-", *checks, *words]
    # Wireshark 4.4 runs scripts only for an ordinary user.
    user = {"user": "nobody", "group": 65534, "env": {}} if os.geteuid() == 0 else {}
    return (
        subprocess.check_output(command, input=capture.read_bytes(), **user).decode().splitlines()
    )


@pytest.fixture
def dissector():
    """A copy that any user can read."""
    with tempfile.NamedTemporaryFile(suffix=".lua") as copy:
        yield shutil.copy(ROOT / "tools/wireshark/mcc.lua", copy.name)


def test_wireshark_takes_our_norm_for_norm_and_our_webrc_for_alc(
    mcc, scenario, tmp_path, dissector
):
    text = """
        duration = "30s"
        flows.file = { protocol = "norm", content = { kind = "file", size = "100kB" } }
        flows.stream = { protocol = "norm", attributes = { RepairWindow = 1, BlockLength = 8 } }
        flows.waves.protocol = "webrc"
        flows.quic = { protocol = "flexicast", start = "25s" }
        [topology]
        kind = "star"
        access = { rate = "10Mbps", delay = "5ms" }
        leaves = [{ rate = "2Mbps", delay = "20ms", loss = "3%" }]
    """
    assert mcc("run", scenario(text), "--seeds", 1, "--pcap", "--out", "out")[0] == 0
    decoding = ["-d", "udp.port==50000-50001,norm", "-d", "udp.port==50002,alc"]
    read = partial(read_capture, tmp_path / "out", "link0-*", *decoding)

    def list_values(where, *fields):
        words = [word for field in fields for word in ("-e", field)]
        lines = read("-X", f"lua_script:{dissector}", "-Y", where, "-T", "fields", *words)
        return {" ".join(line.split()) for line in lines}

    assert read("-Y", PACKET_FAULTS) == []
    # Data, the commands FLUSH, SQUELCH, CC and REPAIR_ADV, NACK and ACK.
    kinds = {"2", "3 1", "3 3", "3 4", "3 5", "4", "5"}
    assert list_values("udp.port <= 50001", "norm.type", "norm.flavor") == kinds
    assert list_values("norm.type == 2", "norm.backoff", "norm.gsize") == {"4 1000"}
    assert list_values("udp.port == 50002", "alc.version", "rmt-lct.fsize.cci") == {"1 8"}
    assert {"Flexicast group data", "Flexicast ACK"} < list_values(
        "udp.port == 50003", "ns3mcc.kind"
    )


def test_wireshark_decodes_a_capture(mcc, scenario, tmp_path, dissector):
    flows = (
        'leave = "8s"\n[flows.ftp]\nprotocol = "tcp"\n[flows.tv]\nprotocol '
        '= "tfmcc"\n[multicast]\nleave_latency = "1s"'
    )
    assert mcc("run", scenario(DUMBBELL + flows), "--seeds", 1, "--pcap", "--out", "out")[0] == 0
    assert json.loads((tmp_path / "out/manifest.json").read_text())["network"] == "standard"

    read = partial(read_capture, tmp_path / "out")
    assert (
        read("link0-*", "-Y", PACKET_FAULTS)
        == read("*video-receiver0.pcap", "-Y", PACKET_FAULTS)
        == []
    )
    assert any("IGMPv3" in line and "Query" in line for line in read("*video-receiver0.pcap"))
    assert any("PIMv2" in line and "Join/Prune" in line for line in read("link0-*"))
    script = f"lua_script:{dissector}"
    kinds = Counter(read("link0-*", "-X", script, "-Y", "udp", "-T", "fields", "-e", "ns3mcc.kind"))
    assert set(kinds) == {
        "ERA announcement",
        "layered data",
        "Reno segment",
        "Reno ACK",
        "single-rate data",
        "single-rate feedback",
    }
    layers = read(
        "link0-*", "-X", script, "-Y", "ns3mcc.layers", "-T", "fields", "-e", "ns3mcc.layers"
    )
    assert set(layers) == {"100"}


def test_a_program_gives_the_usual_folder_and_names_the_real_queue(mcc, tmp_path):
    source = ROOT / "examples/era-versus-tfmcc.cc"
    status, output, errors = mcc(
        "run", "--program", source, "--seeds", 3, "--set", "bottleneck=400kbps"
    )
    assert status == 0, errors
    assert "ns3::FqCoDelQueueDisc" in output
    folder = tmp_path / "results/era-versus-tfmcc"
    rows = pd.read_csv(folder / "summary.csv").query(
        "window == 'steady' and metric == 'throughput_kbps'"
    )
    rates = rows[rows["receiver"].isna()].set_index("flow")
    assert list(rates.index) == ["era", "tfmcc", "all"]
    assert 200 < rates["mean"]["all"] <= 401
    assert (rates["ci95"] > 0).all()
    assert (folder / "over-time.png").exists()
    logs = [(folder / f"program-output/seed-{seed}.txt").read_text() for seed in (1, 2, 3)]
    assert all("tfmcc: " in log and "packet_hops" not in log for log in logs)
    (variant,) = json.loads((folder / "manifest.json").read_text())["variants"].values()
    assert [wire[:2] for wire in variant["wires"]] == [
        ["node0", "node1"],
        ["node1", "node2"],
        ["node1", "node3"],
    ]
    states = [variant["links"][number]["states"][0] for *_, number in variant["wires"]]
    assert [state["rate"] for state in states] == [400_000, 10**7, 10**7]
    assert {state["delay"] for state in states} == {20_000_000}


def test_a_program_runs_from_python():
    program = building.build("era-versus-tfmcc") / "era-versus-tfmcc"
    results = package.run(program=program, seeds=1, set={"bottleneck": "400kbps"})
    links = results.manifest["variants"]["default"]["links"]
    assert min(link["states"][0]["rate"] for link in links) == 400_000
    assert results.figure(kind="bars", metrics="throughput_kbps").axes[0].patches
    assert (results.folder / "program-output/seed-1.txt").exists()


def test_a_program_without_a_recorder_is_told_so(mcc):
    status, _, errors = mcc("run", "--program", shutil.which("true"))
    assert status == 1
    assert "needs an mcc::Recorder" in errors


TALKER = """#!/bin/sh
echo "out $NS_GLOBAL_VALUE"
echo "error" >&2
head -c 200000 /dev/zero
exit 3
"""


def test_a_program_that_fails_keeps_its_output(mcc, tmp_path):
    program = tmp_path / "talker"
    program.write_text(TALKER)
    program.chmod(0o755)
    status, _, errors = mcc("run", "--program", program, "--first-seed", 4, "--seeds", 1)
    assert status == 1
    log = "results/talker/program-output/seed-4.txt"
    assert errors.endswith(f"{log}\n")
    assert (tmp_path / log).read_bytes() == b"out RngRun=4\nerror\n" + bytes(200_000)


def test_a_programs_output_replaces_no_file_of_the_users(mcc, tmp_path):
    own = tmp_path / "out/program-output/seed-1.txt"
    own.parent.mkdir(parents=True)
    own.write_text("notes")
    assert mcc("run", "--program", shutil.which("true"), "--out", "out")[0] == 2
    assert own.read_text() == "notes"


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    """The example plugins, built against the installed package."""
    tmp_path = tmp_path_factory.mktemp("examples")
    project = shutil.copytree(ROOT / "examples/plugin", tmp_path / "project")
    for words in (
        ["--install", building.find_build_folder(), "--prefix", tmp_path / "prefix"],
        [
            "-S",
            project,
            "-B",
            project / "build",
            "-G",
            "Ninja",
            f"-DCMAKE_PREFIX_PATH={tmp_path}/prefix",
        ],
        ["--build", project / "build"],
    ):
        subprocess.run(["cmake", *words], check=True, stdout=subprocess.DEVNULL)
    return project / "build"


def test_a_plugin_built_against_the_installed_package_runs_by_name(
    mcc, scenario, tmp_path, examples
):
    path = scenario(
        DUMBBELL.replace('"era"', '"aimd-layers"').replace("1s..2s", "0s")
        + 'attributes.Period = "1s"'
    )
    assert "unknown protocol" in mcc("run", path)[2]
    status, _, errors = mcc(
        "run", path, "--plugin", examples / "libaimd-layers.so", "--seeds", 2, "--out", "out"
    )
    assert status == 0, errors
    levels = pd.read_csv(tmp_path / "out/summary.csv").query("metric == 'level'")["mean"]
    assert set(levels) == {5.5}  # one second each at levels 1 to 10, far below the link's rate


AIMD_RATE = DUMBBELL.replace('"era"', '"aimd-rate"\nreceivers = 2').replace("400kbps", "1Mbps")


def test_the_single_rate_example_shares_a_link_with_tcp(scenario, examples, without_figures):
    text = AIMD_RATE.replace('"10s"', '"60s"') + '[flows.ftp]\nprotocol = "tcp"'
    results = package.run(scenario(text), plugins=[examples / "libaimd-rate.so"], seeds=1)
    rates = results.flow_runs.query("metric == 'throughput_kbps'").set_index("flow")["value"]
    assert 1 / 2 < rates["video"] / rates["ftp"] < 2
    assert rates["video"] + rates["ftp"] > 750


def test_the_single_rate_example_backs_off_in_silence_and_recovers(
    scenario, examples, monkeypatch, capfd
):
    monkeypatch.setenv("NS_LOG", "MccRate=info:AimdRate=info")
    outage = '"20ms", loss = { "0s" = 0, "10s" = "100%", "20s" = 0 }'
    path = scenario(AIMD_RATE.replace('"10s"', '"30s"').replace('"20ms"', outage))
    assert main(["debug", str(path), "--plugin", str(examples / "libaimd-rate.so")]) == 0
    log = capfd.readouterr().err
    assert "packets lost before number" in log
    changes = re.findall(r"at (\S+) s, .* to (\S+) kb/s: (.*)", log)
    assert [change[1:] for change in changes if float(change[0]) < 20][-1] == (
        "8",
        "no receiver reports",
    )
    assert max(float(rate) for time, rate, _ in changes if float(time) > 20) > 900


def test_a_file_that_is_no_plugin_is_refused(mcc, scenario):
    status, _, errors = mcc("list", "--plugin", scenario(DUMBBELL))
    assert status == 2
    assert "cannot load a plugin" in errors


def test_ns3s_log_and_command_line_reach_the_protocols():
    program = building.build("era-versus-tcp") / "era-versus-tcp"
    command = [program, "--ns3::mcc::EraSender::AdaptationInterval=50s"]
    log = subprocess.run(
        command, env=os.environ | {"NS_LOG": "MccLevel=info"}, capture_output=True, text=True
    ).stderr
    first, second = log.splitlines()[:2]
    assert first.endswith("goes from level 0 to 1: it starts")
    assert "in kb/s" in second
    assert float(second.split()[1]) - float(first.split()[1]) == pytest.approx(50, abs=0.001)
