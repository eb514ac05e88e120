// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FAIR_QUEUE_DISC_H
#define MCC_FAIR_QUEUE_DISC_H

#include "ns3/data-rate.h"
#include "ns3/queue-disc.h"

#include <memory>

namespace ns3::mcc
{

class WireTiming;

/**
 * @ingroup mcc
 * Fair queueing as in ns-2. All that one port of a host sends to groups is one flow.
 */
class FairQueueDisc : public QueueDisc
{
  public:
    /** The reason that it gives for a drop. */
    static constexpr const char* FLOW_LIMIT_DROP = "Flow limit exceeded";

    /** @return the TypeId of this class */
    static TypeId GetTypeId();
    FairQueueDisc();
    /** @internal That of its link, whose rate may follow a trace. */
    void SetTiming(std::shared_ptr<const WireTiming> timing);

  private:
    class Store;

    bool DoEnqueue(Ptr<QueueDiscItem> item) override;
    Ptr<QueueDiscItem> DoDequeue() override;
    bool CheckConfig() override;
    void InitializeParams() override;

    QueueSize m_flowLimit;
    std::shared_ptr<const WireTiming> m_timing;
    DataRate m_linkRate;
    uint32_t m_linkOverhead{0};
    Store* m_store{nullptr};
};

} // namespace ns3::mcc

#endif // MCC_FAIR_QUEUE_DISC_H
