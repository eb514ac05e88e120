"""A run that crashes, hangs or runs out of memory ends, and says why and how to repeat it."""

import shlex
import subprocess
import tomllib

import pytest

import mcc as package
from mcc import ROOT, building
from samples import DUMBBELL

PLUGIN = """
#include "ns3/abort.h"
#include "ns3/cbr-receiver.h"
#include "ns3/cbr-sender.h"
#include "ns3/mcc-protocol.h"
#include <csignal>
#include <unistd.h>
using namespace ns3;
using namespace ns3::mcc;
class Sender : public FlowSender
{
  public:
    static TypeId GetTypeId()
    {
        static TypeId type = TypeId("Sender").SetParent<FlowSender>().AddConstructor<Sender>();
        return type;
    }
    uint32_t GetHeaderSize() const override { return 0; }
    void OnStart() override { After(MilliSeconds(2500), [this] { Misbehave(); }); }
    void Misbehave()
    {
        // The scenario chooses the fault by the size of its packets.
        while (GetPacketSize() == 100) { pause(); }
        if (GetPacketSize() == 200) { After(Time(), [this] { Misbehave(); }); }
        if (GetPacketSize() == 400) { Simulator::Stop(); }
        if (GetPacketSize() == 300) { throw std::bad_alloc(); }
        if (GetPacketSize() < 600) { return; }
        std::cout << "{\\"cout\\":1}\\n\\n";
        std::cerr << "cerr ";
        printf("no end of line");
        if (GetPacketSize() == 700) { std::raise(SIGSEGV); }
        if (GetPacketSize() == 800) { NS_ABORT_MSG("it gives up"); }
    }
    std::optional<AttributeFault> FindFault() const override
    {
        if (GetPacketSize() == 900) { std::raise(SIGSEGV); }
        return {};
    }
    ~Sender() override { std::cout << "{\\"destructor\\":1}" << std::endl; }
};
const bool REGISTERED = Protocol::Register(
    {"faulty", ProtocolKind::TCP, "", Sender::GetTypeId(), CbrReceiver::GetTypeId()});
"""


@pytest.fixture(scope="module")
def plugin(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plugin")
    (folder / "faulty.cc").write_text(PLUGIN)
    return building.compile_if_source(folder / "faulty.cc", folder, "-shared", "-fPIC", "-O0")


@pytest.mark.parametrize(
    ("size", "message"),
    [
        (100, "the simulated clock has stood at 2.500000 s"),
        (200, "the simulated clock has stood at 2.500000 s"),
        (300, "the simulator ran out of memory"),
        (400, "a protocol stopped the run at 2.5"),
    ],
    ids=["in one event", "in events without end", "without memory", "stopped early"],
)
def test_a_run_that_cannot_go_on_is_ended_and_named(
    mcc, scenario, monkeypatch, plugin, size, message
):
    monkeypatch.setenv("MCC_STALL_SECONDS", "1")
    text = DUMBBELL.replace('"era"', f'"faulty"\npacket_size = {size}')
    status, _, errors = mcc("run", scenario(text), "--plugin", plugin, "--seeds", 1)
    assert status == 1
    assert 'variant "default", seed 1' in errors
    assert message in errors
    assert read_advice(errors)[2:6] == ["--variant", "default", "--seed", "1"]


def read_advice(errors):
    """The words of the printed command, after the launcher."""
    launcher, *words = shlex.split(errors.splitlines()[-1])
    assert launcher == str(ROOT / "mcc")  # ./mcc is not in the test's folder
    return words


def faulty(size):
    return DUMBBELL.replace('"era"', f'"faulty"\npacket_size = {size}')


def test_the_printed_command_repeats_a_crash_with_its_last_words(mcc, tmp_path, plugin):
    path = tmp_path / "it's a $study.toml"
    path.write_text(DUMBBELL + """[variants."a 'b'; $(c)"]\nflows.video.packet_size = 700\n""")
    words = ["--set", 'flows.video.protocol="faulty"', "--network", "standard", "--first-seed", 7]
    status, _, errors = mcc("run", path, "--plugin", plugin, "--seeds", 1, *words)
    assert status == 1
    assert "--seed 7" in errors
    assert "--network standard" in errors
    again = subprocess.run(errors.splitlines()[-1], shell=True, capture_output=True, text=True)
    assert again.returncode == 1
    assert again.stdout.endswith('{"cout":1}\n\nno end of line')
    assert again.stderr.endswith("cerr mcc: the simulator died (Segmentation fault)\n")


def test_a_scenario_from_python_is_written_down_for_the_command(mcc, plugin, monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    document = tomllib.loads(faulty(500)) | {"title": "a key after the tables"}
    with pytest.raises(package.RunError, match="it gives up") as failure:
        package.run(document, set={"flows.video.packet_size": 800}, plugins=[plugin], seeds=1)
    assert "died (Aborted)" in mcc(*read_advice(str(failure.value)))[2]


CAUSE = """
[causes.size]
text = "Larger packets."
set = { flows.video.packet_size = 800 }

[[published]]
source = "Table 1"
subject = "Throughput"
flows = "video"
metric = "throughput_kbps"
value = 100
explained_by = "size"
"""


def test_the_command_for_a_cause_has_its_changes(mcc, scenario, plugin, without_figures):
    path = scenario('paper = "A paper"\n' + faulty(500) + CAUSE)
    status, _, errors = mcc("reproduce", "causes", path, "--plugin", plugin, "--seeds", 1)
    assert status == 1, errors
    assert "died (Aborted)" in mcc(*read_advice(errors))[2]


def test_a_crash_before_the_run_has_a_command_too(mcc, scenario, plugin):
    status, _, errors = mcc("run", scenario(faulty(900)), "--plugin", plugin)
    assert status == 1
    assert "died (Segmentation fault)" in mcc(*read_advice(errors))[2]


def test_what_a_plugin_prints_does_not_spoil_a_run(mcc, scenario, plugin, without_figures):
    status, output, errors = mcc("run", scenario(faulty(600)), "--plugin", plugin, "--seeds", 1)
    assert status == 0, errors
    assert "no end of line" not in output + errors


def test_a_timeout_has_a_command(mcc, scenario, plugin):
    words = ["--plugin", plugin, "--seeds", 1, "--timeout", "200ms"]
    status, _, errors = mcc("run", scenario(faulty(100)), *words)
    assert status == 1
    assert "ran out of time" in errors
    assert read_advice(errors)[0] == "debug"
