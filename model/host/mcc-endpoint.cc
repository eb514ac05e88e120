// SPDX-License-Identifier: GPL-2.0-only

#include "mcc-endpoint.h"

#include "ns3/abort.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(EndpointFactory);

TypeId
EndpointFactory::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::mcc::EndpointFactory").SetParent<Object>().SetGroupName("Mcc");
    return tid;
}

Ptr<EndpointFactory>
EndpointFactory::Of(Ptr<Node> node)
{
    const auto factory = node->GetObject<EndpointFactory>();
    NS_ABORT_MSG_UNLESS(
        factory && factory->HasMulticast(),
        "node " << node->GetId()
                << " has no multicast: call MulticastHelper::Install on every node first");
    return factory;
}

} // namespace ns3::mcc
