// SPDX-License-Identifier: GPL-2.0-only

#include "controlled-delay-disc.h"

#include "ns3/drop-tail-queue.h"
#include "ns3/simulator.h"

namespace ns3::mcc
{

TypeId
ControlledDelayDisc::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::mcc::ControlledDelayDisc")
            .SetParent<QueueDisc>()
            .SetGroupName("Mcc")
            .AddAttribute("MaxSize",
                          "The packets that may wait.",
                          QueueSizeValue(QueueSize("1000p")),
                          MakeQueueSizeAccessor(&QueueDisc::SetMaxSize, &QueueDisc::GetMaxSize),
                          MakeQueueSizeChecker());
    return tid;
}

ControlledDelayDisc::ControlledDelayDisc(uint16_t mtu)
    : QueueDisc(QueueDiscSizePolicy::SINGLE_INTERNAL_QUEUE, QueueSizeUnit::PACKETS),
      m_law(mtu)
{
}

bool
ControlledDelayDisc::DoEnqueue(Ptr<QueueDiscItem> item)
{
    item->SetTimeStamp(Simulator::Now());
    return GetInternalQueue(0)->Enqueue(item);
}

Ptr<QueueDiscItem>
ControlledDelayDisc::DoDequeue()
{
    const auto queue = GetInternalQueue(0);
    Ptr<QueueDiscItem> item = queue->Dequeue();
    while (item && m_law.Drops(Simulator::Now(), item->GetTimeStamp(), queue->GetNBytes()))
    {
        DropAfterDequeue(item, "The queue stands");
        item = queue->Dequeue();
    }
    return item;
}

bool
ControlledDelayDisc::CheckConfig()
{
    return true;
}

void
ControlledDelayDisc::InitializeParams()
{
    AddInternalQueue(
        CreateObjectWithAttributes<DropTailQueue<QueueDiscItem>>("MaxSize",
                                                                 QueueSizeValue(GetMaxSize())));
}

} // namespace ns3::mcc
