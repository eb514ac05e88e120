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

    /** Make it cheat, from its first visit on. The struct Selfishness says how. */
    void MakeSelfish()
    {
        m_isSelfish = true;
    }

  protected:
    bool IsSelfish() const
    {
        return m_isSelfish;
    }

    /** Whether a router has marked the packet at hand by ECN. A selfish receiver denies it. */
    bool IsMarked() const
    {
        return FlowReceiver::IsMarked() && !m_isSelfish;
    }

    /** The first of the session's groups. */
    Ipv4Address GetGroup() const
    {
        return m_group;
    }

    /** The later packets that prove a loss: the attribute ReorderThreshold, or the protocol's. */
    uint32_t GetReorderThreshold() const;

    /** Whether the attribute replaces the protocol's own rule. */
    bool IsReorderThresholdSet() const
    {
        return m_reorderThreshold > 0;
    }

    /** What the protocol's source says, which holds unless the attribute is set. */
    virtual uint32_t GetOwnReorderThreshold() const
    {
        return 1;
    }

  private:
    Ipv4Address m_group;
    uint32_t m_reorderThreshold{0};
    bool m_isSelfish{false};
};

} // namespace ns3::mcc

#endif // MCC_MULTICAST_RECEIVER_H
