// SPDX-License-Identifier: GPL-2.0-only

#include "mcc-receivers.h"

#include "ns3/abort.h"
#include "ns3/heavy-tail.h"
#include "ns3/imperfect-clock.h"
#include "ns3/integer.h"
#include "ns3/mcc-named-stream.h"
#include "ns3/mcc-seconds.h"
#include "ns3/multicast-receiver.h"

#include <cmath>

namespace ns3::mcc
{

namespace
{

/** With its stream from the first, or it would shift the streams that ns-3 assigns by itself. */
Ptr<UniformRandomVariable>
MakeRandom(const Flow& flow, const std::string& purpose, size_t receiver)
{
    const int64_t stream = NamedStream(flow.name, purpose + " " + std::to_string(receiver));
    return CreateObjectWithAttributes<UniformRandomVariable>("Stream", IntegerValue(stream));
}

void
Require(bool holds, const Flow& flow, const char* otherwise)
{
    NS_ABORT_MSG_UNLESS(holds, "flow " << flow.name << ": " << otherwise);
}

Time
DrawLength(const Churn& churn, Time mean, UniformRandomVariable& random)
{
    if (churn.distribution == Churn::CONSTANT)
    {
        return Min(mean, FromSeconds(FOREVER_SECONDS));
    }
    const double tail = 1 - random.GetValue();
    return ScalePeriod(mean,
                       churn.distribution == Churn::PARETO ? InvertPareto(tail, churn.shape)
                                                           : -std::log(tail));
}

} // namespace

void
Churn::Install(const Flow& flow, Time until) const
{
    Require(Min(stay, away) >= MilliSeconds(1), flow, "churn's stay and away must be 1 ms or more");
    Require(distribution != PARETO || (shape >= 1.01 && shape <= 1000),
            flow,
            "churn's shape must be from 1.01 to 1000");
    Require(until > Simulator::Now() && until <= FromSeconds(FOREVER_SECONDS),
            flow,
            "churn needs the time at which the run ends");
    for (size_t i = 0; i < flow.receivers.size(); ++i)
    {
        FlowReceiver& receiver = *flow.receivers[i];
        Require(receiver.CanReturn(), flow, "its receivers cannot come back, so they cannot churn");
        Require(!receiver.IsInitialized(),
                flow,
                "churn must be installed before its receivers run");
        Require(receiver.GetVisits().size() == 1, flow, "churn cannot go with other visits");

        const auto random = MakeRandom(flow, "churn", i);
        const Time leave = receiver.GetEnd();
        const auto drawEnd = [&](Time from) {
            return Min(from + DrawLength(*this, stay, *random), leave);
        };
        Time to = drawEnd(receiver.GetBegin());
        receiver.SetStopTime(to - Simulator::Now());
        for (Time from; (from = to + DrawLength(*this, away, *random)) < Min(leave, until);)
        {
            to = drawEnd(from);
            receiver.AddVisit(from, to);
        }
    }
}

void
ClockErrors::Install(const Flow& flow) const
{
    Require(leastOffset <= greatestOffset,
            flow,
            "a clock's leastOffset exceeds its greatestOffset");
    Require(driftPpm >= 0 && driftPpm <= 1e4, flow, "a clock's driftPpm must be from 0 to 10,000");
    Require(noise.IsPositive() && noise <= Seconds(1),
            flow,
            "a clock's noise must be from 0 to 1 s");
    for (size_t i = 0; i < flow.receivers.size(); ++i)
    {
        const auto random = MakeRandom(flow, "clock", i);
        const Time offset =
            leastOffset + FromSeconds(random->GetValue() * ToSeconds(greatestOffset - leastOffset));
        const double drift = (2 * random->GetValue() - 1) * driftPpm / 1e6;
        flow.receivers[i]->SetClock(CreateObject<ImperfectClock>(offset, drift, noise, random));
    }
}

void
Selfishness::Install(const Flow& flow) const
{
    for (const uint32_t number : receivers)
    {
        Require(number < flow.receivers.size(), flow, "a selfish receiver's number is too high");
        const auto receiver = DynamicCast<MulticastReceiver>(flow.receivers[number]);
        Require(receiver != nullptr, flow, "only a multicast receiver can be selfish");
        Require(!receiver->IsInitialized(), flow, "a receiver must be selfish before it runs");
        receiver->MakeSelfish();
    }
}

} // namespace ns3::mcc
