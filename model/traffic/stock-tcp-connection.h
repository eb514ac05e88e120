// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_STOCK_TCP_CONNECTION_H
#define MCC_STOCK_TCP_CONNECTION_H

#include "tcp-connection.h"

#include "ns3/tcp-socket-base.h"

namespace ns3::mcc
{

/** The sending end of one connection over ns-3's own TCP. */
class StockTcpConnection : public TcpConnection
{
  public:
    /** PPP, IP, and TCP with timestamps. */
    static constexpr uint32_t OVERHEAD = PPP_AND_IP_SIZE + 32;

    StockTcpConnection(TcpFlowSender& sender,
                       const TcpOrder& order,
                       std::string congestion,
                       bool usesEcn);

  private:
    void Open() override;
    void SetPaused(bool isPaused) override;
    void OnClose() override;
    /** Open a new socket, and let it begin its handshake after @p delay. */
    void Connect(Time delay);
    /** The socket outlives its connection, and must call it no more. */
    void Detach();
    void OnTransmit(Ptr<const Packet> packet, const TcpHeader& header, Ptr<const TcpSocketBase>);
    void OnSegment(Ptr<const Packet> packet, const TcpHeader& header, Ptr<const TcpSocketBase>);
    void OnRtt(Time before, Time rtt);
    void OnSocketClosed(Ptr<Socket> socket);
    void Write(uint32_t bytes);
    /** Give the socket what the feed has ready. */
    void WriteSymbols();

    Ptr<Node> m_node;
    std::string m_congestion;
    bool m_usesEcn;
    uint32_t m_segmentBytes;
    Ptr<Socket> m_socket;
    bool m_hasConnected{false};
    bool m_isPaused{false};
    /** What would have been written while the flow was off. */
    uint32_t m_withheldBytes{0};
    uint64_t m_writtenBytes{0};
    int64_t m_sentBytes{0};
    int64_t m_acknowledgedBytes{0}; //!< counted only with a feed
};

} // namespace ns3::mcc

#endif // MCC_STOCK_TCP_CONNECTION_H
