// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_SEQUENCE_TRACKER_H
#define MCC_SEQUENCE_TRACKER_H

#include <cstdint>
#include <optional>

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

    /** Nothing for a duplicate, or a packet more than 63 places late. */
    std::optional<Arrival> OnPacket(uint32_t sequence);
    bool HasStarted() const;

  private:
    uint32_t m_highest{0};
    /** Bit n stands for the packet n places before the highest. */
    uint64_t m_seen{0};
};

} // namespace ns3::mcc

#endif // MCC_SEQUENCE_TRACKER_H
