// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_ERA_PLUS_SENDER_H
#define MCC_ERA_PLUS_SENDER_H

#include "ns3/layered-sender.h"

namespace ns3::mcc
{

/** The sender of era-plus: the base layer in pairs at uneven times, and the others evenly. */
class EraPlusSender : public LayeredSender
{
  public:
    static TypeId GetTypeId();

  private:
    uint32_t GetBunchLength(uint32_t layer) const override;
    double GetDueTime(uint32_t layer, double seconds) const override;
};

} // namespace ns3::mcc

#endif // MCC_ERA_PLUS_SENDER_H
