// SPDX-License-Identifier: GPL-2.0-only

#include "link-direction.h"

#include "ns3/abort.h"
#include "ns3/simulator.h"

#include <algorithm>

namespace ns3::mcc
{

namespace
{

void
CheckChange(const LinkDirection::Change& change, double burst, const std::string& name)
{
    NS_ABORT_MSG_IF(change.at < Simulator::Now(), "link " << name << ": a change lies in the past");
    NS_ABORT_MSG_IF(change.delay && change.delay->IsStrictlyNegative(),
                    "link " << name << ": the delay is negative");
    const double loss = change.loss.value_or(0);
    NS_ABORT_MSG_UNLESS(loss >= 0 && loss <= 1, "link " << name << ": a loss must be from 0 to 1");
    const double shortest = LossProcess::GetShortestBurst(loss);
    NS_ABORT_MSG_UNLESS(burst == 0 || burst >= shortest * (1 - 1e-9),
                        "link " << name << ": at a loss of " << loss << ", bursts must be at least "
                                << shortest << " long");
}

void
CheckQueue(const LinkDirection& direction, const std::string& name)
{
    NS_ABORT_MSG_IF(direction.limit == 0,
                    "link " << name << ": the limit must be at least 1 packet");
    if (direction.SuitsFastNetwork())
    {
        NS_ABORT_MSG_UNLESS(direction.queueAttributes.empty(),
                            "link " << name << ": the queue " << direction.queue
                                    << " has no attributes");
    }
    else
    {
        const auto known = Link::GetQueueNames();
        NS_ABORT_MSG_IF(std::count(known.begin(), known.end(), direction.queue) == 0,
                        "link " << name << ": there is no queue " << direction.queue);
    }
}

} // namespace

bool
LinkDirection::SuitsFastNetwork() const
{
    return queue == Link::DROP_TAIL || queue == Link::FAIR || queue == Link::CODEL;
}

void
LinkDirection::Check(const std::string& name) const
{
    NS_ABORT_MSG_IF(FindFirstRate().GetBitRate() == 0,
                    "link " << name << ": the rate is 0 at all times");
    NS_ABORT_MSG_IF(jitter.IsStrictlyNegative() || traceOffset.IsStrictlyNegative(),
                    "link " << name
                            << ": neither the jitter nor the trace's offset can be negative");
    CheckChange({Simulator::Now(), rate, delay, loss}, lossBurst, name);
    CheckQueue(*this, name);
    for (const Change& change : changes)
    {
        CheckChange(change, lossBurst, name);
        NS_ABORT_MSG_IF(trace && change.rate,
                        "link " << name << ": its rate follows a trace, and has no changes");
    }
    for (const auto& [from, to] : down)
    {
        NS_ABORT_MSG_IF(
            from < Simulator::Now() || to <= from,
            "link " << name
                    << ": a failure can neither begin in the past nor end before it begins");
    }
}

std::unique_ptr<LossProcess>
LinkDirection::MakeLosses(int64_t stream) const
{
    if (loss == 0 && changes.empty() && down.empty())
    {
        return nullptr;
    }
    std::map<Time, std::pair<std::optional<double>, int>> news{{Simulator::Now(), {loss, 0}}};
    for (const Change& change : changes)
    {
        if (change.loss)
        {
            news[change.at].first = change.loss;
        }
    }
    for (const auto& [from, to] : down)
    {
        ++news[from].second;
        --news[to].second;
    }
    std::vector<LossProcess::State> states;
    LossProcess::State last;
    int failures = 0;
    for (const auto& [at, meanAndFailures] : news)
    {
        failures += meanAndFailures.second;
        const LossProcess::State state{at, meanAndFailures.first.value_or(last.mean), failures > 0};
        if (state.mean != last.mean || state.isDown != last.isDown)
        {
            last = states.emplace_back(state);
        }
    }
    return states.empty() ? nullptr
                          : std::make_unique<LossProcess>(std::move(states), lossBurst, stream);
}

std::map<Time, DataRate>
LinkDirection::ListRates() const
{
    std::map<Time, DataRate> steps{{Simulator::Now(), trace ? trace->GetMeanRate() : rate}};
    for (const Change& change : changes)
    {
        if (change.rate)
        {
            steps[change.at] = *change.rate;
        }
    }
    for (auto step = std::next(steps.begin()); step != steps.end();)
    {
        step = step->second == std::prev(step)->second ? steps.erase(step) : std::next(step);
    }
    return steps;
}

DataRate
LinkDirection::FindFirstRate() const
{
    DataRate first = trace ? trace->GetMeanRate() : rate;
    for (const auto& [at, step] : ListRates())
    {
        first = first.GetBitRate() > 0 ? first : step;
    }
    return first;
}

} // namespace ns3::mcc
