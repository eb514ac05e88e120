"""A run that hangs, or runs out of memory, ends and says why."""

import pytest

from mcc import building
from samples import DUMBBELL

PLUGIN = """
#include "ns3/cbr-receiver.h"
#include "ns3/cbr-sender.h"
#include "ns3/mcc-protocol.h"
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
    }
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
