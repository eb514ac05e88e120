// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_RLM_SENDER_H
#define MCC_RLM_SENDER_H

#include "ns3/layered-sender.h"

namespace ns3::mcc
{

/**
 * The sender of Receiver-driven Layered Multicast. Only it can send to a source-specific group, so
 * it reflects the receivers' announcements.
 */
class RlmSender : public LayeredSender
{
  public:
    static TypeId GetTypeId();

  private:
    void OnPacket(const Payload& packet, Ipv4Address source) override;
};

} // namespace ns3::mcc

#endif // MCC_RLM_SENDER_H
