// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_PGMCC_RECEPTION_H
#define MCC_PGMCC_RECEPTION_H

#include "pgmcc-messages.h"

#include "ns3/single-rate-messages.h"

#include <cmath>

namespace ns3::mcc
{

/** What a PGMCC receiver knows: its loss filter, its bitmap, the acker and the timestamp to echo.
 */
class PgmccReception
{
  public:
    struct Settings
    {
        /** What one packet counts for in the loss rate. */
        double lossWeight{0};
    };

    explicit PgmccReception(const Settings& settings)
        : m_lossWeight(settings.lossWeight)
    {
    }

    /** A packet marked by ECN counts as lost. */
    void OnData(const SingleRateArrival& arrival, const PgmccData& data, bool isMarked)
    {
        m_timestamp = data.timestamp;
        m_arrived = arrival.time;
        if (arrival.gap > 0)
        {
            m_lossRate = 1 - (1 - m_lossRate) * std::pow(1 - m_lossWeight, arrival.gap);
        }
        if (!arrival.isLate)
        {
            const uint32_t ahead = arrival.sequence - m_highest;
            m_acker = data.acker;
            m_highest = arrival.sequence;
            m_bitmap = ahead < 32 ? m_bitmap << ahead : 0;
            m_lossRate += m_lossWeight * ((isMarked ? 1 : 0) - m_lossRate);
        }
        if (const uint32_t age = m_highest - arrival.sequence; age < 32 && !isMarked)
        {
            m_bitmap |= 1U << age;
        }
    }

    PgmccReport MakeReport(Time now, PgmccReport::Type type) const
    {
        const uint32_t echo = m_timestamp + ToPgmccTimestamp(now - m_arrived);
        return {type, echo, m_lossRate, m_highest, m_bitmap};
    }

    double GetLossRate() const
    {
        return m_lossRate;
    }

    /** Whom the highest packet named. */
    ReceiverId GetAcker() const
    {
        return m_acker;
    }

  private:
    double m_lossWeight;
    double m_lossRate{0};
    ReceiverId m_acker{PgmccData::NO_ACKER};
    uint32_t m_highest{0};
    uint32_t m_bitmap{0};
    uint32_t m_timestamp{0};
    Time m_arrived;
};

} // namespace ns3::mcc

#endif // MCC_PGMCC_RECEPTION_H
