// SPDX-License-Identifier: GPL-2.0-only

#include "host-clock.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(HostClock);

TypeId
HostClock::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::mcc::HostClock").SetParent<Object>().SetGroupName("Mcc");
    return tid;
}

} // namespace ns3::mcc
