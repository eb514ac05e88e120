// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_ERA_SENDER_H
#define MCC_ERA_SENDER_H

#include "ns3/layered-sender.h"

namespace ns3::mcc
{

/** The sender of Explicit Rate Adjustment: layers in bunches, and session announcements. */
class EraSender : public LayeredSender
{
  public:
    static TypeId GetTypeId();

  private:
    void OnStart() override;
    void Announce();

    Time m_adaptationInterval;
    uint32_t m_intervalsPerAnnouncement{0};
};

} // namespace ns3::mcc

#endif // MCC_ERA_SENDER_H
