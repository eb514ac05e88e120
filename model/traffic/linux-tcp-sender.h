// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LINUX_TCP_SENDER_H
#define MCC_LINUX_TCP_SENDER_H

#include "tcp-flow-sender.h"

namespace ns3::mcc
{

/** The sender of linux-reno, linux-cubic and linux-bbr. */
class LinuxTcpSender : public TcpFlowSender
{
  public:
    enum Control
    {
        RENO,
        CUBIC,
        BBR
    };

    static TypeId GetTypeId();

    uint32_t GetHeaderSize() const override;

  private:
    bool AlwaysWaitsForRequests() const override
    {
        return true;
    }

    uint32_t CountBytesBeforeContent() const override;
    Ptr<TcpConnection> MakeConnection(const TcpOrder& order) override;

    Control m_control{CUBIC};
    uint32_t m_maxWindow{0};
    bool m_usesEcn{false};
};

} // namespace ns3::mcc

#endif // MCC_LINUX_TCP_SENDER_H
