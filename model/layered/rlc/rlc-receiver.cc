// SPDX-License-Identifier: GPL-2.0-only

#include "rlc-receiver.h"

#include "rlc-messages.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(RlcReceiver);

TypeId
RlcReceiver::GetTypeId()
{
    static const TypeId tid =
        WithSessionAttributes(TypeId("ns3::mcc::RlcReceiver")
                                  .SetParent<LayeredReceiver>()
                                  .SetGroupName("Mcc")
                                  .AddConstructor<RlcReceiver>())
            .AddAttribute("DeafPeriod",
                          "How long the level stays after a leave. It should cover the leave "
                          "latency, the round trip and the queue.",
                          TimeValue(MilliSeconds(2500)),
                          MakeTimeAccessor(&RlcReceiver::deafPeriod),
                          MakeTimeChecker(Time(), Hours(24)));
    return tid;
}

TypeId
RlcReceiver::WithSessionAttributes(TypeId type)
{
    return WithLayers(type, "doubling:10:12kbps");
}

void
RlcReceiver::OnStart()
{
    m_controller.emplace(layers.GetCount(), *this);
    m_headers = {};
    SetLevel(m_controller->GetLevel(), m_controller->GetReason());
}

void
RlcReceiver::OnData(const LayeredArrival& arrival, WireReader& extension)
{
    if (const auto header = Vet(RlcHeader::Read(extension)))
    {
        m_headers.OnPacket(arrival, *header, [&](const RlcHeader& settled, uint32_t lost) {
            m_controller->OnPacket(arrival.time, settled, lost);
        });
        SetLevel(m_controller->GetLevel(), m_controller->GetReason());
    }
}

uint32_t
RlcReceiver::GetHeaderSize() const
{
    return LayeredHeader::SIZE + RlcHeader::SIZE;
}

} // namespace ns3::mcc
