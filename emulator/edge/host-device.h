// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_HOST_DEVICE_H
#define MCC_HOST_DEVICE_H

#include "ip-packet.h"
#include "system/lateness.h"
#include "system/real-host.h"

#include "ns3/fd-net-device.h"
#include "ns3/simulator.h"

namespace ns3::mcc::emulator
{

/** The real-time scheduler's clock, and how well packets have kept to it. */
struct Timekeeping
{
    /** When simulated time began, by CLOCK_MONOTONIC. */
    Time epoch;
    Lateness lateness{};

    /** How far real time is ahead of the simulated. */
    Time FindLag() const
    {
        return ReadClock(CLOCK_MONOTONIC) - epoch - Simulator::Now();
    }
};

/** A node's end of the cable to a real host. */
class HostDevice : public FdNetDevice
{
  public:
    using Listener = std::function<void(IpPacket::Bytes)>;

    /** @p listener gets what the host sends. */
    static Ptr<HostDevice> Install(Ptr<Node> node,
                                   const RealHost& host,
                                   Timekeeping& timekeeping,
                                   Listener listener);

    explicit HostDevice(Timekeeping& timekeeping);

    void Deliver(const IpPacket& packet);
    /** The frames that the emulator was too slow to take. Ask once. */
    uint64_t CountOverrun() const;

  private:
    Ptr<FdReader> DoCreateFdReader() override;
    IpPacket::Bytes TakeStamp(const Packet& frame) const;

    Timekeeping& m_timekeeping;
};

} // namespace ns3::mcc::emulator

#endif // MCC_HOST_DEVICE_H
