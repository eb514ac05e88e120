// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_TCP_FEED_H
#define MCC_TCP_FEED_H

#include "ns3/content-seam.h"
#include "ns3/flow-timer.h"

#include <deque>

namespace ns3::mcc
{

/** A connection's send buffer, with one symbol in each segment. Segments count from 1. */
class TcpFeed
{
  public:
    /** @p onMore is called when Fill() may give more than it last did. */
    TcpFeed(const FlowApplication& owner,
            std::unique_ptr<ContentStream> stream,
            std::function<void()> onMore);

    /** Take what there is, up to a little beyond the last segment that is @p sent. */
    void Fill(int64_t sent);
    /** The receiver has all segments up to @p last. */
    void Acknowledge(int64_t last);

    int64_t GetLast() const
    {
        return m_acknowledged + static_cast<int64_t>(m_names.size());
    }

    /** Of a segment that is not yet acknowledged. */
    SymbolName GetName(int64_t segment) const
    {
        return m_names.at(segment - m_acknowledged - 1);
    }

  private:
    std::unique_ptr<ContentStream> m_stream;
    int64_t m_acknowledged{0};
    std::deque<SymbolName> m_names;
    FlowTimer m_more;
};

} // namespace ns3::mcc

#endif // MCC_TCP_FEED_H
