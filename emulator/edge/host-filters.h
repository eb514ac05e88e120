// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_HOST_FILTERS_H
#define MCC_HOST_FILTERS_H

#include "ns3/igmp-message.h"

#include <set>

namespace ns3::mcc::emulator
{

/** What one host wants of each group, as its IGMPv3 reports have said (RFC 3376, 3.2 and 5.1). */
class HostFilters
{
  public:
    /** No tree exists for any other source, so a join for any source stands for these. */
    explicit HostFilters(std::set<Ipv4Address> sources)
        : m_sources(std::move(sources))
    {
    }

    MembershipChange Apply(const std::vector<IgmpRecord>& records);

    const std::set<SsmChannel>& GetWanted() const
    {
        return m_wanted;
    }

  private:
    std::set<Ipv4Address> m_sources;
    std::set<SsmChannel> m_wanted;
};

} // namespace ns3::mcc::emulator

#endif // MCC_HOST_FILTERS_H
