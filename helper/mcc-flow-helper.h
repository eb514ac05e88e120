// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FLOW_HELPER_H
#define MCC_FLOW_HELPER_H

#include "ns3/flow-receiver.h"
#include "ns3/flow-sender.h"
#include "ns3/mcc-path.h"
#include "ns3/mcc-protocol.h"
#include "ns3/multicast-agent.h"
#include "ns3/node-container.h"
#include "ns3/object-factory.h"

namespace ns3::mcc
{

/** An installed multicast session or unicast flow. All its ends start at time 0 unless told
 * otherwise. */
struct Flow
{
    std::string name;
    std::string protocol;
    Ptr<FlowSender> sender;
    std::vector<Ptr<FlowReceiver>> receivers{};
    /** The way to each receiver. */
    std::vector<Path> paths{};

    /** Use other random streams than those that follow from the name. Returns their number. */
    int64_t AssignStreams(int64_t stream) const;
};

/** Installs flows of any protocol, and gives them their ports, groups, jitter and random streams.
 */
class FlowHelper
{
  public:
    /** @p protocol is a name such as "era", "tcp" or "cbr". */
    explicit FlowHelper(const std::string& protocol);

    /** Set an attribute on the sender, the receivers or both: on whichever has it. */
    void SetAttribute(const std::string& name, const AttributeValue& value);
    /** The flow's random streams follow from @p name, so each flow needs its own. */
    Flow Install(const std::string& name, Ptr<Node> sender, const NodeContainer& receivers) const;

  private:
    Protocol m_protocol;
    ObjectFactory m_sender;
    ObjectFactory m_receiver;
};

} // namespace ns3::mcc

#endif // MCC_FLOW_HELPER_H
