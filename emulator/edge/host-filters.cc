// SPDX-License-Identifier: GPL-2.0-only

#include "host-filters.h"

#include <algorithm>

namespace ns3::mcc::emulator
{

namespace
{

bool
IsWantedAfter(const IgmpRecord& record, Ipv4Address source, bool wasWanted)
{
    const bool isNamed = std::count(record.sources.begin(), record.sources.end(), source) > 0;
    switch (record.type)
    {
    case IgmpRecord::MODE_IS_INCLUDE:
    case IgmpRecord::CHANGE_TO_INCLUDE:
        return isNamed;
    case IgmpRecord::MODE_IS_EXCLUDE:
    case IgmpRecord::CHANGE_TO_EXCLUDE:
        return !isNamed;
    case IgmpRecord::ALLOW_NEW_SOURCES:
        return wasWanted || isNamed;
    case IgmpRecord::BLOCK_OLD_SOURCES:
        return wasWanted && !isNamed;
    default:
        return wasWanted;
    }
}

} // namespace

MembershipChange
HostFilters::Apply(const std::vector<IgmpRecord>& records)
{
    const std::set<SsmChannel> before = m_wanted;
    for (const IgmpRecord& record : records)
    {
        for (const Ipv4Address source : m_sources)
        {
            const SsmChannel channel{source, record.group};
            const bool wasWanted = m_wanted.erase(channel) > 0;
            if (IsRoutedGroup(record.group) && IsWantedAfter(record, source, wasWanted))
            {
                m_wanted.insert(channel);
            }
        }
    }
    const auto subtract = [](const std::set<SsmChannel>& all, const std::set<SsmChannel>& some) {
        SsmChannels rest;
        std::set_difference(all.begin(), all.end(), some.begin(), some.end(), back_inserter(rest));
        return rest;
    };
    return {subtract(m_wanted, before), subtract(before, m_wanted)};
}

} // namespace ns3::mcc::emulator
