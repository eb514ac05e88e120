// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_STOCK_TCP_RECEIVER_H
#define MCC_STOCK_TCP_RECEIVER_H

#include "ns3/flow-receiver.h"
#include "ns3/tcp-socket-base.h"

#include <set>

namespace ns3::mcc
{

/** Counts each segment of a StockTcpSender when it first arrives, in order or not. */
class StockTcpReceiver : public FlowReceiver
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

    void OnPacketFromSender(const Payload& /*packet*/, Ipv4Address /*destination*/) override
    {
    }

    void OnAccept(Ptr<Socket> socket, const Address& peer);
    void OnSegment(Ptr<const Packet> packet,
                   const TcpHeader& header,
                   Ptr<const TcpSocketBase> socket);
    void OnAck(Ptr<const Packet> packet, const TcpHeader& header, Ptr<const TcpSocketBase>);

    std::string m_congestion;
    Ptr<Socket> m_listener;
    std::set<SequenceNumber32> m_outOfOrder;
};

} // namespace ns3::mcc

#endif // MCC_STOCK_TCP_RECEIVER_H
