// SPDX-License-Identifier: GPL-2.0-only

#include "footprint.h"

#include <algorithm>

namespace ns3::mcc
{

void
Footprint::Fetch() const
{
    for (size_t i = 0; i < MOST_NOTES && m_begins[i] != nullptr; ++i)
    {
        Prefetch(m_begins[i], m_sizes[i]);
    }
}

void
Footprint::Add(const void* begin, size_t bytes)
{
    if (begin != nullptr && std::find(m_begins.begin(), m_begins.end(), begin) == m_begins.end())
    {
        m_begins[m_oldest] = begin;
        m_sizes[m_oldest] = static_cast<uint16_t>(bytes);
        m_oldest = (m_oldest + 1) % MOST_NOTES;
    }
}

} // namespace ns3::mcc
