// SPDX-License-Identifier: GPL-2.0-only

#include "fair-queue-disc.h"

#include "fair-scheduler.h"

#include "ns3/abort.h"
#include "ns3/channel.h"
#include "ns3/ipv4-queue-disc-item.h"
#include "ns3/mcc-seconds.h"
#include "ns3/net-device-queue-interface.h"
#include "ns3/net-device.h"
#include "ns3/queue.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"
#include "ns3/wire-timing.h"

#include <array>

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(FairQueueDisc);

namespace
{

FlowKey
FindFlow(const QueueDiscItem& item)
{
    const auto* ipv4 = dynamic_cast<const Ipv4QueueDiscItem*>(&item);
    if (ipv4 == nullptr)
    {
        return {UINT64_MAX, item.Hash(0)};
    }
    const Ipv4Header& ip = ipv4->GetHeader();
    std::array<uint8_t, 4> ports{};
    if ((ip.GetProtocol() == TCP_PROTOCOL || ip.GetProtocol() == UDP_PROTOCOL) &&
        ip.GetFragmentOffset() == 0)
    {
        item.GetPacket()->CopyData(ports.data(), ports.size());
    }
    return MakeFlowKey(ip.GetProtocol(),
                       ip.GetSource(),
                       ports[0] << 8 | ports[1],
                       ip.GetDestination(),
                       ports[2] << 8 | ports[3]);
}

} // namespace

/** The disc's one internal queue, through which QueueDisc keeps its statistics and traces. */
class FairQueueDisc::Store : public Queue<QueueDiscItem>
{
  public:
    explicit Store(const FairQueueDisc& disc)
        : m_disc(disc)
    {
    }

    bool Enqueue(Ptr<QueueDiscItem> item) override
    {
        const FlowKey flow = FindFlow(*item);
        Iterator position;
        if (m_scheduler.GetLength(flow) >= m_disc.m_flowLimit.GetValue() ||
            !DoEnqueue(GetContainer().end(), item, position))
        {
            return false;
        }
        m_scheduler.Enqueue(flow, position, item->GetSize() + m_disc.m_linkOverhead, ReadClock());
        return true;
    }

    Ptr<QueueDiscItem> Dequeue() override
    {
        return IsEmpty() ? nullptr : DoDequeue(TakeNext());
    }

    Ptr<QueueDiscItem> Remove() override
    {
        return IsEmpty() ? nullptr : DoRemove(TakeNext());
    }

    Ptr<const QueueDiscItem> Peek() const override
    {
        return IsEmpty() ? nullptr : DoPeek(m_scheduler.Peek(GetSecondsPerByte()));
    }

  private:
    double ReadClock() const
    {
        const Time now = Simulator::Now();
        return ToSeconds(m_disc.m_timing ? m_disc.m_timing->ToSteadyTime(now) : now);
    }

    double GetSecondsPerByte() const
    {
        return 8 / static_cast<double>(m_disc.m_linkRate.GetBitRate());
    }

    Iterator TakeNext()
    {
        return m_scheduler.Dequeue(GetSecondsPerByte(), ReadClock());
    }

    const FairQueueDisc& m_disc;
    FairScheduler<Iterator> m_scheduler;
};

TypeId
FairQueueDisc::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::mcc::FairQueueDisc")
            .SetParent<QueueDisc>()
            .SetGroupName("Mcc")
            .AddConstructor<FairQueueDisc>()
            .AddAttribute("MaxSize",
                          "The packets that may wait, for each flow.",
                          QueueSizeValue(QueueSize("20p")),
                          MakeQueueSizeAccessor(&FairQueueDisc::m_flowLimit),
                          MakeQueueSizeChecker())
            .AddAttribute("LinkBandwidth",
                          "The link's rate. 0 takes it from the device or its channel.",
                          DataRateValue(DataRate(0)),
                          MakeDataRateAccessor(&FairQueueDisc::m_linkRate),
                          MakeDataRateChecker())
            .AddAttribute("LinkOverhead",
                          "The bytes that the link adds to each packet: 2 for PPP.",
                          UintegerValue(2),
                          MakeUintegerAccessor(&FairQueueDisc::m_linkOverhead),
                          MakeUintegerChecker<uint16_t>());
    return tid;
}

FairQueueDisc::FairQueueDisc()
    : QueueDisc(QueueDiscSizePolicy::NO_LIMITS)
{
}

void
FairQueueDisc::SetTiming(std::shared_ptr<const WireTiming> timing)
{
    m_timing = std::move(timing);
}

bool
FairQueueDisc::DoEnqueue(Ptr<QueueDiscItem> item)
{
    if (!m_store->Enqueue(item))
    {
        DropBeforeEnqueue(item, FLOW_LIMIT_DROP);
        return false;
    }
    return true;
}

Ptr<QueueDiscItem>
FairQueueDisc::DoDequeue()
{
    return m_store->Dequeue();
}

bool
FairQueueDisc::CheckConfig()
{
    // QueueDisc only asserts the result, so optimised builds need these to stop.
    NS_ABORT_MSG_IF(GetNInternalQueues() + GetNQueueDiscClasses() + GetNPacketFilters() > 0,
                    "FairQueueDisc takes no queues, classes or filters");
    NS_ABORT_MSG_IF(m_flowLimit.GetUnit() != QueueSizeUnit::PACKETS || m_flowLimit.GetValue() == 0,
                    "FairQueueDisc::MaxSize must be at least 1 packet, such as 20p");
    const auto queues = GetNetDeviceQueueInterface();
    if (const auto device = queues ? queues->GetObject<NetDevice>() : nullptr;
        device && m_linkRate.GetBitRate() == 0)
    {
        DataRateValue rate(m_linkRate);
        if (!device->GetAttributeFailSafe("DataRate", rate) && device->GetChannel())
        {
            device->GetChannel()->GetAttributeFailSafe("DataRate", rate);
        }
        m_linkRate = rate.Get();
    }
    NS_ABORT_MSG_IF(m_linkRate.GetBitRate() == 0,
                    "FairQueueDisc cannot find its link's rate: set LinkBandwidth");
    return true;
}

void
FairQueueDisc::InitializeParams()
{
    const auto store = CreateObject<Store>(*this);
    store->SetMaxSize(QueueSize(QueueSizeUnit::PACKETS, UINT32_MAX));
    AddInternalQueue(store);
    m_store = PeekPointer(store);
}

} // namespace ns3::mcc
