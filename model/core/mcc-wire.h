// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_WIRE_H
#define MCC_WIRE_H

#include "mcc-payload.h"

#include "ns3/ipv4-address.h"
#include "ns3/nstime.h"

#include <boost/endian/conversion.hpp>

namespace ns3::mcc
{

constexpr uint32_t PPP_SIZE = 2;
constexpr uint32_t PPP_AND_IP_SIZE = PPP_SIZE + 20;
/** What PPP, IP and UDP add to a payload. */
constexpr uint32_t DATAGRAM_OVERHEAD = PPP_AND_IP_SIZE + 8;
constexpr uint32_t MAX_WIRE_SIZE = 65535;

/**
 * @ingroup mcc
 * Builds a message, field by field, in network byte order. Each call returns the writer.
 */
class WireWriter
{
  public:
    /** An unsigned number of 8 bits. U16(), U32() and U64() write wider ones. */
    WireWriter& U8(uint8_t value)
    {
        return Put(value);
    }

    WireWriter& U16(uint16_t value)
    {
        return Put(value);
    }

    WireWriter& U32(uint32_t value)
    {
        return Put(value);
    }

    WireWriter& U64(uint64_t value)
    {
        return Put(value);
    }

    /** Four bytes. */
    WireWriter& Address(Ipv4Address address);
    /** Eight bytes of nanoseconds. */
    WireWriter& Nanoseconds(Time time);
    /** Eight bytes of IEEE 754. */
    WireWriter& Real(double value);
    /** Fill in the Internet checksum at bytes 2 and 3, where IGMP and PIM keep it. */
    WireWriter& Checksum();
    /** End with zeros, until a datagram with this payload has @p wireSize bytes on the wire. */
    WireWriter& PadTo(uint32_t wireSize);
    /** End with zeros, until the payload has @p size bytes. */
    WireWriter& PadPayloadTo(uint32_t size);

    /** Put @p value into the last 8 bytes of those zeros. */
    WireWriter& Trailer(uint64_t value)
    {
        m_payload.trailer = value;
        return *this;
    }

    const Payload& GetPayload() const
    {
        return m_payload;
    }

  private:
    template <typename Number>
    WireWriter& Put(Number value)
    {
        auto& bytes = m_payload.bytes;
        const size_t position = bytes.size();
        bytes.resize(position + sizeof value, boost::container::default_init);
        boost::endian::endian_store<Number, sizeof value, boost::endian::order::big>(
            &bytes[position],
            value);
        return *this;
    }

    Payload m_payload;
};

/**
 * @ingroup mcc
 * Reads a message. A read past its end gives 0 and makes IsValid() false, in every build.
 */
class WireReader
{
  public:
    explicit WireReader(const Payload& payload)
        : m_payload(payload)
    {
    }

    explicit WireReader(Payload&&) = delete;

    /** The next field. Each of these reads what WireWriter writes under the same name. */
    uint8_t U8()
    {
        return Take<uint8_t>();
    }

    uint16_t U16()
    {
        return Take<uint16_t>();
    }

    uint32_t U32()
    {
        return Take<uint32_t>();
    }

    uint64_t U64()
    {
        return Take<uint64_t>();
    }

    Ipv4Address Address();

    Time Nanoseconds()
    {
        // Without the top bits, sums and differences of times from a stray packet cannot overflow.
        return NanoSeconds(U64() & (UINT64_MAX >> 3));
    }

    double Real();

    /** @param bytes how many to pass over */
    void Skip(size_t bytes)
    {
        m_position += bytes;
    }

    /** @return whether every field so far lay inside the message */
    bool IsValid() const
    {
        return m_position <= m_payload.GetSize();
    }

    /** @return whether no byte is left */
    bool IsAtEnd() const
    {
        return m_position >= m_payload.GetSize();
    }

    bool HasGoodChecksum() const;

  private:
    template <typename Number>
    Number Take()
    {
        const size_t start = m_position;
        Skip(sizeof(Number));
        if (m_position > m_payload.bytes.size())
        {
            return ReadIntoPadding(start);
        }
        return boost::endian::endian_load<Number, sizeof(Number), boost::endian::order::big>(
            &m_payload.bytes[start]);
    }

    /** The field from @p start to the present position, which lies beyond the written bytes. */
    uint64_t ReadIntoPadding(size_t start) const;

    const Payload& m_payload;
    size_t m_position{0};
};

} // namespace ns3::mcc

#endif // MCC_WIRE_H
