// SPDX-License-Identifier: GPL-2.0-only

#include "run-times.h"

#include "run-links.h"

#include "ns3/mcc-named-stream.h"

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
        installed.receivers[i]->SetStartTime(joins.Draw(receiver.at("join"), start));
        installed.receivers[i]->SetStopTime(leaves.Draw(receiver.at("leave")));
        for (const Json& visit : receiver.value("returns", Json::array()))
        {
            installed.receivers[i]->AddVisit(ToTime(visit.at(0)),
                                             visit.at(1).is_null() ? Time::Max()
                                                                   : ToTime(visit.at(1)));
        }
    }
}

} // namespace ns3::mcc::simulator
