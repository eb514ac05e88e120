// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_IP_PACKET_H
#define MCC_IP_PACKET_H

#include "ns3/mcc-endpoint.h"

#include <optional>
#include <vector>

namespace ns3::mcc::emulator
{

/** The bytes of an IPv4 packet (RFC 791), whose lengths are sound. */
class IpPacket
{
  public:
    using Bytes = std::vector<uint8_t>;

    /** What follows the packet's own length is cut off. */
    static std::optional<IpPacket> Read(Bytes bytes);
    /** From and to the envelope's port. It has no UDP checksum. */
    static IpPacket MakeUdp(const Envelope& envelope, const Payload& payload);

    const Bytes& GetBytes() const
    {
        return m_bytes;
    }

    uint8_t GetProtocol() const;
    Ipv4Address GetSource() const;
    Ipv4Address GetDestination() const;
    bool IsEcnCapable() const;
    bool IsFragment() const;
    /** Of UDP or TCP. They are 0 for any other packet, and for a fragment. */
    uint16_t GetSourcePort() const;
    uint16_t GetDestinationPort() const;
    /** What follows the IP header and @p further bytes. */
    Payload CopyPayload(size_t further = 0) const;

    /** As a congested router does (RFC 3168). */
    void Mark();

  private:
    explicit IpPacket(Bytes bytes);

    size_t GetHeaderSize() const;
    uint16_t ReadPort(size_t offset) const;
    void UpdateChecksum();

    Bytes m_bytes;
};

} // namespace ns3::mcc::emulator

#endif // MCC_IP_PACKET_H
