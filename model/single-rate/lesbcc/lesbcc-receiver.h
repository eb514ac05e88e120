// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LESBCC_RECEIVER_H
#define MCC_LESBCC_RECEIVER_H

#include "ns3/single-rate-receiver.h"

namespace ns3::mcc
{

/** Sends one NAK for each missing packet, at once, and does nothing else. */
class LesbccReceiver : public SingleRateReceiver
{
  public:
    static TypeId GetTypeId();

  private:
    void OnData(const SingleRateArrival& arrival, WireReader& fields) override;
};

} // namespace ns3::mcc

#endif // MCC_LESBCC_RECEIVER_H
