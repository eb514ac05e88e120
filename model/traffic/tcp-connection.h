// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_TCP_CONNECTION_H
#define MCC_TCP_CONNECTION_H

#include "tcp-feed.h"
#include "tcp-flow-sender.h"

namespace ns3::mcc
{

/** One connection's sending end. Its TcpFlowSender owns it until it is closed. */
class TcpConnection : public SimpleRefCount<TcpConnection>
{
  public:
    TcpConnection(TcpFlowSender& sender, const TcpOrder& order);
    virtual ~TcpConnection() = default;

  protected:
    /** Begin the handshake. */
    virtual void Open() = 0;
    /** While it is paused it sends no new data. */
    virtual void SetPaused(bool isPaused) = 0;

    /** A datagram for this connection. @p wire stands after @p header. */
    virtual void OnAnswer(const ConnectionHeader& /*header*/, WireReader& /*wire*/)
    {
    }

    virtual void OnClose()
    {
    }

    Time Now() const
    {
        return m_sender.Now();
    }

    /** Do something later, unless it is closed by then. */
    template <typename Action>
    void After(Time delay, Action action)
    {
        m_sender.After(delay, [self = Ptr<TcpConnection>(this), action] {
            if (self->m_isOpen)
            {
                action();
            }
        });
    }

    /** Begin the flow's live stream, if it has one. @p onMore is as for TcpFeed. */
    void OpenFeed(std::function<void()> onMore);

    /** Null if its segments hold no symbols. */
    TcpFeed* GetFeed() const
    {
        return m_feed.get();
    }

    /** What a segment that is not yet acknowledged ends with. */
    SymbolName GetName(int64_t segment) const
    {
        return m_feed && segment > 0 ? m_feed->GetName(segment) : 0;
    }

    /** How long to hold back one packet or burst. */
    Time DrawJitter() const;
    /** Send a packet without data. */
    void SendBare(const WireWriter& header) const;
    /** Send and trace a packet of so many bytes on the wire. */
    void SendData(WireWriter& header, uint32_t wireSize, bool isEcnCapable = false) const;
    void TraceSent(uint32_t wireSize) const;
    void TraceQuit(const std::string& reason) const;
    void TraceRtt(Time rtt) const;
    void TraceLost(uint32_t packets) const;
    /** Let the receiver forget this connection. */
    void SayClosed() const;
    /** All of a transfer is acknowledged. This closes the connection. */
    void Finish();

    Ipv4Address GetPeer() const;
    uint16_t GetPort() const;
    /** Transfers differ in theirs, so that a fair queue tells them apart. */
    uint16_t GetSourcePort() const;
    /** How many segments with so much data in each it has to send. */
    int64_t CountSegments(uint32_t segmentBytes) const;

    const TcpOrder& GetOrder() const
    {
        return m_order;
    }

  private:
    friend TcpFlowSender;

    TcpFlowSender& m_sender;
    TcpOrder m_order;
    Time m_openedAt;
    bool m_isOpen{true};
    std::unique_ptr<TcpFeed> m_feed;
};

} // namespace ns3::mcc

#endif // MCC_TCP_CONNECTION_H
