// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_MDP_CC_RESPONDER_H
#define MCC_MDP_CC_RESPONDER_H

#include "mdp-cc-messages.h"

#include "ns3/mcc-seconds.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>

namespace ns3::mcc
{

/** A receiver's part in probing: its role, the timestamp to echo, and when to answer a wildcard. */
class MdpCcResponder
{
  public:
    /** @p draw is uniform in [0, 1). */
    MdpCcResponder(ReceiverId id, std::function<double()> draw)
        : m_id(id),
          m_draw(std::move(draw))
    {
    }

    /** A packet in order. */
    void OnData(Time now, const MdpCcData& data)
    {
        m_timestamp = data.timestamp;
        m_timestampArrival = now;
        if (const auto& probed = data.probed)
        {
            const auto self = std::find_if(probed->begin(), probed->end(), [this](const auto& one) {
                return one.id == m_id;
            });
            m_ownRtt = self != probed->end() ? std::optional(self->rtt) : std::nullopt;
        }
    }

    /** The wait before the reply, if the question is new. A representative owes none. */
    std::optional<Time> OnWildcard(const MdpCcWildcard& wildcard)
    {
        if (std::exchange(m_wildcard, wildcard.number) == wildcard.number || IsRepresentative())
        {
            return {};
        }
        return FromSeconds(m_draw() * ToSeconds(wildcard.window));
    }

    /** Whether the last probe named it. */
    bool IsRepresentative() const
    {
        return m_ownRtt.has_value();
    }

    /** Known only to a representative. */
    const std::optional<Time>& GetOwnRtt() const
    {
        return m_ownRtt;
    }

    MdpCcTimestamp GetEcho(Time now) const
    {
        return m_timestamp + (now - m_timestampArrival).GetMicroSeconds();
    }

  private:
    ReceiverId m_id;
    std::function<double()> m_draw;
    std::optional<Time> m_ownRtt;
    MdpCcTimestamp m_timestamp{0};
    Time m_timestampArrival;
    std::optional<uint8_t> m_wildcard;
};

} // namespace ns3::mcc

#endif // MCC_MDP_CC_RESPONDER_H
