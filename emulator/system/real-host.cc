// SPDX-License-Identifier: GPL-2.0-only

#include "real-host.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <fstream>
#include <linux/ethtool.h>
#include <linux/if_ether.h>
#include <linux/if_packet.h>
#include <linux/sockios.h>
#include <net/if.h>
#include <sched.h>
#include <sstream>
#include <sys/ioctl.h>

namespace ns3::mcc::emulator
{

namespace
{

Descriptor
OpenPresentNamespace()
{
    return {open("/proc/thread-self/ns/net", O_RDONLY | O_CLOEXEC), "open a network namespace"};
}

/** Takes this thread back into the network namespace that it is in now. */
class Excursion
{
  public:
    Excursion() = default;

    explicit Excursion(const Descriptor& destination)
    {
        Checked(setns(destination.Get(), CLONE_NEWNET), "enter a network namespace");
    }

    ~Excursion()
    {
        setns(m_home.Get(), CLONE_NEWNET);
    }

  private:
    Descriptor m_home{OpenPresentNamespace()};
};

Descriptor
MakeNamespace()
{
    const Excursion excursion;
    Checked(unshare(CLONE_NEWNET), "make a network namespace");
    return OpenPresentNamespace();
}

/** The commands know @p other as /proc/self/fd/3. */
void
Configure(const std::string& commands, const Descriptor& other)
{
    const Descriptor input = OpenText(commands);
    if (ChildProcess({"ip", "-batch", "-"}, {{STDIN_FILENO, input.Get()}, {3, other.Get()}})
            .Await() != 0)
    {
        throw std::runtime_error("cannot set up a host. The kernel needs its module veth");
    }
}

/** Or the kernel would leave checksums open, and hand over many TCP segments as one. */
void
TurnOffOffloads()
{
    const Descriptor handle(socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0), "open a socket");
    for (const uint32_t command : {ETHTOOL_STXCSUM, ETHTOOL_SGSO})
    {
        ethtool_value off{command, 0};
        ifreq request{};
        std::strcpy(request.ifr_name, RealHost::INTERFACE);
        request.ifr_data = reinterpret_cast<char*>(&off);
        Checked(ioctl(handle.Get(), SIOCETHTOOL, &request), "turn off an interface's offloads");
    }
}

} // namespace

std::string
ToText(Ipv4Address address)
{
    std::ostringstream text;
    text << address;
    return text.str();
}

RealHost::RealHost(Ipv4Address address, uint16_t mtu)
    : m_namespace(MakeNamespace()),
      m_cable("host" + std::to_string(m_namespace.Get()))
{
    const std::string size = " mtu " + std::to_string(mtu);
    const std::string device = std::string(" dev ") + INTERFACE + '\n';
    Configure("link add " + m_cable + " up" + size + " type veth peer name " + INTERFACE + size +
                  " address " + HARDWARE_ADDRESS + " netns /proc/self/fd/3\n",
              m_namespace);
    const Excursion excursion(m_namespace);
    TurnOffOffloads();
    // Every simulated address is in 10.0.0.0/8.
    Configure("link set lo up\nlink set arp off up" + device + "address add " + ToText(address) +
                  "/8" + device + "route add 224.0.0.0/4" + device,
              m_namespace);
}

Descriptor
RealHost::OpenCable() const
{
    Descriptor cable(socket(AF_PACKET, SOCK_RAW | SOCK_CLOEXEC, 0), "open a packet socket");
    Arrival::Prepare(cable);
    sockaddr_ll place{};
    place.sll_family = AF_PACKET;
    place.sll_protocol = htons(ETH_P_IP);
    place.sll_ifindex = static_cast<int>(if_nametoindex(m_cable.c_str()));
    Checked(bind(cable.Get(), reinterpret_cast<sockaddr*>(&place), sizeof place),
            "bind a packet socket");
    return cable;
}

// The file has a line of names and then one of values, for each protocol.
uint64_t
RealHost::CountUnread() const
{
    const Excursion excursion(m_namespace);
    std::ifstream file("/proc/thread-self/net/snmp");
    uint64_t unread = 0;
    for (std::string head, row; std::getline(file, head) && std::getline(file, row);)
    {
        std::istringstream names(head);
        std::istringstream values(row);
        for (std::string name, value;
             head.rfind("Udp:", 0) == 0 && names >> name && values >> value;)
        {
            const bool isDrop = name == "NoPorts" || name == "IgnoredMulti" || name == "InErrors";
            unread += isDrop ? std::stoull(value) : 0;
        }
    }
    return unread;
}

ChildProcess
RealHost::Start(const Words& words,
                const std::map<int, int>& descriptors,
                const std::string& folder) const
{
    const Excursion excursion(m_namespace);
    return ChildProcess(words, descriptors, folder);
}

} // namespace ns3::mcc::emulator
