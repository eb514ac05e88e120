// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_PLM_SENDER_H
#define MCC_PLM_SENDER_H

#include "ns3/layered-sender.h"

namespace ns3::mcc
{

/** The sender of Packet-pair Layered Multicast: every layer in pairs, at random gaps. */
class PlmSender : public LayeredSender
{
  public:
    static TypeId GetTypeId();
};

} // namespace ns3::mcc

#endif // MCC_PLM_SENDER_H
