// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_RENO_RECEIVER_H
#define MCC_RENO_RECEIVER_H

#include "ns3/flow-receiver.h"

#include <set>

namespace ns3::mcc
{

/** Acknowledges every segment at once, as ns-2's TCPSink does. */
class RenoReceiver : public FlowReceiver
{
  public:
    static TypeId GetTypeId();

    bool CanReturn() const override
    {
        return false;
    }

  private:
    void OnPacketFromSender(const Payload& packet, Ipv4Address destination) override;

    int64_t m_lastInOrder{-1};
    std::set<int64_t> m_outOfOrder;
};

} // namespace ns3::mcc

#endif // MCC_RENO_RECEIVER_H
