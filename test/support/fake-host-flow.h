// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FAKE_HOST_FLOW_H
#define MCC_FAKE_HOST_FLOW_H

#include "fake-host.h"
#include "simulation.h"

#include "ns3/flow-receiver.h"
#include "ns3/flow-sender.h"
#include "ns3/mcc-protocol.h"
#include "ns3/object-factory.h"
#include "ns3/string.h"

namespace ns3::mcc
{

constexpr const char* SOURCE = "10.0.0.1";
constexpr const char* SINK = "10.0.0.2";
constexpr const char* GROUP = "232.0.16.0";

/** One flow between two fake hosts, and a log of what its receiver traces. */
class FakeHostTest : public SimulationTest, public testing::WithParamInterface<std::string>
{
  protected:
    /** When, which trace source, and its value. */
    using Log = std::vector<std::tuple<int64_t, std::string, double>>;

    void Build(const std::string& protocol)
    {
        Restart(1);
        m_protocol = &Protocol::Get(protocol);
        m_source = MakeHost(SOURCE);
        m_sink = MakeHost(SINK);
        m_source->peer = PeekPointer(m_sink);
        m_sink->peer = PeekPointer(m_source);
        m_receiver = Install<FlowReceiver>(*m_sink, m_protocol->receiver, 1);
        m_receiver->SetAttribute("Source", Ipv4AddressValue(SOURCE));
        m_receiver->SetAttributeFailSafe("Group", Ipv4AddressValue(GROUP));

        m_log.clear();
        for (const std::string trace : {"Rate", "BandwidthEstimate", "LossEstimate"})
        {
            Listen<double>(m_receiver, trace, [this, trace](double value) { Note(trace, value); });
        }
        for (const std::string trace : {"Lost", "Level", "Feedback"})
        {
            Listen<uint32_t>(m_receiver, trace, [this, trace](uint32_t n) { Note(trace, n); });
        }
        Listen<Time>(m_receiver, "Rtt", [this](Time rtt) { Note("Rtt", rtt.GetSeconds()); });
        Listen<uint32_t, Time>(m_receiver, "Received", [this](uint32_t bytes, Time) {
            Note("Received", bytes);
        });
    }

    Ptr<FlowSender> AddSender(int64_t stream = 2) const
    {
        const auto sender = Install<FlowSender>(*m_source, m_protocol->sender, stream);
        sender->SetAttribute("Destination",
                             Ipv4AddressValue(m_protocol->IsMulticast() ? GROUP : SINK));
        return sender;
    }

    /** What the receiver traced after @p seconds. */
    std::vector<double> List(const std::string& trace, double seconds = 0) const
    {
        std::vector<double> values;
        for (const auto& [at, name, value] : m_log)
        {
            if (name == trace && NanoSeconds(at) >= Seconds(seconds))
            {
                values.push_back(value);
            }
        }
        return values;
    }

    /** Since @p seconds, if all packets have 512 bytes. */
    double Kbps(double seconds) const
    {
        return static_cast<double>(List("Received", seconds).size()) * 4.096 / (Now() - seconds);
    }

    const Protocol* m_protocol{nullptr};
    Ptr<FakeHost> m_source;
    Ptr<FakeHost> m_sink;
    Ptr<FlowReceiver> m_receiver;
    Log m_log;

  private:
    static Ptr<FakeHost> MakeHost(const char* address)
    {
        const auto host = CreateObject<FakeHost>(Ipv4Address(address));
        CreateObject<Node>()->AggregateObject(host);
        return host;
    }

    template <typename End>
    Ptr<End> Install(const FakeHost& host, TypeId type, int64_t stream) const
    {
        const auto end = ObjectFactory(type.GetName()).Create<End>();
        for (const auto& [name, value] : m_protocol->presets)
        {
            end->SetAttributeFailSafe(name, StringValue(value));
        }
        end->AssignStreams(stream);
        host.GetObject<Node>()->AddApplication(end);
        return end;
    }

    void Note(const std::string& trace, double value)
    {
        m_log.emplace_back(Simulator::Now().GetNanoSeconds(), trace, value);
    }
};

} // namespace ns3::mcc

#endif // MCC_FAKE_HOST_FLOW_H
