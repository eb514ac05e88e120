// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_STOCK_TCP_RECEIVER_H
#define MCC_STOCK_TCP_RECEIVER_H

#include "tcp-flow-receiver.h"

#include "ns3/tcp-header.h"
#include "ns3/tcp-socket-base.h"

#include <set>

namespace ns3::mcc
{

/** Counts each segment of a StockTcpSender when it first arrives, in order or not. */
class StockTcpReceiver : public TcpFlowReceiver
{
  public:
    static TypeId GetTypeId();

    bool CanReturn() const override
    {
        return false;
    }

  private:
    void OnStart() override;
    void DoDispose() override;
    /** A segment for a socket that is not accepted yet. */
    void OnOpening(Ptr<const Packet> packet, const TcpHeader& header, Ptr<const TcpSocketBase>);
    void OnAccept(Ptr<Socket> socket, const Address& peer);
    /** @p outOfOrder has the segments of that socket which have come early. */
    void Count(const Packet& packet,
               const TcpHeader& header,
               const TcpSocketBase& socket,
               std::set<SequenceNumber32>& outOfOrder);
    /** Hand what the socket has delivered to the flow's content. */
    void Read(const Packet& data);
    void OnAck(Ptr<const Packet> packet, const TcpHeader& header, Ptr<const TcpSocketBase>);

    std::string m_congestion;
    Ptr<Socket> m_listener;
    /** The segment that ends a handshake. It has data if the one before it was lost. */
    Ptr<const Packet> m_opener;
    TcpHeader m_openersHeader;
    uint64_t m_readBytes{0};
    SymbolName m_lastBytes{0};
};

} // namespace ns3::mcc

#endif // MCC_STOCK_TCP_RECEIVER_H
