// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FAKE_HOST_H
#define MCC_FAKE_HOST_H

// A network that shares no code with ours: two hosts, with one queue in each direction.

#include "ns3/data-rate.h"
#include "ns3/host-clock.h"
#include "ns3/mcc-endpoint.h"
#include "ns3/simulator.h"

#include <optional>
#include <set>

namespace ns3::mcc
{

/** It begins at @p offset, and runs @p speed times as fast as the simulator's. */
class FakeClock : public HostClock
{
  public:
    FakeClock(Time offset, int64_t speed)
        : m_offset(offset),
          m_speed(speed)
    {
    }

    Time Read(Time time) const override
    {
        return m_offset + time * m_speed;
    }

    Time ToSimulated(Time delay) const override
    {
        return delay / m_speed;
    }

  private:
    Time m_offset;
    int64_t m_speed;
};

/** It has one endpoint at a time. A join or a leave takes effect at once. */
class FakeHost : public EndpointFactory
{
  public:
    static constexpr uint32_t OVERHEAD = 12;
    static constexpr uint64_t RATE = 400000;
    static constexpr int64_t DELAY_MS = 20;
    static constexpr int64_t QUEUE_MS = 100;

    explicit FakeHost(Ipv4Address address)
        : m_address(address)
    {
    }

    Ptr<Endpoint> Open(uint16_t port, Endpoint::Receiver receiver) override
    {
        m_receiver = std::move(receiver);
        return Create<FakeEndpoint>(*this, port);
    }

    Ptr<Endpoint> OpenForMembership() override
    {
        return Create<FakeEndpoint>(*this, 0);
    }

    Ipv4Address GetAddress() const override
    {
        return m_address;
    }

    /** Lose all that is on its way to the peer. */
    void Flush()
    {
        ++m_flushes;
        m_idleAt = Time();
    }

    FakeHost* peer{nullptr};
    /** What arrives besides each packet that it sends, just before it and from the same address. */
    std::function<std::optional<Payload>(const Payload&)> forge{
        [](const Payload&) { return std::nullopt; }};
    /** It hands packets to its application only at multiples of this, as a busy host would. */
    Time tick{TimeStep(1)};
    /** The extra delay of each packet that leaves its queue, or nothing to lose that packet. */
    std::function<std::optional<Time>()> mishap{[] { return Time(); }};

  private:
    class FakeEndpoint : public Endpoint
    {
      public:
        FakeEndpoint(FakeHost& host, uint16_t port)
            : m_host(host),
              m_port(port)
        {
        }

        void Send(const Payload& payload, Ipv4Address destination) override
        {
            m_host.Transmit({{GetAddress(), destination, m_port}, Simulator::Now(), payload});
        }

        void EnableEcn() override
        {
        }

        bool Reaches(Ipv4Address /*destination*/) const override
        {
            return true;
        }

        void WatchReach(std::function<void()> /*listener*/) override
        {
        }

        void Subscribe(const MembershipChange& change) override
        {
            m_host.m_channels.insert(change.joins.begin(), change.joins.end());
            for (const SsmChannel& channel : change.leaves)
            {
                m_host.m_channels.erase(channel);
            }
        }

        void Close() override
        {
            m_host.m_channels.clear();
            m_host.m_receiver = nullptr;
        }

        Ipv4Address GetAddress() const override
        {
            return m_host.m_address;
        }

        uint32_t GetOverhead() const override
        {
            return OVERHEAD;
        }

      private:
        FakeHost& m_host;
        uint16_t m_port;
    };

    bool HasMulticast() const override
    {
        return true;
    }

    bool Wants(const Envelope& envelope) const
    {
        return m_receiver && (envelope.destination == m_address ||
                              m_channels.count({envelope.source, envelope.destination}) > 0);
    }

    void Transmit(Datagram datagram)
    {
        const Time now = Simulator::Now();
        if (!peer->Wants(datagram.envelope) || m_idleAt > now + MilliSeconds(QUEUE_MS))
        {
            return;
        }
        m_idleAt = Max(m_idleAt, now) +
                   DataRate(RATE).CalculateBytesTxTime(datagram.payload.GetSize() + OVERHEAD);
        const std::optional<Time> extra = mishap();
        if (!extra)
        {
            return;
        }
        datagram.arrival = m_idleAt + MilliSeconds(DELAY_MS) + *extra;
        const Time handedOver = peer->tick * (Div(datagram.arrival - TimeStep(1), peer->tick) + 1);
        Simulator::Schedule(handedOver - now, [this, datagram, flushes = m_flushes] {
            if (flushes != m_flushes)
            {
                return;
            }
            if (const auto forged = forge(datagram.payload))
            {
                peer->Take(
                    {datagram.envelope, datagram.departure, *forged, false, datagram.arrival});
            }
            peer->Take(datagram);
        });
    }

    void Take(const Datagram& datagram) const
    {
        if (Wants(datagram.envelope))
        {
            m_receiver(datagram);
        }
    }

    Ipv4Address m_address;
    Endpoint::Receiver m_receiver;
    std::set<SsmChannel> m_channels;
    Time m_idleAt;
    uint32_t m_flushes{0};
};

} // namespace ns3::mcc

#endif // MCC_FAKE_HOST_H
