// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_ASMP_SHARED_SETTINGS_H
#define MCC_ASMP_SHARED_SETTINGS_H

#include "ns3/data-rate.h"
#include "ns3/nstime.h"
#include "ns3/type-id.h"

#include <optional>

namespace ns3::mcc
{

struct AttributeFault;

/** What both ends of an ASMP session must agree on. */
struct AsmpSharedSettings
{
    DataRate initialRate;
    Time minInterval;

    /** Add the attributes InitialRate and MinInterval to @p type. */
    static TypeId WithSharedSettings(TypeId type);
    std::optional<AttributeFault> FindSharedFault() const;
};

} // namespace ns3::mcc

#endif // MCC_ASMP_SHARED_SETTINGS_H
