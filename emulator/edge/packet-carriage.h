// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_PACKET_CARRIAGE_H
#define MCC_PACKET_CARRIAGE_H

#include "ip-packet.h"

#include <array>
#include <deque>

namespace ns3::mcc::emulator
{

/**
 * How a flow's real packets cross the simulated network. Each becomes a datagram of the same size
 * on the flow's port, so both networks carry it, and the recorder knows whose it is.
 */
class PacketCarriage
{
  public:
    virtual ~PacketCarriage() = default;

    /** Nothing if it cannot be carried. */
    virtual std::optional<Payload> Pack(const IpPacket& packet) = 0;
    virtual std::optional<IpPacket> Unpack(const Datagram& datagram) const = 0;
};

/** Only UDP to the flow's port, whose payload a simulated end understands as it is. */
class UdpCarriage : public PacketCarriage
{
  public:
    explicit UdpCarriage(uint16_t port)
        : m_port(port)
    {
    }

    std::optional<Payload> Pack(const IpPacket& packet) override;
    std::optional<IpPacket> Unpack(const Datagram& datagram) const override;

  private:
    uint16_t m_port;
};

/** Any packet, between real ends. Its first bytes stay here, to make room for IP's and UDP's. */
class TunnelCarriage : public PacketCarriage
{
  public:
    /** A packet that so many later ones have overtaken is lost. */
    explicit TunnelCarriage(uint32_t capacity = 1 << 22)
        : m_capacity(capacity)
    {
    }

    std::optional<Payload> Pack(const IpPacket& packet) override;
    std::optional<IpPacket> Unpack(const Datagram& datagram) const override;

  private:
    /** As long as those headers and the number that finds it again. */
    using Head = std::array<uint8_t, 32>;

    uint32_t m_capacity;
    uint32_t m_next{0};
    std::deque<Head> m_heads;
};

} // namespace ns3::mcc::emulator

#endif // MCC_PACKET_CARRIAGE_H
