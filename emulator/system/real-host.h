// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_REAL_HOST_H
#define MCC_REAL_HOST_H

#include "child-process.h"

#include "ns3/ipv4-address.h"

namespace ns3::mcc::emulator
{

std::string ToText(Ipv4Address address);

/** A network namespace with one interface, whose cable ends in the emulator's own namespace. */
class RealHost
{
  public:
    static constexpr const char* INTERFACE = "eth0";
    static constexpr const char* HARDWARE_ADDRESS = "02:00:00:00:00:01";

    RealHost(Ipv4Address address, uint16_t mtu);

    /** A socket that reads the IPv4 frames that it sends, and writes those that it receives. */
    Descriptor OpenCable() const;
    /** As ChildProcess, on this host. */
    ChildProcess Start(const Words& words,
                       const std::map<int, int>& descriptors,
                       const std::string& folder = "") const;
    /** The UDP datagrams that its kernel dropped, because no socket was there or had room. */
    uint64_t CountUnread() const;

  private:
    Descriptor m_namespace;
    std::string m_cable;
};

} // namespace ns3::mcc::emulator

#endif // MCC_REAL_HOST_H
