// SPDX-License-Identifier: GPL-2.0-only

#include "mcc-wire.h"

#include <cstring>

namespace ns3::mcc
{

namespace
{

/** RFC 1071. */
uint16_t
InternetChecksum(const Payload& payload)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < payload.bytes.size(); ++i)
    {
        sum += i % 2 == 0 ? payload.bytes[i] << 8 : payload.bytes[i];
    }
    while (sum > 0xffff)
    {
        sum = (sum & 0xffff) + (sum >> 16);
    }
    return ~sum;
}

} // namespace

WireWriter&
WireWriter::Address(Ipv4Address address)
{
    return U32(address.Get());
}

WireWriter&
WireWriter::Nanoseconds(Time time)
{
    return U64(time.GetNanoSeconds());
}

WireWriter&
WireWriter::Real(double value)
{
    uint64_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    return U64(bits);
}

WireWriter&
WireWriter::Checksum()
{
    const uint16_t checksum = InternetChecksum(m_payload);
    m_payload.bytes.at(2) = checksum >> 8;
    m_payload.bytes.at(3) = checksum & 0xff;
    return *this;
}

WireWriter&
WireWriter::PadTo(uint32_t wireSize)
{
    return PadPayloadTo(std::max(wireSize, DATAGRAM_OVERHEAD) - DATAGRAM_OVERHEAD);
}

WireWriter&
WireWriter::PadPayloadTo(uint32_t size)
{
    const uint32_t written = m_payload.bytes.size();
    m_payload.padding = std::max(size, written) - written;
    return *this;
}

Ipv4Address
WireReader::Address()
{
    return Ipv4Address(U32());
}

double
WireReader::Real()
{
    const uint64_t bits = U64();
    double value = 0;
    std::memcpy(&value, &bits, sizeof value);
    return value;
}

bool
WireReader::HasGoodChecksum() const
{
    return InternetChecksum(m_payload) == 0;
}

uint64_t
WireReader::ReadIntoPadding(size_t start) const
{
    uint64_t value = 0;
    for (size_t i = start; IsValid() && i < m_position; ++i)
    {
        value = value << 8 | (i < m_payload.bytes.size() ? m_payload.bytes[i] : 0);
    }
    return value;
}

} // namespace ns3::mcc
