// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_MULTICAST_HELPER_H
#define MCC_MULTICAST_HELPER_H

#include "ns3/ipv4-address.h"
#include "ns3/node-container.h"
#include "ns3/nstime.h"
#include "ns3/object-factory.h"

namespace ns3::mcc
{

/**
 * @ingroup mcc
 * Installs IGMPv3 and PIM-SSM, and joins groups for ordinary UDP applications.
 */
class MulticastHelper
{
  public:
    MulticastHelper();

    /**
     * Set an attribute of ns3::mcc::MulticastAgent.
     * @param name the attribute's, such as LeaveLatency
     * @param value its value on the nodes that are installed from now on
     */
    void SetAttribute(const std::string& name, const AttributeValue& value);
    /** @param nodes hosts and routers alike, after their Internet stacks are installed */
    void Install(const NodeContainer& nodes) const;
    /**
     * Fix the random streams of IGMP and PIM.
     * @param nodes nodes with multicast
     * @param stream the number of the first stream
     * @return how many they use
     */
    static int64_t AssignStreams(const NodeContainer& nodes, int64_t stream);

    /**
     * Deliver a channel to a node's UDP sockets for a while. Memberships may overlap.
     * @param member the node that joins
     * @param source the node that sends
     * @param group the group that it sends to
     * @param join when the membership begins
     * @param leave when it ends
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
