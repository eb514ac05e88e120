// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LOSS_HISTORY_H
#define MCC_LOSS_HISTORY_H

#include <boost/circular_buffer.hpp>
#include <cstdint>

namespace ns3::mcc
{

/** The loss event rate, from the last eight intervals between events (RFC 4654, 5.3 to 5.6). */
class LossHistory
{
  public:
    explicit LossHistory(bool discounts);

    /** The first event, at packet @p sequence. @p interval stands in for the time before it. */
    void Seed(uint32_t sequence, double interval);
    /** A later event. */
    void Add(uint32_t sequence);
    /** Correct the stand-in, if it is still in the history. */
    void ScaleSeed(double factor);

    bool IsEmpty() const;
    /** Once packets up to @p highestSequence are accounted for. 0 before the first event. */
    double GetRate(uint32_t highestSequence) const;

  private:
    struct Interval
    {
        double packets;
        double discount{1};
        bool isSeed{false};
    };

    double GetClosedMean() const;
    double GetGeneralDiscount(double openInterval) const;

    bool m_discounts;
    /** The newest first. */
    boost::circular_buffer<Interval> m_intervals;
    uint32_t m_lastEvent{0};
};

} // namespace ns3::mcc

#endif // MCC_LOSS_HISTORY_H
