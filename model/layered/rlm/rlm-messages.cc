// SPDX-License-Identifier: GPL-2.0-only

#include "rlm-messages.h"

namespace ns3::mcc
{

namespace
{
constexpr uint16_t TYPE = 0x4a01;
} // namespace

void
RlmAnnouncement::Write(WireWriter& wire) const
{
    wire.U16(TYPE).U16(level).U32(receiver);
}

std::optional<RlmAnnouncement>
RlmAnnouncement::Read(const Payload& packet)
{
    WireReader wire(packet);
    if (packet.GetSize() != SIZE || wire.U16() != TYPE)
    {
        return {};
    }
    return RlmAnnouncement{wire.U16(), wire.U32()};
}

} // namespace ns3::mcc
