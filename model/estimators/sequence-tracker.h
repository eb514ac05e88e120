// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_SEQUENCE_TRACKER_H
#define MCC_SEQUENCE_TRACKER_H

#include <cstdint>
#include <optional>
#include <vector>

namespace ns3::mcc
{

/** Finds the gaps and duplicates in a stream of sequence numbers. The first only starts it. */
class SequenceTracker
{
  public:
    struct Arrival
    {
        /** Packets missing just before this one. */
        uint32_t gap{0};
        /** Whether a later packet came first. */
        bool isLate{false};
    };

    /** Nothing for a duplicate, or a packet so late that its gap is forgotten. */
    std::optional<Arrival> OnPacket(uint32_t sequence);
    bool HasStarted() const;
    /** Whether a packet is more than 63 places late, so that its fields are out of date. */
    bool IsStale(uint32_t sequence) const;

  private:
    /** From one number up to, but without, another. */
    struct Hole
    {
        int64_t from;
        int64_t to;
    };

    bool Fill(int64_t number);

    // These numbers do not wrap.
    int64_t m_highest{0};
    bool m_hasStarted{false};
    bool m_hasSeenLate{false};
    int64_t m_lowest{0};
    /** The latest, in order. */
    std::vector<Hole> m_holes;
};

} // namespace ns3::mcc

#endif // MCC_SEQUENCE_TRACKER_H
