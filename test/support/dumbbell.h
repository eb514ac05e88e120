// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_DUMBBELL_H
#define MCC_DUMBBELL_H

#include "simulation.h"

#include "ns3/mcc-recorder.h"
#include "ns3/mcc-topology.h"
#include "ns3/multicast-helper.h"

namespace ns3::mcc
{

/** Flows on a dumbbell with access links of 10 Mb/s and 5 ms. */
class DumbbellTest : public SimulationTest
{
  protected:
    void Build(const Link& bottleneck, double leaveLatency = 0)
    {
        m_network = std::make_unique<Dumbbell>(bottleneck, MakeLink("10Mbps", 5), m_kind);
        m_multicast.SetAttribute("LeaveLatency", TimeValue(Seconds(leaveLatency)));
        InstallMulticast(m_network->GetNodes());
        m_flows.clear();
    }

    Flow Add(const FlowHelper& helper, double start = 0, uint32_t receivers = 1)
    {
        const Ptr<Node> sender = m_network->AddSender();
        NodeContainer hosts;
        while (hosts.GetN() < receivers)
        {
            hosts.Add(m_network->AddReceiver());
        }
        InstallMulticast(NodeContainer(sender, hosts));
        m_flows.push_back(helper.Install("flow" + std::to_string(m_flows.size()), sender, hosts));
        m_flows.back().sender->SetStartTime(Seconds(start));
        return m_flows.back();
    }

    /** Run to @p to, and count from @p from. */
    void Measure(double from, double to)
    {
        m_recorder = std::make_unique<Recorder>(std::vector{Window{Seconds(from), Seconds(to)}});
        for (const Flow& flow : m_flows)
        {
            m_recorder->Add(flow);
        }
        RunUntil(to);
    }

    double Kbps(const Flow& flow, size_t receiver = 0) const
    {
        return m_recorder->GetThroughput(flow.receivers[receiver]) / 1000;
    }

    double Loss(const Flow& flow, size_t receiver = 0) const
    {
        return m_recorder->GetLossRatio(flow.receivers[receiver]);
    }

    const std::vector<RateChange>& Changes(const Flow& flow, size_t receiver = 0) const
    {
        return m_recorder->Get(flow.receivers[receiver]).rates;
    }

    NetworkKind m_kind{NetworkKind::FAST};
    std::unique_ptr<Dumbbell> m_network;
    std::unique_ptr<Recorder> m_recorder;

  private:
    void InstallMulticast(const NodeContainer& nodes) const
    {
        m_multicast.Install(nodes);
        MulticastHelper::AssignStreams(nodes, nodes.Get(0)->GetId());
    }

    MulticastHelper m_multicast;
    std::vector<Flow> m_flows;
};

} // namespace ns3::mcc

#endif // MCC_DUMBBELL_H
