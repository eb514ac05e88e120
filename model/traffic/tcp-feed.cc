// SPDX-License-Identifier: GPL-2.0-only

#include "tcp-feed.h"

#include <utility>

namespace ns3::mcc
{

namespace
{
/** It is little, so that a live stream decides late what to send. */
constexpr int64_t SEGMENTS_FED_AHEAD = 16;
} // namespace

TcpFeed::TcpFeed(const FlowApplication& owner,
                 std::unique_ptr<ContentStream> stream,
                 std::function<void()> onMore)
    : m_stream(std::move(stream)),
      m_more(owner, std::move(onMore))
{
}

void
TcpFeed::Fill(int64_t sent)
{
    while (GetLast() < sent + SEGMENTS_FED_AHEAD && !m_more.IsSet())
    {
        if (const auto name = m_stream->Take())
        {
            m_names.push_back(*name);
        }
        else
        {
            m_more.Set(m_stream->GetWait());
        }
    }
}

void
TcpFeed::Acknowledge(int64_t last)
{
    if (last > m_acknowledged && last <= GetLast())
    {
        m_names.erase(m_names.begin(), m_names.begin() + (last - m_acknowledged));
        m_acknowledged = last;
        m_stream->OnAcknowledged(last);
    }
}

} // namespace ns3::mcc
