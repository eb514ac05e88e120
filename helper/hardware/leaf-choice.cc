// SPDX-License-Identifier: GPL-2.0-only

#include "leaf-choice.h"

#include "duplex-link.h"

#include "ns3/fast-device.h"
#include "ns3/fast-simulator.h"
#include "ns3/flow-receiver.h"
#include "ns3/tcp-flow-receiver.h"

namespace ns3::mcc
{

namespace
{

constexpr size_t FEWEST_LEAVES = 16;
/** After a repair its timers have no context, and each of those must wait for every leaf. */
constexpr size_t MOST_DISTURBED_HOSTS = 100;

/** Both ends of a TCP flow tell each other of visits and transfers directly. */
bool
OnlyReceives(const Node& node)
{
    for (uint32_t i = 0; i < node.GetNApplications(); ++i)
    {
        const auto receiver = DynamicCast<FlowReceiver>(node.GetApplication(i));
        if (!receiver || DynamicCast<TcpFlowReceiver>(receiver))
        {
            return false;
        }
    }
    return node.GetNApplications() > 0;
}

} // namespace

void
ChooseLeaves(const NodeContainer& nodes)
{
    std::vector<FastDevice*> uplinks;
    size_t disturbed = 0;
    for (auto node = nodes.Begin(); node != nodes.End(); ++node)
    {
        const auto uplink =
            (*node)->GetNDevices() == 1 ? DynamicCast<FastDevice>((*node)->GetDevice(0)) : nullptr;
        if (!uplink)
        {
            continue;
        }
        if (IsDisturbed(*uplink) || IsDisturbed(*uplink->GetPeer()))
        {
            ++disturbed;
        }
        else if (OnlyReceives(**node) && uplink->GetDelay().IsStrictlyPositive())
        {
            uplinks.push_back(PeekPointer(uplink));
        }
    }
    if (uplinks.size() >= FEWEST_LEAVES && disturbed <= MOST_DISTURBED_HOSTS)
    {
        FastSimulator::MakeLeaves(uplinks);
    }
}

} // namespace ns3::mcc
