// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LINK_KEEPER_H
#define MCC_LINK_KEEPER_H

#include "ns3/mcc-record.h"

namespace ns3::mcc
{

/** Keeps what one direction of a link sends and drops, in a fifth of a RecordKeeper's memory. */
class LinkKeeper
{
  public:
    struct Counts
    {
        double sentBytes{0};
        double droppedPackets{0};
    };

    /** @p windows must outlive it. */
    explicit LinkKeeper(const std::vector<Window>& windows);

    /** Where to count what happens at @p time. A link's two ends need not be at the same one. */
    Counts& At(Time time)
    {
        if (time < m_from || time >= m_to)
        {
            MoveTo(time);
        }
        return m_pending;
    }

    /** For each window. */
    std::vector<Counts> Get() const;

  private:
    void MoveTo(Time time);

    /** The span that m_pending counts, in which no window begins or ends. */
    Time m_from;
    Time m_to;
    Counts m_pending;
    const std::vector<Window>* m_windows;
    /** Empty until there is something to post. */
    std::vector<Counts> m_posted;
};

} // namespace ns3::mcc

#endif // MCC_LINK_KEEPER_H
