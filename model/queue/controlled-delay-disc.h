// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_CONTROLLED_DELAY_DISC_H
#define MCC_CONTROLLED_DELAY_DISC_H

#include "codel-law.h"

#include "ns3/queue-disc.h"

namespace ns3::mcc
{

/** The queue "codel" on the standard network. Unlike ns-3's, it drops just as the fast one does. */
class ControlledDelayDisc : public QueueDisc
{
  public:
    static TypeId GetTypeId();
    explicit ControlledDelayDisc(uint16_t mtu);

  private:
    bool DoEnqueue(Ptr<QueueDiscItem> item) override;
    Ptr<QueueDiscItem> DoDequeue() override;
    bool CheckConfig() override;
    void InitializeParams() override;

    CodelLaw m_law;
};

} // namespace ns3::mcc

#endif // MCC_CONTROLLED_DELAY_DISC_H
