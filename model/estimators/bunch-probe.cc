// SPDX-License-Identifier: GPL-2.0-only

#include "bunch-probe.h"

#include "ns3/mcc-seconds.h"

namespace ns3::mcc
{

BunchProbe::BunchProbe(uint32_t length)
    : m_length(length)
{
}

std::optional<double>
BunchProbe::OnPacket(Time now, uint32_t wireBytes, bool startsBunch, bool followsGap)
{
    if (startsBunch)
    {
        m_awaited = m_length - 1;
        m_bytes = 0;
        m_start = now;
        return {};
    }
    if (followsGap || m_awaited == 0)
    {
        m_awaited = 0;
        return {};
    }
    m_bytes += wireBytes;
    if (--m_awaited > 0 || now == m_start)
    {
        return {};
    }
    return 8.0 * static_cast<double>(m_bytes) / ToSeconds(now - m_start);
}

} // namespace ns3::mcc
