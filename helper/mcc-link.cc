// SPDX-License-Identifier: GPL-2.0-only

#include "mcc-link.h"

#include "ns3/duplex-link.h"
#include "ns3/queue-disc.h"

namespace ns3::mcc
{

std::vector<std::string>
Link::GetQueueNames()
{
    std::vector<std::string> names{DROP_TAIL, FAIR, CODEL};
    for (uint16_t i = 0; i < TypeId::GetRegisteredN(); ++i)
    {
        const TypeId type = TypeId::GetRegistered(i);
        TypeId::AttributeInformation limit;
        if (type.IsChildOf(QueueDisc::GetTypeId()) && type.HasConstructor() &&
            type.LookupAttributeByName("MaxSize", &limit))
        {
            names.push_back(type.GetName());
        }
    }
    return names;
}

bool
Link::SuitsFastNetwork() const
{
    const DuplexLink both = DuplexLink::Of(*this);
    return both.forward.SuitsFastNetwork() && both.reverse.SuitsFastNetwork();
}

NetDeviceContainer
Link::Install(Ptr<Node> first, Ptr<Node> second, const std::string& name, uint16_t mtu) const
{
    return DuplexLink::Of(*this).Install(first, second, name, mtu);
}

} // namespace ns3::mcc
