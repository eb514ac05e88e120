// SPDX-License-Identifier: GPL-2.0-only

#include "multicast-receiver.h"

#include "ns3/uinteger.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(MulticastReceiver);

TypeId
MulticastReceiver::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::mcc::MulticastReceiver")
            .SetParent<FlowReceiver>()
            .SetGroupName("Mcc")
            .AddAttribute("Group",
                          "The first of the session's groups.",
                          Ipv4AddressValue(Ipv4Address::GetAny()),
                          MakeIpv4AddressAccessor(&MulticastReceiver::m_group),
                          MakeIpv4AddressChecker())
            .AddAttribute("ReorderThreshold",
                          "The later packets after which a missing one is lost. With 0, the "
                          "protocol keeps its own rule.",
                          UintegerValue(0),
                          MakeUintegerAccessor(&MulticastReceiver::m_reorderThreshold),
                          MakeUintegerChecker<uint32_t>(0, 1000));
    return tid;
}

uint32_t
MulticastReceiver::GetReorderThreshold() const
{
    return IsReorderThresholdSet() ? m_reorderThreshold : GetOwnReorderThreshold();
}

std::optional<AttributeFault>
MulticastReceiver::FindFault() const
{
    if (!m_group.IsMulticast())
    {
        return AttributeFault{"Group", "it is not a multicast address"};
    }
    return FlowReceiver::FindFault();
}

} // namespace ns3::mcc
