"""What a plugin or a program declares reaches every place that one of our metrics does."""

import numpy as np
import pandas as pd
import pytest

import mcc as package
from mcc.analysis.own_metrics import list_metrics
from mcc.building import adopt_plugin
from mcc.errors import InputError
from mcc.figures.drawing import Axis, Curve, draw
from mcc.vocabulary import OwnMetric
from samples import DUMBBELL

# A receiver ticks twice a second, and its gauge counts the ticks of this visit.
PLUGIN = """
#include "ns3/layered-receiver.h"
#include "ns3/layered-sender.h"
#include "ns3/mcc-protocol.h"
#include "ns3/string.h"

using namespace ns3;
using namespace ns3::mcc;

struct Sender : LayeredSender
{
    static TypeId GetTypeId()
    {
        static const TypeId tid = WithLayers(
            TypeId("Sender").SetParent<LayeredSender>().AddConstructor<Sender>(), "equal:1:20kbps")
                .AddAttribute("Also", "A counter to declare late.", StringValue("none"),
                              MakeStringAccessor(&Sender::also), MakeStringChecker());
        return tid;
    }

    void OnStart() override
    {
        mood.Set(7);
        if (also != "none") MetricCounter(*this, also, "Ticks").Add();
    }

    std::string also;
    MetricGauge mood{*this, "mood", "Mood <b>", "%"};
};

struct Receiver : LayeredReceiver
{
    static TypeId GetTypeId()
    {
        static const TypeId tid = WithLayers(
            TypeId("Receiver").SetParent<LayeredReceiver>().AddConstructor<Receiver>(),
            "equal:1:20kbps");
        return tid;
    }

    void OnStart() override { SetLevel(1); Tick(0); }
    void OnData(const LayeredArrival&, WireReader&) override {}

    void Tick(int count)
    {
        ticks.Add();
        age.Set(count);
        After(MilliSeconds(500), [this, count] { Tick(count + 1); });
    }

    MetricCounter ticks{*this, "ticks", "Ticks"};
    MetricGauge age{*this, "age", "Age", "ticks"};
};

const bool REGISTERED = Protocol::Register(
    {"ticker", ProtocolKind::LAYERED, "", Sender::GetTypeId(), Receiver::GetTypeId()});
"""
SCENARIO = (
    DUMBBELL.replace('"era"', '"ticker"').replace('join = "1s..2s"', "receivers = 2")
    + """stop = "9s"
visits = [[["0s", "2s"], ["4s", "6s"]], [["0s", "8s"]]]
[windows]
away = ["2s", "4s"]
over = ["9s", "end"]
"""
)


@pytest.fixture(scope="module")
def plugin(tmp_path_factory):
    source = tmp_path_factory.mktemp("plugin") / "ticker.cc"
    source.write_text(PLUGIN)
    return adopt_plugin(source)


def test_a_plugins_metrics_reach_the_tables_and_the_figure(mcc, scenario, plugin, tmp_path):
    words = ["--plugin", plugin, "--seeds", 1, "--out", "out"]
    status, output, errors = mcc("run", scenario(SCENARIO), *words)
    assert status == 0, errors
    results = package.Results("out")
    rows = results.summary.query("metric in ['ticks', 'age', 'mood']").fillna({"receiver": -1})
    assert rows.set_index(["window", "receiver", "metric"])["mean"].to_dict() == pytest.approx(
        {
            ("all", 0, "ticks"): 8,
            ("all", 1, "ticks"): 16,
            ("all", -1, "ticks"): 12,
            ("all", 0, "age"): 1.5,
            ("all", 1, "age"): 7.5,
            ("all", -1, "age"): (4 * 1.5 + 8 * 7.5) / 12,
            ("all", -1, "mood"): 7,
            ("away", 1, "ticks"): 4,
            ("away", -1, "ticks"): 4,
            ("away", 1, "age"): 5.5,
            ("away", -1, "age"): 5.5,
            ("away", -1, "mood"): 7,
        }
    )
    ticks = results.series.query("metric == 'ticks' and receiver == 0")
    assert dict(zip(ticks["time_s"], ticks["mean"], strict=True)) == {0: 2, 1: 2, 4: 2, 5: 2}
    assert "Age (ticks)" in output
    assert "Mood &lt;b&gt; (%)" in (tmp_path / "out/report.html").read_text(encoding="utf-8")
    figure = package.run(scenario(SCENARIO), seeds=1, plugins=[plugin], out="out").figure()
    assert {"Age (ticks)", "Ticks"} <= {axes.get_ylabel() for axes in figure.axes}
    assert "reports ticks" in mcc("list", "--plugin", plugin)[1]


def test_the_arena_scores_a_plugins_metric(mcc, scenario, plugin, tmp_path):
    score = 'scores = [{ name = "Ticks", metric = "ticks", goal = "low" }]\n'
    test = scenario(score + SCENARIO.replace("flows.video", "flows.session"))
    words = ["--plugin", plugin, "--test", test, "--seeds", 2, "--out", "out"]
    status, _, errors = mcc("arena", "ticker", "rlc", *words)
    assert status == 0, errors
    scores = pd.read_csv(tmp_path / "out/scores.csv").set_index("protocol")
    assert (scores["mean"]["ticker"], scores["n"]["rlc"]) == (12, 0)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("late", "declares the metric late only while it runs"), ("ticks", "both ends")],
)
def test_a_metric_that_has_no_one_meaning_is_refused(mcc, scenario, plugin, name, cause):
    words = ["--plugin", plugin, "--seeds", 1, "--set", f"flows.video.attributes.Also={name}"]
    status, _, errors = mcc("run", scenario(SCENARIO), *words)
    assert status == 1
    assert cause in errors


def test_a_metric_takes_neither_the_name_nor_the_panel_of_one_of_ours():
    with pytest.raises(InputError, match="mcc has a metric named level"):
        list_metrics([OwnMetric("level", "Height", "", "sum")])
    metrics = list_metrics([OwnMetric("goodput", "Throughput", "kb/s", "time_mean")])
    assert metrics["goodput"].title == "Throughput [goodput] (kb/s)"


def test_a_panel_shows_negative_values_and_one_without_neighbours():
    values = np.array([-5, -4, np.nan, 2, np.nan])
    curve = Curve("flow", np.arange(5.0), values, np.full(5, 1.0))
    (axes,) = draw("", "", Axis("Time", is_continuous=True), {"": {"Skew": [curve]}}, []).axes
    low, high = axes.get_ylim()
    assert low < -6 < 3 < high
    assert axes.collections[0].get_offsets().tolist() == [[3, 2]]


PROGRAM = """
#include "ns3/mcc-recorder.h"
#include "ns3/mcc-topology.h"
#include "ns3/multicast-helper.h"

using namespace ns3;
using namespace ns3::mcc;

int main()
{
    const Link link{DataRate("1Mbps"), MilliSeconds(1)};
    Star star(link, NetworkKind::FAST);
    const Ptr<Node> source = star.AddSender(), member = star.AddLeaf(link);
    MulticastHelper().Install(star.GetNodes());
    const Flow flow = FlowHelper("cbr").Install("noise", source, member);
    Recorder recorder({{Seconds(0), Seconds(4)}});
    recorder.Add(flow);
    Simulator::Schedule(Seconds(1), [&] { MetricCounter(*flow.sender, "calls", "Calls").Add(3); });
    Simulator::Stop(Seconds(4));
    Simulator::Run();
    Simulator::Destroy();
}
"""


def test_a_program_reports_a_metric_in_one_line(mcc, tmp_path):
    (tmp_path / "calls.cc").write_text(PROGRAM)
    status, output, errors = mcc("run", "--program", "calls.cc", "--seeds", 2, "--out", "out")
    assert status == 0, errors
    assert "Calls" in output
    assert list(package.Results("out").series.query("metric == 'calls'")["mean"]) == [0, 3, 0, 0]
