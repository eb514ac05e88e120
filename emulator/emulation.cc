// SPDX-License-Identifier: GPL-2.0-only

#include "emulation.h"

#include "system/isolation.h"

#include "ns3/global-value.h"
#include "ns3/realtime-simulator-impl.h"
#include "ns3/string.h"

#include <sys/prctl.h>
#include <thread>

namespace ns3::mcc::emulator
{

namespace
{

constexpr int64_t WATCH_MS = 10;
constexpr int64_t HOPELESS_LAG_SECONDS = 2;

EdgeRules
MakeRules(const Flow& flow, const FlowCast& cast)
{
    const Ipv4Address source = FindNodesAddress(*flow.sender);
    const ContentSource* const content = ContentSource::Of(*flow.sender);
    EdgeRules rules{source,
                    {source},
                    {source},
                    cast.leastDataBytes,
                    content != nullptr && content->outline.fileSize == 0};
    for (const auto& receiver : flow.receivers)
    {
        rules.ends.insert(FindNodesAddress(*receiver));
    }
    for (const EndPlan& end : cast.ends)
    {
        rules.talkers.insert(FindNodesAddress(*FindEnd(flow, end.receiver)));
    }
    if (cast.isTunnelled)
    {
        rules.carriage = std::make_unique<TunnelCarriage>();
    }
    else
    {
        rules.carriage = std::make_unique<UdpCarriage>(flow.sender->GetPort());
    }
    return rules;
}

Json
WriteReceiver(const EndPlan& end)
{
    return end.receiver ? Json(*end.receiver) : Json();
}

std::map<std::string, uint64_t>
CountMishaps(const Flow& flow, const std::deque<RealEnd>& ends)
{
    std::map<std::string, uint64_t> counts;
    for (const RealEnd& end : ends)
    {
        const NetworkEdge::Tallies& tallies = end.GetEdge().GetTallies();
        counts["given"] += tallies.givenPackets;
        counts["unread"] += end.CountUnread();
        counts["stray"] += tallies.stray;
        counts["fragments"] += tallies.fragments;
        counts["malformed"] += end.GetHealth().malformed;
    }
    if (!ends.empty()) // its simulated ends hear the real ones too
    {
        counts["malformed"] += FlowHandle(*flow.sender).CountMalformed();
        for (const auto& receiver : flow.receivers)
        {
            counts["malformed"] += FlowHandle(*receiver).CountMalformed();
        }
    }
    return counts;
}

class Emulation
{
  public:
    Emulation(Json run, const Words& plugins)
        : m_run(std::move(run)),
          m_experiment(m_run),
          m_ownWords{FindSibling("mcc-emulator"), "end"}
    {
        m_ownWords.insert(m_ownWords.end(), plugins.begin(), plugins.end());
        for (size_t i = 0; i < m_experiment.GetFlows().size(); ++i)
        {
            AddFlow(i);
        }
    }

    void Run(std::ostream& answer)
    {
        std::this_thread::sleep_for(std::chrono::milliseconds(RealEnd::LEAD_MS));
        prctl(PR_SET_TIMERSLACK, 1);
        m_experiment.Run(answer, [this] { return Json{{"emulation", Report()}}; });
    }

    /** Schedule it before all else, since nothing can be timed until it has run. */
    void Begin()
    {
        const auto clock = DynamicCast<RealtimeSimulatorImpl>(Simulator::GetImplementation());
        m_timekeeping.epoch = ReadClock(CLOCK_MONOTONIC) - clock->RealtimeNow();
        ForEachEnd([this](const RealEnd& end) { end.TellEpoch(m_timekeeping.epoch); });
        Watch();
    }

  private:
    struct RealFlow
    {
        EdgeRules rules;
        std::deque<RealEnd> ends{};
    };

    void AddFlow(size_t index)
    {
        const Flow& flow = m_experiment.GetFlows()[index];
        const Json written = m_run.at("flows").at(index);
        const FlowCast cast = CastFlow(flow, written);
        RealFlow& real = m_flows.emplace_back();
        real.rules = MakeRules(flow, cast);
        for (const EndPlan& plan : cast.ends)
        {
            RealEnd& end =
                real.ends.emplace_back(flow, plan, real.rules, m_run.at("mtu"), m_timekeeping);
            if (plan.isOurs)
            {
                m_run["end"] = {index, WriteReceiver(plan)};
                end.StartOurs(m_ownWords, m_run.dump());
            }
            else
            {
                end.PlanLaunches(m_run.at("folder"),
                                 m_run.at("logs").at(flow.name).at(plan.GetName()));
            }
        }
    }

    template <typename Action>
    void ForEachEnd(Action action)
    {
        for (RealFlow& flow : m_flows)
        {
            std::for_each(flow.ends.begin(), flow.ends.end(), action);
        }
    }

    void Watch()
    {
        if (m_timekeeping.FindLag() > Seconds(HOPELESS_LAG_SECONDS))
        {
            throw std::runtime_error(
                "it has fallen more than 2 s behind real time, so nothing can be measured. Use "
                "lower rates, fewer receivers, fewer --jobs or an idle machine");
        }
        ForEachEnd([](RealEnd& end) { end.Watch(); });
        Simulator::Schedule(MilliSeconds(WATCH_MS), [this] { Watch(); });
    }

    Json Report()
    {
        uint64_t overrun = 0;
        double usual = 0;
        double most = 0;
        ForEachEnd([&](const RealEnd& end) {
            overrun += end.GetEdge().GetDevice().CountOverrun();
            usual = std::max(usual, end.GetHealth().usualLateMilliseconds);
            most = std::max(most, end.GetHealth().mostLateMilliseconds);
        });
        Json flows = Json::array();
        for (size_t i = 0; i < m_flows.size(); ++i)
        {
            flows.push_back(CountMishaps(m_experiment.GetFlows()[i], m_flows[i].ends));
        }
        return {{"late_p99_ms", m_timekeeping.lateness.FindUsualMilliseconds()},
                {"late_max_ms", m_timekeeping.lateness.GetMostMilliseconds()},
                {"ends_late_p99_ms", usual},
                {"ends_late_max_ms", most},
                {"overrun", overrun},
                {"flows", flows}};
    }

    Json m_run;
    simulator::Experiment m_experiment;
    Words m_ownWords;
    Timekeeping m_timekeeping;
    std::deque<RealFlow> m_flows;
};

} // namespace

Json
DescribeEmulation(Json run)
{
    const Json written = run.at("flows");
    const simulator::Experiment experiment(std::move(run));
    Json answer = experiment.Describe();
    for (size_t i = 0; i < written.size(); ++i)
    {
        Json& ends = answer["flows"][i]["real"] = Json::array();
        for (const EndPlan& end : CastFlow(experiment.GetFlows()[i], written[i]).ends)
        {
            std::set<Words> commands;
            for (const Launch& launch : end.launches)
            {
                commands.insert(launch.words);
            }
            ends.push_back({{"receiver", WriteReceiver(end)},
                            {"is_ours", end.isOurs},
                            {"driver", end.driver},
                            {"commands", commands}});
        }
    }
    return answer;
}

void
Emulate(Json run, const Words& plugins, std::ostream& answer)
{
    Isolate();
    GlobalValue::Bind("SimulatorImplementationType", StringValue("ns3::RealtimeSimulatorImpl"));
    std::optional<Emulation> emulation;
    Simulator::ScheduleNow([&emulation] { emulation->Begin(); });
    emulation.emplace(std::move(run), plugins);
    emulation->Run(answer);
}

} // namespace ns3::mcc::emulator
