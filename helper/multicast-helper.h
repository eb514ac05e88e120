// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_MULTICAST_HELPER_H
#define MCC_MULTICAST_HELPER_H

#include "ns3/ipv4-address.h"
#include "ns3/node-container.h"
#include "ns3/nstime.h"
#include "ns3/object-factory.h"

namespace ns3::mcc
{

/** Installs IGMPv3 and PIM-SSM, and joins groups for ordinary UDP applications. */
class MulticastHelper
{
  public:
    MulticastHelper();

    /** Set an attribute of ns3::mcc::MulticastAgent, such as LeaveLatency. */
    void SetAttribute(const std::string& name, const AttributeValue& value);
    /** Install on hosts and routers alike, after their Internet stacks. */
    void Install(const NodeContainer& nodes) const;
    static int64_t AssignStreams(const NodeContainer& nodes, int64_t stream);

    /**
     * From @p join until @p leave, deliver to the UDP sockets of @p member what @p source sends to
     * @p group. Memberships may overlap.
     */
    static void Join(Ptr<Node> member,
                     Ptr<Node> source,
                     Ipv4Address group,
                     Time join = Time(),
                     Time leave = Time::Max());

  private:
    ObjectFactory m_agent;
};

} // namespace ns3::mcc

#endif // MCC_MULTICAST_HELPER_H
