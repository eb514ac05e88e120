// SPDX-License-Identifier: GPL-2.0-only

#include "leaf-choice.h"

#include "duplex-link.h"
#include "mcc-path.h"

#include "ns3/fast-device.h"
#include "ns3/fast-simulator.h"
#include "ns3/flow-receiver.h"
#include "ns3/tcp-flow-receiver.h"

#include <set>

namespace ns3::mcc
{

namespace
{

// Links that are alike share their events, which is faster than to lag. These three limits are
// where lagging began to pay, for ERA at about 70 packets a second.
constexpr size_t FEWEST_KINDS = 16;
/** Over a shorter link most batches are of one packet, so it takes more kinds. */
constexpr int64_t SHORTEST_DELAY_MS = 5;
constexpr size_t FEWEST_SHORT_KINDS = 1000;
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

/** Whether at least @p count of those links differ in when they deliver a packet. */
bool
HaveKinds(const std::vector<FastDevice*>& uplinks, size_t count)
{
    std::set<std::tuple<uint64_t, Time, const FastDevice*>> kinds;
    for (auto uplink = uplinks.begin(); uplink != uplinks.end() && kinds.size() < count; ++uplink)
    {
        const Ptr<FastDevice> down = (*uplink)->GetPeer();
        kinds.emplace(FindRate(down), down->GetDelay(), down->HasTiming() ? *uplink : nullptr);
    }
    return kinds.size() >= count;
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
    if (!HaveKinds(uplinks, FEWEST_SHORT_KINDS))
    {
        const auto isShort = [](const FastDevice* uplink) {
            return uplink->GetDelay() < MilliSeconds(SHORTEST_DELAY_MS);
        };
        uplinks.erase(std::remove_if(uplinks.begin(), uplinks.end(), isShort), uplinks.end());
    }
    if (HaveKinds(uplinks, FEWEST_KINDS) && disturbed <= MOST_DISTURBED_HOSTS)
    {
        FastSimulator::MakeLeaves(uplinks);
    }
}

} // namespace ns3::mcc
