// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_SOCKET_HOST_H
#define MCC_SOCKET_HOST_H

#include "system/system-calls.h"

#include "ns3/mcc-endpoint.h"

#include <random>

namespace ns3::mcc::emulator
{

/** A real interface as a node's network. It has one endpoint at a time, on UDP sockets. */
class SocketHost : public EndpointFactory
{
  public:
    struct Settings
    {
        std::string interface;
        /** A sender is bound to its address, so that no receiver on its host takes its feedback. */
        bool isSender{false};
        int ttl{1};
        /** In bit/s on the wire, or 0 for no limit. What exceeds it is not sent. */
        double maxRate{0};
    };

    explicit SocketHost(Settings settings);
    ~SocketHost() override;

    Ptr<Endpoint> Open(uint16_t port, Endpoint::Receiver receiver) override;
    Ptr<Endpoint> OpenForMembership() override;
    Ipv4Address GetAddress() const override;
    uint32_t GetFirstIdentity() const override;

    /** What to wait on for datagrams, or -1. */
    int GetSocket() const;
    /** Make an event of each datagram that waits. Simulated time began at @p epoch. */
    void ScheduleArrivals(Time epoch);
    /** The datagrams that exceeded the rate, or that the kernel would not take. */
    uint64_t CountUnsent() const;

  private:
    class SocketEndpoint;

    bool HasMulticast() const override;
    bool MaySend(uint32_t wireBytes);

    Settings m_settings;
    int m_index;
    Ipv4Address m_address;
    uint32_t m_firstIdentity{std::random_device()()};
    Ptr<SocketEndpoint> m_endpoint;
    Arrival m_arrival;
    Time m_paidUntil; //!< when the rate will have paid for all that was sent
    uint64_t m_unsent{0};
};

} // namespace ns3::mcc::emulator

#endif // MCC_SOCKET_HOST_H
