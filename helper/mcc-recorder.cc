// SPDX-License-Identifier: GPL-2.0-only

#include "mcc-recorder.h"

#include "mcc-drop-watcher.h"

#include "ns3/ipv4-ssm-routing.h"
#include "ns3/mcc-listen.h"
#include "ns3/node-list.h"

namespace ns3::mcc
{

Recorder::Recorder(std::vector<Window> windows)
    : m_windows(std::move(windows)),
      m_network{{std::vector<Tally>(m_windows.size())}}
{
    for (const Window& window : m_windows)
    {
        NS_ABORT_MSG_UNLESS(window.from < window.to, "a window must end after it begins");
    }
    for (auto node = NodeList::Begin(); node != NodeList::End(); ++node)
    {
        if (const auto routing = (*node)->GetObject<Ipv4SsmRouting>())
        {
            Listen<uint32_t, const SsmChannels&>(
                routing,
                "ControlSent",
                [this](uint32_t bytes, const SsmChannels& subjects) {
                    CountControl(bytes, subjects);
                });
        }
    }
}

void
Recorder::Add(const Flow& flow)
{
    Subject& sender = WatchApplication(flow.sender);
    if (flow.sender->GetDestination().IsMulticast())
    {
        m_sessions[{EndpointFactory::Of(flow.sender->GetNode())->GetAddress(),
                    flow.sender->GetDestination()}] = &sender;
    }
    for (size_t i = 0; i < flow.receivers.size(); ++i)
    {
        Subject& receiver = WatchApplication(flow.receivers[i]);
        for (const auto& device : flow.paths[i])
        {
            WatchDevice(device).behind.emplace_back(PeekPointer(flow.receivers[i]), &receiver);
        }
    }
}

void
Recorder::Add(Ptr<NetDevice> device)
{
    WatchDevice(device);
}

Recorder::Subject&
Recorder::WatchApplication(Ptr<FlowApplication> application)
{
    const auto [position, isNew] =
        m_subjects.emplace(PeekPointer(application),
                           Subject{{std::vector<Tally>(m_windows.size())}, true});
    NS_ABORT_MSG_UNLESS(isNew, "a flow was added to the recorder twice");
    Subject& subject = position->second;
    Listen<uint32_t>(application, "Sent", [this, &subject](uint32_t bytes) {
        Count(subject, &Tally::sentBytes, bytes);
    });
    Listen<uint32_t, Time>(application, "Received", [this, &subject](uint32_t bytes, Time delay) {
        Count(subject, &Tally::receivedBytes, bytes);
        Count(subject, &Tally::receivedPackets);
        Count(subject, &Tally::delaySeconds, delay.GetSeconds());
    });
    Listen<uint32_t>(application, "Feedback", [this, &subject](uint32_t bytes) {
        Count(subject, &Tally::feedbackBytes, bytes);
    });
    Listen<Time>(application, "Rtt", [this, &subject](Time rtt) {
        Count(subject, &Tally::rttSeconds, rtt.GetSeconds());
        Count(subject, &Tally::rttSamples);
    });
    Listen<double>(application, "BandwidthEstimate", [this, &subject](double rate) {
        Count(subject, &Tally::bandwidthSum, rate);
        Count(subject, &Tally::bandwidthSamples);
    });
    // A new level is traced just before its rate.
    Listen<uint32_t>(application, "Level", [&subject](uint32_t level) { subject.level = level; });
    Listen<double>(application, "Rate", [&subject](double rate) {
        subject.record.rates.push_back({Simulator::Now(), rate, subject.level});
    });
    return subject;
}

Recorder::Subject&
Recorder::WatchDevice(Ptr<NetDevice> device)
{
    const auto [position, isNew] = m_subjects.try_emplace(PeekPointer(device));
    Subject& link = position->second;
    if (!isNew)
    {
        return link;
    }
    link.record.windows.resize(m_windows.size());
    Listen<Ptr<const Packet>>(device, "PhyTxEnd", [this, &link](Ptr<const Packet> frame) {
        Count(link, &Tally::sentBytes, frame->GetSize());
    });
    WatchDrops(device, [this, &link](const std::optional<Envelope>& envelope) {
        Count(link, &Tally::droppedPackets);
        for (const auto& [receiver, subject] : link.behind)
        {
            if (envelope && receiver->Awaits(*envelope))
            {
                Count(*subject, &Tally::droppedPackets);
            }
        }
    });
    return link;
}

void
Recorder::CountControl(uint32_t bytes, const SsmChannels& subjects)
{
    Count(m_network, &Tally::controlBytes, bytes);
    for (const auto& [source, group] : subjects)
    {
        const auto session =
            m_sessions.find({source, Ipv4Address(group.Get() - group.Get() % GROUPS_PER_SESSION)});
        if (session != m_sessions.end())
        {
            Count(*session->second,
                  &Tally::controlBytes,
                  bytes / static_cast<double>(subjects.size()));
        }
    }
}

void
Recorder::Count(Subject& subject, double Tally::* counter, double amount) const
{
    const Time now = Simulator::Now();
    for (size_t i = 0; i < m_windows.size(); ++i)
    {
        if (m_windows[i].from <= now && now < m_windows[i].to)
        {
            subject.record.windows[i].*counter += amount;
        }
    }
    if (subject.hasSeconds)
    {
        const size_t second = now.GetMilliSeconds() / 1000;
        auto& seconds = subject.record.seconds;
        seconds.resize(second + 1);
        seconds[second].*counter += amount;
    }
}

const Record&
Recorder::Get(Ptr<const Object> applicationOrDevice) const
{
    const auto subject = m_subjects.find(PeekPointer(applicationOrDevice));
    NS_ABORT_MSG_IF(subject == m_subjects.end(),
                    "that flow or device was not added to the recorder");
    return subject->second.record;
}

const Record&
Recorder::GetNetwork() const
{
    return m_network.record;
}

double
Recorder::GetThroughput(Ptr<FlowReceiver> receiver, size_t window) const
{
    return 8 * Get(receiver).windows.at(window).receivedBytes /
           (m_windows.at(window).to - m_windows.at(window).from).GetSeconds();
}

double
Recorder::GetLossRatio(Ptr<FlowReceiver> receiver, size_t window) const
{
    const Tally& tally = Get(receiver).windows.at(window);
    return tally.droppedPackets / (tally.droppedPackets + tally.receivedPackets);
}

} // namespace ns3::mcc
