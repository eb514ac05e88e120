// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_WIRE_H
#define MCC_WIRE_H

#include "ns3/ipv4-address.h"
#include "ns3/nstime.h"
#include "ns3/packet.h"

#include <boost/container/small_vector.hpp>

namespace ns3::mcc
{

constexpr uint32_t PPP_AND_IP_SIZE = 22;
/** What PPP, IP and UDP add to a payload. */
constexpr uint32_t DATAGRAM_OVERHEAD = PPP_AND_IP_SIZE + 8;
constexpr uint32_t MAX_WIRE_SIZE = 65535;

using WireBytes = boost::container::small_vector<uint8_t, 1500>;

/** Builds a message, field by field, in network byte order. */
class WireWriter
{
  public:
    WireWriter& U8(uint8_t value);
    WireWriter& U16(uint16_t value);
    WireWriter& U32(uint32_t value);
    WireWriter& U64(uint64_t value);
    WireWriter& Address(Ipv4Address address);
    /** Eight bytes of nanoseconds. */
    WireWriter& Nanoseconds(Time time);
    /** Eight bytes of IEEE 754. */
    WireWriter& Real(double value);

    /** Fill in the Internet checksum at bytes 2 and 3, where IGMP and PIM keep it. */
    WireWriter& Checksum();
    /** Add zeros until a datagram with this payload has @p wireSize bytes on the wire. */
    WireWriter& PadTo(uint32_t wireSize);

    Ptr<Packet> ToPacket() const;

  private:
    WireWriter& Put(uint64_t value, int bytes);

    WireBytes m_bytes;
};

/** Reads a message. A read past its end gives 0 and makes IsValid() false, in every build. */
class WireReader
{
  public:
    explicit WireReader(const Packet& packet);

    uint8_t U8();
    uint16_t U16();
    uint32_t U32();
    uint64_t U64();
    Ipv4Address Address();
    Time Nanoseconds();
    double Real();
    void Skip(size_t bytes);

    bool IsValid() const;
    bool IsAtEnd() const;
    bool HasGoodChecksum() const;

  private:
    uint64_t Take(int bytes);

    WireBytes m_bytes;
    size_t m_position{0};
};

} // namespace ns3::mcc

#endif // MCC_WIRE_H
