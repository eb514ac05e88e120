// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_TIMING_FOLLOWER_H
#define MCC_TIMING_FOLLOWER_H

#include "ns3/net-device.h"
#include "ns3/wire-timing.h"

namespace ns3::mcc
{

/** Aggregated to ns-3's point-to-point device, makes each packet as long and late as it should be.
 */
class TimingFollower : public Object
{
  public:
    static TypeId GetTypeId();
    static void Install(Ptr<NetDevice> device,
                        std::shared_ptr<WireTiming> timing,
                        bool hasOwnDelay);

    /** It counts instead of the channel's, if the device has its own. */
    void SetDelay(Time delay);

  private:
    void Prolong(NetDevice& device, uint32_t bytes);
    void Restore(NetDevice& device);

    std::shared_ptr<WireTiming> m_timing;
    std::optional<Time> m_ownDelay;
    /** What it has added to the attributes for the present packet. */
    Time m_addedGap;
    Time m_addedDelay;
};

} // namespace ns3::mcc

#endif // MCC_TIMING_FOLLOWER_H
