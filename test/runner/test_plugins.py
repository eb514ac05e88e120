"""A plugin's mistakes end in a message or are bounded, and never in a wrong number."""

import pandas as pd
import pytest

from mcc.building import adopt_plugin
from samples import DUMBBELL

# It sends at 100 kb/s, and after 2 s gives Value to Target. No hook calls its base class's.
PLUGIN = """
#include "ns3/mcc-protocol.h"
#include "ns3/single-rate-receiver.h"
#include "ns3/single-rate-sender.h"
#include "ns3/string.h"

using namespace ns3;
using namespace ns3::mcc;

struct Sender : SingleRateSender
{
    static TypeId GetTypeId()
    {
        static const TypeId tid =
            TypeId("Sender").SetParent<SingleRateSender>().AddConstructor<Sender>()
                .AddAttribute("Target", "What gets the value.", StringValue("rate"),
                              MakeStringAccessor(&Sender::target), MakeStringChecker())
                .AddAttribute("Value", "A number after an x.", StringValue("x0"),
                              MakeStringAccessor(&Sender::value), MakeStringChecker());
        return tid;
    }

    void OnStart() override
    {
        SetRate(100e3);
        After(Seconds(2), [this] {
            const double number = std::stod(value.substr(1));
            if (target == "rate") SetRate(number);
            if (target == "loss") m_lossEstimateTrace(number);
            if (target == "bandwidth") m_bandwidthTrace(number);
            if (target == "memory") value.reserve(static_cast<size_t>(number));
        });
    }

    void WriteFields(uint32_t, WireWriter&) override {}
    void OnFeedback(ReceiverId, WireReader&) override {}

    std::string target;
    std::string value;
};

struct Receiver : SingleRateReceiver
{
    static TypeId GetTypeId()
    {
        static const TypeId tid =
            TypeId("Receiver").SetParent<SingleRateReceiver>().AddConstructor<Receiver>();
        return tid;
    }

    void OnStart() override {}
    void OnData(const SingleRateArrival&, WireReader&) override {}
};

const bool REGISTERED = Protocol::Register(
    {"faulty", ProtocolKind::SINGLE_RATE, "Errs", Sender::GetTypeId(), Receiver::GetTypeId()});
const bool MISFILED = Protocol::Register(
    {"misfiled", ProtocolKind::LAYERED, "Errs", Sender::GetTypeId(), Receiver::GetTypeId()});
"""


@pytest.fixture(scope="module")
def plugin(tmp_path_factory):
    source = tmp_path_factory.mktemp("plugin") / "faulty.cc"
    source.write_text(PLUGIN)
    return adopt_plugin(source)


@pytest.fixture
def run(mcc, scenario, plugin):
    def with_fault(target, value):
        text = DUMBBELL.replace('"era"', '"faulty"') + (
            f'attributes = {{ Target = "{target}", Value = "x{value}", MaxRate = "300kbps" }}\n'
            '[windows]\nlate = ["3s", "end"]\n'
        )
        status, _, errors = mcc(
            "run", scenario(text), "--plugin", plugin, "--seeds", 1, "--out", "out"
        )
        return status, errors

    return with_fault


@pytest.mark.parametrize(
    ("target", "value", "words"),
    [
        ("rate", "nan", "a rate of nan"),
        ("rate", "-5", "a rate of -5"),
        ("loss", "nan", "a loss estimate of nan"),
        ("bandwidth", "inf", "a bandwidth estimate of inf"),
    ],
)
def test_a_number_that_is_none_ends_the_run_and_names_the_flow(run, target, value, words):
    status, errors = run(target, value)
    assert status == 1
    assert f"flow video: at 2 s its protocol gave {words}" in " ".join(errors.split())


@pytest.mark.parametrize(("value", "kbps"), [("0", 0), ("200e3", 200), ("inf", 300)])
def test_a_rate_holds_from_silence_up_to_max_rate(run, tmp_path, value, kbps):
    status, errors = run("rate", value)
    assert status == 0, errors
    table = pd.read_csv(tmp_path / "out/summary.csv")
    rows = table.query("window == 'late' and flow == 'video' and metric == 'throughput_kbps'")
    assert rows["mean"].iloc[0] == pytest.approx(kbps, abs=1)


def test_a_run_that_is_out_of_memory_says_so(run):
    status, errors = run("memory", "1e18")
    assert status == 1
    assert "out of memory" in errors


def test_a_kind_that_does_not_fit_the_base_classes_gets_a_warning(mcc, plugin):
    (warning,) = mcc("list", "protocols", "--plugin", plugin)[2].split("Warning: ")[1:]
    assert warning.startswith("misfiled is registered as layered, but has a single-rate receiver")
