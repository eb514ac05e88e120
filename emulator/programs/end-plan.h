// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_END_PLAN_H
#define MCC_END_PLAN_H

#include "sockets/socket-end.h"
#include "system/child-process.h"

namespace ns3::mcc::emulator
{

/** One start of a program that is not ours, and the span in which it is to be on the network. */
struct Launch
{
    Words words;
    Time from;
    Time to;
};

/** What one real end of a flow runs. */
struct EndPlan
{
    /** Nothing for the sender. */
    std::optional<size_t> receiver;
    /** Whether it is our own application, on sockets. That needs no launches. */
    bool isOurs{true};
    std::vector<Launch> launches{};
    /** The program that is built for it, if it is a driver's. */
    std::string driver{};

    std::string GetName() const
    {
        return receiver ? "receiver " + std::to_string(*receiver) : "sender";
    }
};

/** The real ends of one flow. */
struct FlowCast
{
    std::vector<EndPlan> ends{};
    /** As in EdgeRules. */
    uint32_t leastDataBytes{0};
    /** Whether there are other programs than ours, and no simulated end has to understand them. */
    bool isTunnelled{false};
};

/** From the flow's key `real` in the run's file. Throws RunFault for what cannot be real. */
FlowCast CastFlow(const Flow& flow, const Json& written);

} // namespace ns3::mcc::emulator

#endif // MCC_END_PLAN_H
