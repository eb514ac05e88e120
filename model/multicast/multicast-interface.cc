// SPDX-License-Identifier: GPL-2.0-only

#include "multicast-interface.h"

#include <algorithm>

namespace ns3::mcc
{

MulticastInterface::MulticastInterface(ControlLink controlLink, const ChangeListener& onAsked)
    : link(std::move(controlLink)),
      host(link),
      router(link, onAsked),
      pim(link, onAsked)
{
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
                router.Receive(std::move(*report), sender);
            }
        }
        else if (const auto query = IgmpQuery::Decode(packet))
        {
            router.HearQuerier(sender);
            host.Receive(*query);
        }
    }
    else if (const auto joinPrune = PimJoinPrune::Decode(packet))
    {
        pim.Receive(*joinPrune, sender);
    }
    else if (const auto hello = PimHello::Decode(packet))
    {
        pim.Receive(*hello, sender);
    }
    else if (const auto claim = PimAssert::Decode(packet); claim && asserts)
    {
        asserts->Receive(*claim, sender);
    }
}

bool
MulticastInterface::AsksFor(const SsmChannel& channel) const
{
    return router.GetMembers().Holds(channel) || pim.GetMembers().Holds(channel);
}

SsmChannels
MulticastInterface::ListAskedOf(Ipv4Address source) const
{
    SsmChannels channels = router.GetMembers().GetHeldOf(source);
    const SsmChannels joined = pim.GetMembers().GetHeldOf(source);
    channels.insert(channels.end(), joined.begin(), joined.end());
    return channels;
}

std::optional<Ipv4Address>
MulticastInterface::FindOtherWinner(Ipv4Address source) const
{
    return asserts ? asserts->FindOtherWinner(source) : std::nullopt;
}

} // namespace ns3::mcc
