// SPDX-License-Identifier: GPL-2.0-only

#include "asmp-shared-settings.h"

#include "ns3/flow-application.h"

namespace ns3::mcc
{

TypeId
AsmpSharedSettings::WithSharedSettings(TypeId type)
{
    return type
        .AddAttribute(
            "InitialRate",
            "The sender's rate while it knows no receiver, and a receiver's first estimate.",
            DataRateValue(DataRate("150kbps")),
            MakeDataRateAccessor(&AsmpSharedSettings::initialRate),
            MakeDataRateChecker())
        .AddAttribute("MinInterval",
                      "The least mean time between a receiver's reports. RFC 3550 has 5 s, and "
                      "ns-2's RTP has 1 s.",
                      TimeValue(Seconds(1)),
                      MakeTimeAccessor(&AsmpSharedSettings::minInterval),
                      MakeTimeChecker());
}

std::optional<AttributeFault>
AsmpSharedSettings::FindSharedFault() const
{
    if (initialRate < DataRate(1000))
    {
        return AttributeFault{"InitialRate", "it must be at least 1 kb/s"};
    }
    if (minInterval < MilliSeconds(1) || minInterval > Hours(1))
    {
        return AttributeFault{"MinInterval", "it must be from 1 ms to 1 h"};
    }
    return {};
}

} // namespace ns3::mcc
