// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_PAYLOAD_H
#define MCC_PAYLOAD_H

#include "ns3/packet.h"

#include <boost/container/small_vector.hpp>

namespace ns3::mcc
{

/**
 * The bytes of a message. Zeros that pad it are only counted, so one of any size is as cheap as its
 * header, where an ns3::Packet costs several allocations.
 */
struct Payload
{
    boost::container::small_vector<uint8_t, 48> bytes{};
    uint32_t padding{0};
    /** What the padding's last 8 bytes hold in place of zeros. */
    uint64_t trailer{0};

    static Payload From(const Packet& packet);
    /** All its bytes, with the padding written out. */
    boost::container::small_vector<uint8_t, 1500> Spell() const;
    Ptr<Packet> ToPacket() const;
    /** The last 8 bytes, or 0 if it is shorter. */
    uint64_t ReadTrailer() const;

    uint32_t GetSize() const
    {
        return bytes.size() + padding;
    }
};

} // namespace ns3::mcc

#endif // MCC_PAYLOAD_H
