// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_WEBRC_MESSAGES_H
#define MCC_WEBRC_MESSAGES_H

#include "ns3/mcc-wire.h"

#include <optional>

namespace ns3::mcc
{

/** What WEBRC adds to the layered header, which has CN and PSN already. */
struct WebrcHeader
{
    static constexpr uint32_t SIZE = 2;

    uint16_t slot{0}; //!< CTSI

    void Write(WireWriter& wire) const
    {
        wire.U16(slot);
    }

    static std::optional<WebrcHeader> Read(WireReader& wire)
    {
        const WebrcHeader header{wire.U16()};
        return wire.IsValid() ? std::optional(header) : std::nullopt;
    }
};

} // namespace ns3::mcc

#endif // MCC_WEBRC_MESSAGES_H
