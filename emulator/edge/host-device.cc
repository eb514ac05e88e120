// SPDX-License-Identifier: GPL-2.0-only

#include "host-device.h"

#include "ns3/uinteger.h"

#include <linux/if_ether.h>
#include <linux/if_packet.h>

namespace ns3::mcc::emulator
{

namespace
{

/** Puts the kernel's timestamp behind each frame, to show how long it waits for the simulator. */
class StampingReader : public FdReader
{
    Data DoRead() override
    {
        if (!m_arrival.Read(m_fd))
        {
            return {nullptr, -1};
        }
        const int64_t stamp = m_arrival.GetStamp().GetNanoSeconds();
        const size_t size = m_arrival.GetSize();
        auto* const frame = static_cast<uint8_t*>(std::malloc(size + sizeof stamp));
        std::memcpy(frame, m_arrival.GetBytes(), size);
        std::memcpy(frame + size, &stamp, sizeof stamp);
        return {frame, static_cast<ssize_t>(size + sizeof stamp)};
    }

    Arrival m_arrival;
};

} // namespace

Ptr<HostDevice>
HostDevice::Install(Ptr<Node> node,
                    const RealHost& host,
                    Timekeeping& timekeeping,
                    Listener listener)
{
    const auto device = CreateObject<HostDevice>(timekeeping);
    device->SetAttribute("RxQueueSize", UintegerValue(UINT32_MAX)); // it would drop in silence
    device->SetMtu(UINT16_MAX);
    device->SetAddress(Mac48Address("02:00:00:00:00:02"));
    device->SetFileDescriptor(host.OpenCable().Release());
    node->AddDevice(device);
    device->SetReceiveCallback([](auto&&...) { return true; });
    device->SetPromiscReceiveCallback(
        [self = PeekPointer(device), listener](auto&&, Ptr<const Packet> frame, auto&&...) {
            listener(self->TakeStamp(*frame));
            return true;
        });
    return device;
}

HostDevice::HostDevice(Timekeeping& timekeeping)
    : m_timekeeping(timekeeping)
{
}

void
HostDevice::Deliver(const IpPacket& packet)
{
    static const Address unicast = Mac48Address(RealHost::HARDWARE_ADDRESS);
    const Ipv4Address to = packet.GetDestination();
    m_timekeeping.lateness.Add(m_timekeeping.FindLag());
    Send(Create<Packet>(packet.GetBytes().data(), packet.GetBytes().size()),
         to.IsMulticast() ? GetMulticast(to) : unicast,
         ETH_P_IP);
}

uint64_t
HostDevice::CountOverrun() const
{
    tpacket_stats statistics{};
    socklen_t size = sizeof statistics;
    Checked(getsockopt(GetFileDescriptor(), SOL_PACKET, PACKET_STATISTICS, &statistics, &size),
            "count a packet socket's drops");
    return statistics.tp_drops;
}

Ptr<FdReader>
HostDevice::DoCreateFdReader()
{
    return Create<StampingReader>();
}

IpPacket::Bytes
HostDevice::TakeStamp(const Packet& frame) const
{
    IpPacket::Bytes bytes(frame.GetSize());
    frame.CopyData(bytes.data(), bytes.size());
    int64_t stamp = 0;
    std::memcpy(&stamp, &bytes[bytes.size() - sizeof stamp], sizeof stamp);
    bytes.resize(bytes.size() - sizeof stamp);
    // What was sent before the run began was not due until then.
    const Time sent = Max(NanoSeconds(stamp) - m_timekeeping.epoch, Time());
    m_timekeeping.lateness.Add(Simulator::Now() - sent);
    return bytes;
}

} // namespace ns3::mcc::emulator
