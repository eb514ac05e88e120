// SPDX-License-Identifier: GPL-2.0-only

#include "socket-host.h"

#include "system/real-host.h"

#include "ns3/mcc-seconds.h"
#include "ns3/mcc-wire.h"
#include "ns3/simulator.h"

#include <map>
#include <net/if.h>
#include <netinet/ip.h>
#include <sys/ioctl.h>

namespace ns3::mcc::emulator
{

namespace
{

constexpr int MOST_READS_AT_ONCE = 256; // so that a flood cannot keep the timers from their turn
constexpr int64_t LONGEST_BURST_MS = 250;

Descriptor
OpenUdpSocket()
{
    return {socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0), "open a UDP socket"};
}

sockaddr_in
ToSocketAddress(Ipv4Address address, uint16_t port = 0)
{
    return {AF_INET, htons(port), {htonl(address.Get())}, {}};
}

Ipv4Address
FromSocketAddress(const void* address)
{
    sockaddr_in internet{};
    std::memcpy(&internet, address, sizeof internet);
    return Ipv4Address(ntohl(internet.sin_addr.s_addr));
}

Ipv4Address
FindAddress(const std::string& interface)
{
    ifreq request{};
    interface.copy(request.ifr_name, IFNAMSIZ - 1);
    Checked(ioctl(OpenUdpSocket().Get(), SIOCGIFADDR, &request),
            "find an IPv4 address on " + interface);
    return FromSocketAddress(&request.ifr_addr);
}

/** Linux lets a socket join only 20 groups, so each channel gets one, which holds it while open. */
Descriptor
Join(const SsmChannel& channel, int interface)
{
    group_source_req request{};
    request.gsr_interface = interface;
    const sockaddr_in group = ToSocketAddress(channel.group);
    const sockaddr_in source = ToSocketAddress(channel.source);
    std::memcpy(&request.gsr_group, &group, sizeof group);
    std::memcpy(&request.gsr_source, &source, sizeof source);
    Descriptor holder = OpenUdpSocket();
    holder.SetOption(IPPROTO_IP, MCAST_JOIN_SOURCE_GROUP, request, "join " + ToText(channel.group));
    return holder;
}

} // namespace

class SocketHost::SocketEndpoint final : public Endpoint
{
  public:
    SocketEndpoint(SocketHost& host, uint16_t port, Receiver receiver)
        : m_host(host),
          m_port(port),
          m_receiver(std::move(receiver))
    {
        const Settings& settings = host.m_settings;
        const std::string what = "set up a socket on " + settings.interface;
        Arrival::Prepare(m_socket);
        m_socket.SetOption(SOL_SOCKET, SO_BINDTOIFINDEX, host.m_index, what);
        m_socket.SetOption(SOL_SOCKET, SO_REUSEADDR, 1, what);
        m_socket.SetOption(IPPROTO_IP, IP_PKTINFO, 1, what);
        m_socket.SetOption(IPPROTO_IP, IP_RECVTOS, 1, what);
        m_socket.SetOption(IPPROTO_IP, IP_TTL, settings.ttl, what);
        m_socket.SetOption(IPPROTO_IP, IP_MULTICAST_TTL, settings.ttl, what);
        const sockaddr_in place =
            ToSocketAddress(settings.isSender ? host.m_address : Ipv4Address::GetAny(), port);
        Checked(bind(m_socket.Get(), reinterpret_cast<const sockaddr*>(&place), sizeof place),
                "use UDP port " + std::to_string(port));
    }

    void Send(const Payload& payload, Ipv4Address destination) override
    {
        const auto bytes = payload.Spell();
        const sockaddr_in place = ToSocketAddress(destination, m_port);
        const bool isSent = m_host.MaySend(bytes.size() + GetOverhead()) &&
                            sendto(m_socket.Get(),
                                   bytes.data(),
                                   bytes.size(),
                                   MSG_DONTWAIT,
                                   reinterpret_cast<const sockaddr*>(&place),
                                   sizeof place) >= 0;
        m_host.m_unsent += isSent ? 0 : 1;
    }

    void SendWith(const Payload& payload, Ipv4Address destination, Options options) override
    {
        SetEcn(options.isEcnCapable);
        Send(payload, destination);
    }

    void EnableEcn() override
    {
        SetEcn(true);
    }

    // A host is not told whether anyone has joined.
    bool Reaches(Ipv4Address /*destination*/) const override
    {
        return true;
    }

    void WatchReach(std::function<void()> /*listener*/) override
    {
    }

    void Subscribe(const MembershipChange& change) override
    {
        for (const SsmChannel& channel : change.joins)
        {
            if (m_channels.count(channel) == 0)
            {
                m_channels.emplace(channel, Join(channel, m_host.m_index));
            }
        }
        for (const SsmChannel& channel : change.leaves)
        {
            m_channels.erase(channel);
        }
    }

    void Close() override
    {
        m_channels.clear();
        m_socket = {};
    }

    Ipv4Address GetAddress() const override
    {
        return m_host.m_address;
    }

    // As in simulations, so that a packet size and a rate mean the same in both.
    uint32_t GetOverhead() const override
    {
        return DATAGRAM_OVERHEAD;
    }

    int GetSocket() const
    {
        return m_socket.Get();
    }

    /** The socket also gets the channels that other programs on its host have joined. */
    void Offer(Datagram datagram) const
    {
        auto& [source, destination, port] = datagram.envelope;
        port = m_port;
        if (GetSocket() >= 0 &&
            (!destination.IsMulticast() || m_channels.count({source, destination}) > 0))
        {
            m_receiver(datagram);
        }
    }

  private:
    void SetEcn(bool isCapable)
    {
        if (std::exchange(m_isEcnCapable, isCapable) != isCapable)
        {
            m_socket.SetOption(IPPROTO_IP, IP_TOS, isCapable ? IPTOS_ECN_ECT0 : 0, "use ECN");
        }
    }

    SocketHost& m_host;
    uint16_t m_port;
    Receiver m_receiver;
    Descriptor m_socket{OpenUdpSocket()};
    std::map<SsmChannel, Descriptor> m_channels;
    bool m_isEcnCapable{false};
};

SocketHost::SocketHost(Settings settings)
    : m_settings(std::move(settings)),
      m_index(static_cast<int>(if_nametoindex(m_settings.interface.c_str()))),
      m_address(FindAddress(m_settings.interface))
{
}

SocketHost::~SocketHost() = default;

Ptr<Endpoint>
SocketHost::Open(uint16_t port, Endpoint::Receiver receiver)
{
    m_endpoint = Create<SocketEndpoint>(*this, port, std::move(receiver));
    return m_endpoint;
}

Ptr<Endpoint>
SocketHost::OpenForMembership()
{
    return Create<SocketEndpoint>(*this, 0, nullptr);
}

Ipv4Address
SocketHost::GetAddress() const
{
    return m_address;
}

uint32_t
SocketHost::GetFirstIdentity() const
{
    return m_firstIdentity;
}

int
SocketHost::GetSocket() const
{
    return m_endpoint ? m_endpoint->GetSocket() : -1;
}

void
SocketHost::ScheduleArrivals(Time epoch)
{
    for (int i = 0; i < MOST_READS_AT_ONCE && m_arrival.Read(GetSocket()); ++i)
    {
        const auto about = m_arrival.GetControl<in_pktinfo>(IPPROTO_IP, IP_PKTINFO);
        const auto service = m_arrival.GetControl<uint8_t>(IPPROTO_IP, IP_TOS);
        const Time at = Max(m_arrival.GetStamp() - epoch, Simulator::Now());
        Datagram datagram{
            {FromSocketAddress(&m_arrival.GetSender()), Ipv4Address(ntohl(about.ipi_addr.s_addr))},
            at,
            {},
            IPTOS_ECN(service) == IPTOS_ECN_CE,
            at};
        datagram.payload.bytes.assign(m_arrival.GetBytes(),
                                      m_arrival.GetBytes() + m_arrival.GetSize());
        Simulator::Schedule(at - Simulator::Now(),
                            [endpoint = m_endpoint, datagram] { endpoint->Offer(datagram); });
    }
}

uint64_t
SocketHost::CountUnsent() const
{
    return m_unsent;
}

bool
SocketHost::HasMulticast() const
{
    return true;
}

// By the real clock, since a process that was held up sends all that it has missed at once.
bool
SocketHost::MaySend(uint32_t wireBytes)
{
    if (m_settings.maxRate == 0)
    {
        return true;
    }
    const Time now = ReadClock(CLOCK_MONOTONIC);
    if (m_paidUntil > now + MilliSeconds(LONGEST_BURST_MS))
    {
        return false;
    }
    m_paidUntil = Max(m_paidUntil, now) + FromSeconds(8.0 * wireBytes / m_settings.maxRate);
    return true;
}

} // namespace ns3::mcc::emulator
