// SPDX-License-Identifier: GPL-2.0-only

#include "mcc-recorder.h"

#include "ns3/mcc-listen.h"
#include "ns3/mcc-seconds.h"
#include "ns3/node-list.h"
#include "ns3/program-report.h"
#include "ns3/record-periods.h"
#include "ns3/tcp-flow-sender.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>
#include <stdexcept>
#include <utility>

namespace ns3::mcc
{

namespace
{

constexpr double HUGE_NUMBER = 1e100; // sums of these are still finite

struct Range
{
    double least{-HUGE_NUMBER};
    double greatest{HUGE_NUMBER};
};

/** The spans in which @p end runs, and its sender too. */
std::vector<Window>
FindMembership(const FlowApplication& end, const FlowSender& sender)
{
    std::vector<Window> spans;
    for (const auto& [from, to] : end.GetVisits())
    {
        const Window span = Intersect({from, to}, {sender.GetBegin(), sender.GetEnd()});
        if (span.from < span.to)
        {
            spans.push_back(span);
        }
    }
    return spans;
}

[[noreturn]] void
Refuse(double value, Range range, std::string_view what, const std::string& flow)
{
    std::ostringstream text;
    text << "flow " << flow << ": at " << Simulator::Now().GetSeconds() << " s its protocol gave "
         << what << " of " << (std::isnan(value) ? std::abs(value) : value); // not "-nan"
    text << ", which is not between " << range.least << " and " << range.greatest;
    throw std::range_error(text.str());
}

/** Ends the run at a number from which no metric can follow. */
void
Check(double value, Range range, std::string_view what, const std::string& flow)
{
    if (std::isnan(value) || value < range.least || value > range.greatest)
    {
        Refuse(value, range, what, flow);
    }
}

/** The numbers that a protocol works out, and so may get wrong. */
void
WatchNumbers(Ptr<FlowApplication> application, const std::string& flow, RecordKeeper& keeper)
{
    Listen<double>(application, "Rate", [&keeper, &flow](double rate) {
        Check(rate, {0}, "a rate", flow);
        keeper.SetRate(rate);
    });
    Listen<double>(application, "BandwidthEstimate", [&keeper, &flow](double rate) {
        Check(rate, {}, "a bandwidth estimate", flow);
        Tally& tally = keeper.Now();
        tally.bandwidthSum += rate;
        ++tally.bandwidthSamples;
    });
    Listen<double>(application, "LossEstimate", [&keeper, &flow](double rate) {
        Check(rate, {}, "a loss estimate", flow);
        Tally& tally = keeper.Now();
        tally.lossEstimateSum += rate;
        ++tally.lossEstimateSamples;
    });
    Listen<const MetricDefinition&, double>(
        application,
        "Metric",
        [&keeper, &flow](const MetricDefinition& metric, double value) {
            const bool isRanked = metric.statistic == MetricStatistic::P95;
            Check(value,
                  isRanked ? Range{0, PercentileHistogram::GREATEST_VALUE} : Range{},
                  metric.name,
                  flow);
            keeper.Measure(metric, value);
        });
}

void
WatchVisits(Ptr<FlowApplication> end, const FlowSender& sender, RecordKeeper& keeper)
{
    keeper.SetMembership(FindMembership(*end, sender));
    std::optional<std::array<Time, 3>> known;
    Listen<bool>(end, "Visit", [&keeper, &sender, &self = *end, known](bool isRunning) mutable {
        // A program may set the times after it has added the flow, and add visits as the run goes,
        // and a receiver that has its file leaves early. Any such change moves one of these.
        const std::array edges{self.GetEnd(), sender.GetBegin(), sender.GetEnd()};
        if (std::exchange(known, edges) != edges)
        {
            keeper.SetMembership(FindMembership(self, sender));
        }
        isRunning ? keeper.BeginVisit() : keeper.EndVisit();
    });
}

void
CountRtt(RecordKeeper& keeper, Time rtt)
{
    Tally& tally = keeper.Now();
    tally.rttSeconds += ToSeconds(rtt);
    ++tally.rttSamples;
}

/** What a TCP sender knows of one connection belongs to that connection's receiver. */
void
WatchConnections(Ptr<TcpFlowSender> sender, const std::vector<RecordKeeper*>& receivers)
{
    if (receivers.size() > 1)
    {
        Listen<uint32_t, Time>(sender, "ReceiversRtt", [receivers](uint32_t receiver, Time rtt) {
            CountRtt(*receivers[receiver], rtt);
        });
    }
    Listen<uint32_t>(sender, "TransferBegan", [receivers](uint32_t receiver) {
        receivers[receiver]->Measure(TRANSFERS_BEGUN, 1);
    });
    Listen<uint32_t, Time>(sender, "TransferEnded", [receivers](uint32_t receiver, Time took) {
        receivers[receiver]->Measure(TRANSFERS_ENDED, 1);
        receivers[receiver]->Measure(TRANSFER_SECONDS, ToSeconds(took));
    });
}

std::string
ListMetricNames(const std::vector<MetricRecord>& metrics)
{
    std::string names = metrics.empty() ? " none" : "";
    for (const MetricRecord& metric : metrics)
    {
        names += " " + metric.definition->name;
    }
    return names;
}

} // namespace

Recorder::Recorder(std::vector<Window> windows)
    : m_windows(ProgramReport::AddWholeRun(std::move(windows))),
      m_network(Keep(nullptr, false)),
      m_report(ProgramReport::MakeIfAsked(*this, m_windows))
{
    for (const Window& window : m_windows)
    {
        NS_ABORT_MSG_UNLESS(window.from < window.to, "a window must end after it begins");
    }
    for (auto node = NodeList::Begin(); node != NodeList::End(); ++node)
    {
        if (const auto agent = (*node)->GetObject<MulticastAgent>())
        {
            Listen<uint32_t, const SsmChannels&>(
                agent,
                "ControlSent",
                [this](uint32_t bytes, const SsmChannels& subjects) {
                    CountControl(bytes, subjects);
                });
        }
    }
}

Recorder::~Recorder() = default;

void
Recorder::Add(const Flow& flow, size_t sampleSize)
{
    if (m_report)
    {
        m_report->Add(flow, sampleSize);
    }
    const std::string& name = m_names.emplace_back(flow.name);
    RecordKeeper& sender = WatchApplication(flow.sender, true);
    WatchNumbers(flow.sender, name, sender);
    WatchVisits(flow.sender, *flow.sender, sender);
    m_paths.Add(*flow.sender, sender);
    const bool isMulticast = flow.sender->GetDestination().IsMulticast();
    if (isMulticast)
    {
        m_sessions[{EndpointFactory::Of(flow.sender->GetNode())->GetAddress(),
                    flow.sender->GetDestination()}] = &sender;
    }
    const size_t count = flow.receivers.size();
    sampleSize = std::min(sampleSize, count);
    std::vector<RecordKeeper*> receivers;
    for (size_t i = 0; i < count; ++i)
    {
        RecordKeeper& receiver =
            WatchApplication(flow.receivers[i], i * sampleSize % count < sampleSize);
        WatchNumbers(flow.receivers[i], name, receiver);
        receiver.FollowReceiver();
        if (const ContentSink* const sink = ContentSink::Of(*flow.receivers[i]))
        {
            for (const MetricDefinition* metric : sink->ListMetrics())
            {
                receiver.Declare(*metric);
            }
        }
        WatchVisits(flow.receivers[i], *flow.sender, receiver);
        if (isMulticast)
        {
            Listen<bool>(flow.receivers[i], "Representative", [&receiver](bool hasRole) {
                receiver.SetRole(hasRole);
            });
        }
        m_paths.Add(flow, i, receiver);
        receivers.push_back(&receiver);
    }
    if (const auto tcp = DynamicCast<TcpFlowSender>(flow.sender))
    {
        WatchConnections(tcp, receivers);
    }
}

void
Recorder::Add(Ptr<NetDevice> device)
{
    m_paths.Add(device);
}

RecordKeeper&
Recorder::Keep(const Object* subject, bool hasSeries)
{
    RecordKeeper& keeper = m_keepers.emplace_back(m_windows, hasSeries);
    const bool isNew = m_subjects.emplace(subject, &keeper).second;
    NS_ABORT_MSG_UNLESS(isNew, "a flow was added to the recorder twice");
    return keeper;
}

RecordKeeper&
Recorder::WatchApplication(Ptr<FlowApplication> application, bool hasSeries)
{
    RecordKeeper& keeper = Keep(PeekPointer(application), hasSeries);
    Listen<uint32_t>(application, "Sent", [&keeper](uint32_t bytes) {
        keeper.Now().sentBytes += bytes;
    });
    Listen<uint32_t, Time>(application, "Received", [&keeper](uint32_t bytes, Time delay) {
        keeper.CountReceived(bytes, delay);
    });
    Listen<const std::string&>(application, "Quit", [&keeper](const std::string& reason) {
        keeper.SetQuitReason(reason);
    });
    Listen<uint32_t>(application, "Feedback", [&keeper](uint32_t bytes) {
        keeper.Now().feedbackBytes += bytes;
    });
    Listen<Time>(application, "Rtt", [&keeper](Time rtt) { CountRtt(keeper, rtt); });
    // A new level is traced just before its rate.
    Listen<uint32_t>(application, "Level", [&keeper](uint32_t level) { keeper.SetLevel(level); });
    return keeper;
}

void
Recorder::CountControl(uint32_t bytes, const SsmChannels& subjects)
{
    const Time now = Simulator::Now();
    m_network.Count(now, &Tally::controlBytes, bytes);
    for (const auto& [source, group] : subjects)
    {
        const auto session =
            m_sessions.find({source, Ipv4Address(group.Get() - group.Get() % GROUPS_PER_SESSION)});
        if (session != m_sessions.end())
        {
            session->second->Count(now,
                                   &Tally::controlBytes,
                                   bytes / static_cast<double>(subjects.size()));
        }
    }
}

const Record&
Recorder::Get(Ptr<const Object> applicationOrDevice) const
{
    if (const LinkKeeper* const link = m_paths.FindLink(PeekPointer(applicationOrDevice)))
    {
        Record& record = m_linkRecords[PeekPointer(applicationOrDevice)];
        record.windows.resize(m_windows.size());
        auto tally = record.windows.begin();
        for (const auto& [sentBytes, droppedPackets] : link->Get())
        {
            tally->sentBytes = sentBytes;
            (tally++)->droppedPackets = droppedPackets;
        }
        return record;
    }
    const auto subject = m_subjects.find(PeekPointer(applicationOrDevice));
    NS_ABORT_MSG_IF(subject == m_subjects.end(),
                    "that flow or device was not added to the recorder");
    if (const auto application = DynamicCast<const FlowApplication>(applicationOrDevice))
    {
        for (const MetricDefinition* metric : application->GetMetrics())
        {
            subject->second->Declare(*metric); // even one that was never given a value
        }
    }
    return subject->second->Get();
}

double
Recorder::GetMetric(Ptr<FlowApplication> application, const std::string& name, size_t window) const
{
    const auto& metrics = Get(application).metrics;
    const auto named = std::find_if(metrics.begin(), metrics.end(), [&name](const auto& metric) {
        return metric.definition->name == name;
    });
    NS_ABORT_MSG_IF(named == metrics.end(),
                    application->GetInstanceTypeId().GetName()
                        << " has no metric named " << name
                        << "; it has:" << ListMetricNames(metrics));
    return named->windows.at(window);
}

const Record&
Recorder::GetNetwork() const
{
    return m_network.Get();
}

uint64_t
Recorder::GetPacketHops() const
{
    return m_paths.GetPacketHops();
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
    return tally.blindSpots > 0
               ? std::numeric_limits<double>::quiet_NaN()
               : tally.droppedPackets / (tally.droppedPackets + tally.receivedPackets);
}

} // namespace ns3::mcc
