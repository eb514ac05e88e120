// SPDX-License-Identifier: GPL-2.0-only

#include "run-times.h"

#include "run-links.h"

#include "ns3/mcc-named-stream.h"
#include "ns3/mcc-receivers.h"
#include "ns3/mcc-seconds.h"

#include <map>

namespace ns3::mcc::simulator
{

namespace
{

/** Draws the times of one purpose of one flow, each from a range [earliest, latest]. */
class TimeDraws
{
  public:
    TimeDraws(const std::string& flow, const std::string& purpose)
    {
        m_random->SetStream(NamedStream(flow, purpose));
    }

    /** @p otherwise if @p range is null. */
    Time Draw(const Json& range, Time otherwise = Time())
    {
        const double share = m_random->GetValue();
        if (range.is_null())
        {
            return otherwise;
        }
        const double span = range.at(1).get<double>() - range.at(0).get<double>();
        return ToTime(range.at(0)) + NanoSeconds(static_cast<int64_t>(share * span));
    }

  private:
    Ptr<UniformRandomVariable> m_random{CreateObject<UniformRandomVariable>()};
};

Churn
ReadChurn(const Json& churn)
{
    static const std::map<std::string, Churn::Distribution> DISTRIBUTIONS{
        {"exponential", Churn::EXPONENTIAL},
        {"pareto", Churn::PARETO},
        {"constant", Churn::CONSTANT}};
    return {ToTime(churn.at("stay")),
            ToTime(churn.at("away")),
            DISTRIBUTIONS.at(churn.at("distribution")),
            churn.at("shape")};
}

ClockErrors
ReadClock(const Json& clock)
{
    const Json& offset = clock.at("offset");
    return {ToTime(offset.at(0)),
            ToTime(offset.at(1)),
            clock.at("drift_ppm"),
            ToTime(clock.at("noise"))};
}

} // namespace

void
SetTimes(const Flow& installed, const Json& flow)
{
    const std::string name = flow.at("name");
    const Time start = TimeDraws(name, "start").Draw(flow.at("start"));
    installed.sender->SetStartTime(start);
    installed.sender->SetStopTime(TimeDraws(name, "stop").Draw(flow.at("stop")));
    TimeDraws joins(name, "join");
    TimeDraws leaves(name, "leave");
    for (size_t i = 0; i < installed.receivers.size(); ++i)
    {
        const Json& receiver = flow.at("receivers").at(i);
        const Time join = joins.Draw(receiver.at("join"), start);
        const Time leave = leaves.Draw(receiver.at("leave"), Time::Max());
        // One that would leave before it joins stays away. To ns-3, a stop time of 0 is never.
        const bool comes = join < leave;
        installed.receivers[i]->SetStartTime(comes ? join : FromSeconds(FOREVER_SECONDS));
        installed.receivers[i]->SetStopTime(comes && leave != Time::Max() ? leave : Time());
        for (const Json& visit : receiver.value("returns", Json::array()))
        {
            installed.receivers[i]->AddVisit(ToTime(visit.at(0)),
                                             visit.at(1).is_null() ? Time::Max()
                                                                   : ToTime(visit.at(1)));
        }
    }
    if (flow.contains("churn"))
    {
        ReadChurn(flow.at("churn")).Install(installed, ToTime(flow.at("churn").at("until")));
    }
    if (flow.contains("clock"))
    {
        ReadClock(flow.at("clock")).Install(installed);
    }
    Selfishness{flow.value("selfish", std::vector<uint32_t>())}.Install(installed);
}

} // namespace ns3::mcc::simulator
