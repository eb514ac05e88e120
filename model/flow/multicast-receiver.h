// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_MULTICAST_RECEIVER_H
#define MCC_MULTICAST_RECEIVER_H

#include "flow-receiver.h"

namespace ns3::mcc
{

/** A receiver of a multicast session, of either kind. */
class MulticastReceiver : public FlowReceiver
{
  public:
    static TypeId GetTypeId();

    std::optional<AttributeFault> FindFault() const override;

  protected:
    /** The first of the session's groups. */
    Ipv4Address GetGroup() const
    {
        return m_group;
    }

  private:
    Ipv4Address m_group;
};

} // namespace ns3::mcc

#endif // MCC_MULTICAST_RECEIVER_H
