// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FAST_LEAF_H
#define MCC_FAST_LEAF_H

#include "fast-agenda.h"
#include "fast-frame.h"

#include "ns3/footprint.h"

#include <vector>

namespace ns3::mcc
{

class FastDevice;
class FastLeaves;

/**
 * A host with one link, and its router's queue on that link. Their events wait here while the rest
 * of the network goes ahead, and then run in a batch, each at its own time and in its usual order.
 */
class alignas(64) FastLeaf
{
  public:
    /** @p uplink is the host's device. The delays of its link must never change. */
    FastLeaf(FastLeaves& leaves, FastDevice& uplink);

    /** The router forwards @p frame now. */
    void Post(const FastFrame::Ref& frame);
    /** The router's device is free for its next frame after @p delay. */
    void PlanDeparture(Time delay);
    /** @p frame reaches the host after @p delay. */
    void PlanArrival(Time delay, const FastFrame::Ref& frame);
    /** An event of the host, such as a timer. */
    void Plan(const AgendaItem& item);

    /** Run what has had its turn by now. */
    void CatchUp();
    /** The same, for a visit that was booked. */
    void Visit();
    Turn GetNextTurn() const;

  private:
    friend FastLeaves;

    struct Passage
    {
        Turn turn;
        FastFrame::Ref frame;
    };

    using Passages = std::vector<Passage>;

    /** What is catching up. */
    enum class Stage : uint8_t
    {
        NONE,
        QUEUE,
        HOST
    };

    static constexpr uint32_t VISITS_A_FOOTPRINT = 32;

    static Turn GetFirstTurn(const Passages& passages);
    void RunQueue(const Turn& until);
    void RunHost(const Turn& until);
    /** Make sure of a visit by @p deadline, after which what it does could matter to the core. */
    void Book(int64_t deadline);
    void BookNext();

    FastLeaves& m_leaves;
    /** When it is visited next. */
    int64_t m_booked{INT64_MAX};
    /** The least time from the router's device to the host and back. */
    int64_t m_roundTrip;
    Passages m_posted;

    Stage m_stage{Stage::NONE};
    uint32_t m_node;
    int64_t m_wayBack;
    /** Its visits fall on multiples of this power of 2. */
    int64_t m_step;
    FastDevice& m_downlink;
    FastDevice& m_uplink;
    Turn m_departure{Turn::Never()};
    /** That of m_agenda, whose memory a packet then need not touch. */
    Turn m_nextEvent{Turn::Never()};
    /** In order of arrival. */
    Passages m_onWire;
    Agenda m_agenda;
    uint32_t m_footprintAge{VISITS_A_FOOTPRINT};
    Footprint m_footprint;
};

} // namespace ns3::mcc

#endif // MCC_FAST_LEAF_H
