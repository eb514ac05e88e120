// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_STOCK_TCP_SENDER_H
#define MCC_STOCK_TCP_SENDER_H

#include "on-off-sender.h"

#include "ns3/tcp-socket-base.h"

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

} // namespace ns3::mcc

#endif // MCC_STOCK_TCP_SENDER_H
