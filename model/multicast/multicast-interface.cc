// SPDX-License-Identifier: GPL-2.0-only

#include "multicast-interface.h"

#include <algorithm>

namespace ns3::mcc
{

namespace
{

template <typename Part, typename... Arguments>
Part&
GetOrMake(std::unique_ptr<Part>& part, const Arguments&... arguments)
{
    if (!part)
    {
        part = std::make_unique<Part>(arguments...);
    }
    return *part;
}

} // namespace

MulticastInterface::MulticastInterface(ControlLink controlLink, ChangeListener onAsked)
    : link(std::move(controlLink)),
      m_onAsked(std::move(onAsked))
{
}

IgmpHost&
MulticastInterface::GetHost()
{
    return GetOrMake(m_host, link);
}

IgmpRouter&
MulticastInterface::GetRouter()
{
    return GetOrMake(m_router, link, m_onAsked);
}

PimInterface&
MulticastInterface::GetPim()
{
    return GetOrMake(m_pim, link, m_onAsked);
}

void
MulticastInterface::Receive(uint8_t protocol,
                            Ipv4Address sender,
                            const Payload& packet,
                            const std::function<bool(Ipv4Address)>& isOwn)
{
    if (protocol == IGMP_PROTOCOL)
    {
        if (auto report = IgmpReport::Decode(packet))
        {
            if (!link.isRouter) // a plain host on a LAN cares only for what it sends itself
            {
                const auto isForeign = [&isOwn](const SsmChannel& channel) {
                    return !isOwn(channel.source);
                };
                for (SsmChannels* list : {&report->change.joins, &report->change.leaves})
                {
                    list->erase(std::remove_if(list->begin(), list->end(), isForeign), list->end());
                }
            }
            if (report->change.GetSize() > 0)
            {
                GetRouter().Receive(std::move(*report), sender);
            }
        }
        else if (const auto query = IgmpQuery::Decode(packet))
        {
            if (link.isShared)
            {
                GetRouter().HearQuerier(sender);
            }
            GetHost().Receive(*query);
        }
    }
    else if (const auto joinPrune = PimJoinPrune::Decode(packet))
    {
        GetPim().Receive(*joinPrune, sender);
    }
    else if (const auto hello = PimHello::Decode(packet))
    {
        GetPim().Receive(*hello, sender);
    }
    else if (const auto claim = PimAssert::Decode(packet); claim && asserts)
    {
        asserts->Receive(*claim, sender);
    }
}

bool
MulticastInterface::AsksFor(const SsmChannel& channel) const
{
    return (m_router && m_router->GetMembers().Holds(channel)) ||
           (m_pim && m_pim->GetMembers().Holds(channel));
}

SsmChannels
MulticastInterface::ListAskedOf(Ipv4Address source) const
{
    SsmChannels channels = m_router ? m_router->GetMembers().GetHeldOf(source) : SsmChannels();
    const SsmChannels joined = m_pim ? m_pim->GetMembers().GetHeldOf(source) : SsmChannels();
    channels.insert(channels.end(), joined.begin(), joined.end());
    return channels;
}

std::optional<Ipv4Address>
MulticastInterface::FindOtherWinner(Ipv4Address source) const
{
    return asserts ? asserts->FindOtherWinner(source) : std::nullopt;
}

} // namespace ns3::mcc
