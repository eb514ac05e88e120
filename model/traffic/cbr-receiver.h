// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_CBR_RECEIVER_H
#define MCC_CBR_RECEIVER_H

#include "ns3/flow-receiver.h"
#include "ns3/sequence-tracker.h"

namespace ns3::mcc
{

/** Counts what a CbrSender delivers. */
class CbrReceiver : public FlowReceiver
{
  public:
    static TypeId GetTypeId();

  private:
    void OnStart() override;
    void OnPacketFromSender(const Payload& packet, Ipv4Address destination) override;

    SequenceTracker m_sequences;
};

} // namespace ns3::mcc

#endif // MCC_CBR_RECEIVER_H
