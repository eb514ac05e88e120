// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_DELIVERY_RATE_H
#define MCC_DELIVERY_RATE_H

#include "ns3/mcc-seconds.h"

#include <optional>

namespace ns3::mcc
{

/** How fast segments were delivered while one of them was on its way. */
struct DeliverySample
{
    double rate;             //!< segments a second
    int64_t deliveredBefore; //!< the connection's total when that segment was sent
    bool isHeldBack;         //!< the sender did not try to fill the path, so it may carry more
};

/** Takes such samples, as Cheng and others do in "Delivery Rate Estimation". */
class DeliveryRate
{
  public:
    /** What each segment remembers of the time when it was sent. */
    struct Stamp
    {
        int64_t delivered{0};
        Time deliveredAt{};
        Time deliveredOneSentAt{};
        bool isHeldBack{false};
    };

    Stamp OnSent(Time now, bool isAlone)
    {
        if (isAlone)
        {
            m_deliveredAt = m_deliveredOneSentAt = now;
        }
        return {m_delivered, m_deliveredAt, m_deliveredOneSentAt, m_delivered <= m_heldBackUntil};
    }

    /**
     * An ACK reports @p count new segments, of which the last to be sent left at @p sentAt with
     * @p stamp. A span below @p minRtt shows a needless retransmission, and gives no sample.
     */
    std::optional<DeliverySample> OnDelivered(int64_t count,
                                              const Stamp& stamp,
                                              Time sentAt,
                                              Time now,
                                              Time minRtt)
    {
        m_delivered += count;
        m_deliveredAt = now;
        m_deliveredOneSentAt = sentAt;
        // ACKs may come in bunches, but nothing arrives faster than it was sent.
        const Time span = Max(now - stamp.deliveredAt, sentAt - stamp.deliveredOneSentAt);
        if (span < minRtt || span.IsZero())
        {
            return {};
        }
        return DeliverySample{static_cast<double>(m_delivered - stamp.delivered) / ToSeconds(span),
                              stamp.delivered,
                              stamp.isHeldBack};
    }

    /** Samples understate the path until the segments now in flight are delivered. */
    void HoldBack(int64_t inFlight)
    {
        m_heldBackUntil = m_delivered + inFlight;
    }

    int64_t GetDelivered() const
    {
        return m_delivered;
    }

  private:
    int64_t m_delivered{0};
    int64_t m_heldBackUntil{-1};
    Time m_deliveredAt;
    Time m_deliveredOneSentAt;
};

} // namespace ns3::mcc

#endif // MCC_DELIVERY_RATE_H
