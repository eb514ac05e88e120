// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FAST_LEAVES_H
#define MCC_FAST_LEAVES_H

#include "fast-leaf.h"

#include <deque>
#include <unordered_map>

namespace ns3::mcc
{

/**
 * The leaves that lag behind the core of the network. Nothing that a leaf does can reach its router
 * sooner than the delay of its link, so it need be visited only that long after its next event.
 */
class FastLeaves
{
  public:
    /** The visits are events of @p core. */
    FastLeaves(Present& now, Agenda& core);

    /** @p uplink is the one device of a host. */
    void Add(FastDevice& uplink);

    /** Null if @p node is in the core. */
    FastLeaf* Find(uint32_t node) const
    {
        return node < m_ofNodes.size() ? m_ofNodes[node] : nullptr;
    }

    void CatchUpAll();

    Present& present;

  private:
    friend FastLeaf;

    struct Booking
    {
        FastLeaf* leaf;
        /** The later visit that it had booked before. */
        int64_t following;
    };

    void Book(FastLeaf& leaf, int64_t time);
    void Visit(int64_t time);

    Agenda& m_core;
    std::deque<FastLeaf> m_leaves;
    std::vector<FastLeaf*> m_ofNodes;
    /** By their times. */
    std::unordered_map<int64_t, std::vector<Booking>> m_rounds;
    /** No leaf has anything to do before it. */
    Turn m_quietUntil{};
};

} // namespace ns3::mcc

#endif // MCC_FAST_LEAVES_H
