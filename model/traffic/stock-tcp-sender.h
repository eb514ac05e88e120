// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_STOCK_TCP_SENDER_H
#define MCC_STOCK_TCP_SENDER_H

#include "tcp-flow-sender.h"

namespace ns3::mcc
{

/** Transfers over ns-3's own TCP, with roomy buffers and endless patience. */
class StockTcpSender : public TcpFlowSender
{
  public:
    static TypeId GetTypeId();

    std::optional<AttributeFault> FindFault() const override;
    uint32_t GetHeaderSize() const override;

  private:
    uint32_t CountBytesBeforeContent() const override;
    Ptr<TcpConnection> MakeConnection(const TcpOrder& order) override;

    std::string m_congestion;
    bool m_usesEcn{false};
};

} // namespace ns3::mcc

#endif // MCC_STOCK_TCP_SENDER_H
