// SPDX-License-Identifier: GPL-2.0-only

#include "mcc-wire.h"

#include <cstring>

namespace ns3::mcc
{

namespace
{

/** RFC 1071. */
uint16_t
InternetChecksum(const WireBytes& bytes)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < bytes.size(); ++i)
    {
        sum += i % 2 == 0 ? bytes[i] << 8 : bytes[i];
    }
    while (sum > 0xffff)
    {
        sum = (sum & 0xffff) + (sum >> 16);
    }
    return ~sum;
}

} // namespace

WireWriter&
WireWriter::U8(uint8_t value)
{
    return Put(value, 1);
}

WireWriter&
WireWriter::U16(uint16_t value)
{
    return Put(value, 2);
}

WireWriter&
WireWriter::U32(uint32_t value)
{
    return Put(value, 4);
}

WireWriter&
WireWriter::U64(uint64_t value)
{
    return Put(value, 8);
}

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
    const uint16_t checksum = InternetChecksum(m_bytes);
    m_bytes.at(2) = checksum >> 8;
    m_bytes.at(3) = checksum & 0xff;
    return *this;
}

WireWriter&
WireWriter::PadTo(uint32_t wireSize)
{
    if (wireSize > m_bytes.size() + DATAGRAM_OVERHEAD)
    {
        m_bytes.resize(wireSize - DATAGRAM_OVERHEAD);
    }
    return *this;
}

Ptr<Packet>
WireWriter::ToPacket() const
{
    return Create<Packet>(m_bytes.data(), m_bytes.size());
}

WireWriter&
WireWriter::Put(uint64_t value, int bytes)
{
    while (bytes-- > 0)
    {
        m_bytes.push_back(static_cast<uint8_t>(value >> (8 * bytes)));
    }
    return *this;
}

WireReader::WireReader(const Packet& packet)
    : m_bytes(packet.GetSize(), boost::container::default_init)
{
    packet.CopyData(m_bytes.data(), m_bytes.size());
}

uint8_t
WireReader::U8()
{
    return Take(1);
}

uint16_t
WireReader::U16()
{
    return Take(2);
}

uint32_t
WireReader::U32()
{
    return Take(4);
}

uint64_t
WireReader::U64()
{
    return Take(8);
}

Ipv4Address
WireReader::Address()
{
    return Ipv4Address(U32());
}

Time
WireReader::Nanoseconds()
{
    // Without the top bits, sums and differences of times from a stray packet cannot overflow.
    return NanoSeconds(U64() & (UINT64_MAX >> 3));
}

double
WireReader::Real()
{
    const uint64_t bits = U64();
    double value = 0;
    std::memcpy(&value, &bits, sizeof value);
    return value;
}

void
WireReader::Skip(size_t bytes)
{
    m_position += bytes;
}

bool
WireReader::IsValid() const
{
    return m_position <= m_bytes.size();
}

bool
WireReader::IsAtEnd() const
{
    return m_position >= m_bytes.size();
}

bool
WireReader::HasGoodChecksum() const
{
    return InternetChecksum(m_bytes) == 0;
}

uint64_t
WireReader::Take(int bytes)
{
    Skip(bytes);
    uint64_t value = 0;
    for (size_t i = m_position - bytes; IsValid() && i < m_position; ++i)
    {
        value = value << 8 | m_bytes[i];
    }
    return value;
}

} // namespace ns3::mcc
