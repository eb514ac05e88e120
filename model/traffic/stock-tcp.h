// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_STOCK_TCP_H
#define MCC_STOCK_TCP_H

#include "on-off-sender.h"

#include "ns3/flow-receiver.h"
#include "ns3/tcp-socket-base.h"

#include <set>

namespace ns3::mcc
{

/** An endless transfer over ns-3's own TCP, with roomy buffers and endless patience. */
class StockTcpSender : public OnOffSender
{
  public:
    static TypeId GetTypeId();

    std::optional<AttributeFault> FindFault() const override;
    uint32_t GetHeaderSize() const override;

  private:
    void OnStart() override;
    void SwitchOn(Time end) override;
    void SwitchOff() override;
    void OnStop() override;
    void DoDispose() override;
    void OnTransmit(Ptr<const Packet> packet, const TcpHeader& header, Ptr<const TcpSocketBase>);
    /** Open a new socket, and let it begin its handshake after @p delay. */
    void Connect(Time delay);
    void OnAnswer(Ptr<const Packet> packet, const TcpHeader& header, Ptr<const TcpSocketBase>);
    void OnClosed(Ptr<Socket> socket);
    void Write(uint32_t bytes);

    std::string m_congestion;
    bool m_usesEcn{false};
    Ptr<Socket> m_socket;
    bool m_hasConnected{false};
    bool m_isOn{false};
    /** What would have been written while the flow was off. */
    uint32_t m_withheldBytes{0};
};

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

#endif // MCC_STOCK_TCP_H
