// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FLEXICAST_FEED_H
#define MCC_FLEXICAST_FEED_H

#include "ns3/content-seam.h"

#include <boost/dynamic_bitset.hpp>

namespace ns3::mcc
{

/** What one receiver is still to be sent. */
class FlexicastFeed
{
  public:
    /** With no @p content, it is padding without an end. */
    explicit FlexicastFeed(const ContentSource* content)
        : m_content(content)
    {
        if (content != nullptr && !content->HasNames())
        {
            m_unsent.resize((content->outline.fileSize - 1) / content->carrier.room + 1, true);
        }
    }

    /** The first symbol of the file from @p symbol on that it lacks, or SIZE_MAX. */
    size_t FindUnsent(size_t symbol) const
    {
        return symbol == 0 ? m_unsent.find_first() : m_unsent.find_next(symbol - 1);
    }

    bool Lacks(SymbolName symbol) const
    {
        return symbol < m_unsent.size() && m_unsent[symbol];
    }

    /** Returns whether it lacked that symbol of a file. */
    bool MarkSent(SymbolName symbol)
    {
        return Lacks(symbol) && m_unsent.test_set(symbol, false);
    }

    /** Its connection has ended before that symbol was acknowledged. */
    void MarkUnsent(SymbolName symbol)
    {
        if (symbol < m_unsent.size())
        {
            m_unsent.set(symbol);
        }
    }

    /** A connection of its own begins. For a video, it chooses its own quality. */
    void Open()
    {
        m_video = m_content != nullptr ? m_content->OpenStream() : nullptr;
        m_next = 0;
    }

    /** The next for that connection, if there is one before GetWait() has passed. */
    std::optional<SymbolName> Take()
    {
        if (m_unsent.empty())
        {
            return m_video ? m_video->Take() : 0;
        }
        m_next = m_next == SIZE_MAX ? m_next : FindUnsent(m_next);
        return MarkSent(m_next) ? std::optional(m_next) : std::nullopt;
    }

    std::optional<Time> GetWait() const
    {
        return m_video ? std::optional(m_video->GetWait()) : std::nullopt;
    }

    void OnAcknowledged(int64_t symbols)
    {
        if (m_video)
        {
            m_video->OnAcknowledged(symbols);
        }
    }

  private:
    const ContentSource* m_content;
    boost::dynamic_bitset<> m_unsent; //!< empty unless it is a file
    size_t m_next{0};
    std::unique_ptr<ContentStream> m_video;
};

} // namespace ns3::mcc

#endif // MCC_FLEXICAST_FEED_H
