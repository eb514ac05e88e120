// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_RLM_MESSAGES_H
#define MCC_RLM_MESSAGES_H

#include "ns3/mcc-wire.h"

#include <optional>

namespace ns3::mcc
{

/** A receiver's word that it has begun an experiment. */
struct RlmAnnouncement
{
    static constexpr uint32_t SIZE = 8;

    uint16_t level{0};
    /** Tells a receiver's own announcements from those of others when they come back. */
    uint32_t receiver{0};

    void Write(WireWriter& wire) const;
    static std::optional<RlmAnnouncement> Read(const Payload& packet);
};

} // namespace ns3::mcc

#endif // MCC_RLM_MESSAGES_H
