// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_RLC_CONTROLLER_H
#define MCC_RLC_CONTROLLER_H

#include "rlc-messages.h"

#include "ns3/level-reason.h"
#include "ns3/nstime.h"

#include <utility>

namespace ns3::mcc
{

/** RLC's choice of a level. It starts at the base layer, and never leaves that. */
class RlcController
{
  public:
    struct Settings
    {
        Time deafPeriod;
    };

    RlcController(uint32_t layers, Settings settings)
        : m_layers(layers),
          m_settings(std::move(settings))
    {
    }

    /** A packet arrived, after a gap of @p lost. */
    void OnPacket(Time now, const RlcHeader& header, uint32_t lost)
    {
        const bool isDeaf = now < m_deafUntil;
        m_hasSeenBurst |= header.followsBurst;
        m_hasSeenLoss |= lost > 0;
        if (lost > 0 && !header.followsBurst && !isDeaf && m_level > 1)
        {
            --m_level;
            m_reason = {"packets lost outside a burst:", lost};
            m_deafUntil = now + m_settings.deafPeriod;
        }
        if (header.syncLevel == 0)
        {
            return;
        }
        if (m_hasSeenBurst && !m_hasSeenLoss && !isDeaf && m_level <= header.syncLevel &&
            m_level < m_layers)
        {
            ++m_level;
            m_reason = {"a burst without loss came before a synchronisation point up to level",
                        header.syncLevel};
        }
        m_hasSeenBurst = m_hasSeenLoss = false;
    }

    uint32_t GetLevel() const
    {
        return m_level;
    }

    const LevelReason& GetReason() const
    {
        return m_reason;
    }

  private:
    uint32_t m_layers;
    Settings m_settings;
    uint32_t m_level{1};
    LevelReason m_reason{"it starts"};
    Time m_deafUntil{Time::Min()};
    // Since the last synchronisation point of any level.
    bool m_hasSeenBurst{false};
    bool m_hasSeenLoss{false};
};

} // namespace ns3::mcc

#endif // MCC_RLC_CONTROLLER_H
