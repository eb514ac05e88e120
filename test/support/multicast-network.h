// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_MULTICAST_NETWORK_H
#define MCC_MULTICAST_NETWORK_H

#include "simulation.h"

#include "ns3/inet-socket-address.h"
#include "ns3/ipv4-header.h"
#include "ns3/mcc-topology.h"
#include "ns3/mcc-wire.h"
#include "ns3/multicast-helper.h"
#include "ns3/ppp-header.h"
#include "ns3/socket.h"
#include "ns3/udp-socket-factory.h"

#include <list>

namespace ns3::mcc
{

/** Plain UDP sockets on a multicast network, and the times at which things pass. */
class MulticastNetworkTest : public SimulationTest
{
  protected:
    using Times = std::vector<double>;
    static constexpr uint16_t PORT = 9;

    static Ipv4Address Group(uint32_t number)
    {
        return Ipv4Address(0xe8000100 + number);
    }

    static void InstallMulticast(const NodeContainer& nodes, double leaveLatency = 0)
    {
        MulticastHelper multicast;
        multicast.SetAttribute("LeaveLatency", TimeValue(Seconds(leaveLatency)));
        multicast.Install(nodes);
        MulticastHelper::AssignStreams(nodes, 0);
    }

    static Ipv4Header ReadIpHeader(const Packet& frame)
    {
        const Ptr<Packet> packet = frame.Copy();
        PppHeader ppp;
        packet->RemoveHeader(ppp);
        Ipv4Header ip;
        packet->RemoveHeader(ip);
        return ip;
    }

    static size_t CountBetween(const Times& times, double from, double to)
    {
        return std::count_if(times.begin(), times.end(), [=](double time) {
            return from <= time && time < to;
        });
    }

    /** One packet every @p period, from half a period on. */
    static void Stream(Ptr<Node> source, Ipv4Address group, double period, double until)
    {
        const auto socket = Socket::CreateSocket(source, UdpSocketFactory::GetTypeId());
        for (int i = 0; (i + 0.5) * period < until; ++i)
        {
            At((i + 0.5) * period, [socket, group] {
                socket->SendTo(Create<Packet>(100), 0, InetSocketAddress(group, PORT));
            });
        }
    }

    const Times& WatchSocket(Ptr<Node> node, Ipv4Address group)
    {
        Times& times = m_watched.emplace_back();
        const auto socket = Socket::CreateSocket(node, UdpSocketFactory::GetTypeId());
        socket->Bind(InetSocketAddress(group, PORT));
        socket->SetRecvCallback(Callback<void, Ptr<Socket>>([&times](Ptr<Socket> ready) {
            ready->Recv();
            times.push_back(Now());
        }));
        return times;
    }

    /** When @p device begins to send data of @p group. */
    const Times& WatchLink(Ptr<NetDevice> device, Ipv4Address group)
    {
        Times& times = m_watched.emplace_back();
        Listen<Ptr<const Packet>>(device, "PhyTxBegin", [&times, group](Ptr<const Packet> frame) {
            const Ipv4Header ip = ReadIpHeader(*frame);
            if (ip.GetDestination() == group && ip.GetProtocol() == 17)
            {
                times.push_back(Now());
            }
        });
        return times;
    }

  private:
    std::list<Times> m_watched;
};

} // namespace ns3::mcc

#endif // MCC_MULTICAST_NETWORK_H
