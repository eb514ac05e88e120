// SPDX-License-Identifier: GPL-2.0-only

#include "mcc-payload.h"

#include <boost/endian/conversion.hpp>

namespace ns3::mcc
{

Payload
Payload::From(const Packet& packet)
{
    Payload payload;
    payload.bytes.resize(packet.GetSize(), boost::container::default_init);
    packet.CopyData(payload.bytes.data(), payload.bytes.size());
    return payload;
}

boost::container::small_vector<uint8_t, 1500>
Payload::Spell() const
{
    boost::container::small_vector<uint8_t, 1500> all(bytes.begin(), bytes.end());
    all.resize(GetSize());
    if (padding >= sizeof trailer)
    {
        boost::endian::store_big_u64(&all[all.size() - sizeof trailer], trailer);
    }
    return all;
}

Ptr<Packet>
Payload::ToPacket() const
{
    // Real zeros, because ns-3's virtual ones are written out again on each hop.
    const auto all = Spell();
    return Create<Packet>(all.data(), all.size());
}

uint64_t
Payload::ReadTrailer() const
{
    return padding > 0 || bytes.size() < sizeof trailer
               ? trailer
               : boost::endian::load_big_u64(&bytes[bytes.size() - sizeof trailer]);
}

} // namespace ns3::mcc
