// SPDX-License-Identifier: GPL-2.0-only

#include "live-end.h"

#include "ns3/mcc-listen.h"
#include "ns3/uinteger.h"

#include <csignal>
#include <iomanip>
#include <iostream>

namespace ns3::mcc::emulator
{

namespace
{

/** 2025 began then. Counted from there, seconds keep their nanoseconds in a double. */
constexpr int64_t CLOCK_ORIGIN_SECONDS = 1735689600;

volatile std::sig_atomic_t g_isInterrupted = 0;

/** The host's own, so that one-way delays are as good as the hosts' synchronisation. */
class SystemClock : public HostClock
{
  public:
    Time Read(Time time) const override
    {
        return m_offset + time;
    }

    Time ToSimulated(Time delay) const override
    {
        return delay;
    }

  private:
    Time m_offset{Abs(ReadClock(CLOCK_REALTIME) - Seconds(CLOCK_ORIGIN_SECONDS))};
};

/** A line for each second. */
class StatusTable
{
  public:
    StatusTable(const SocketEnd& end, std::ostream& stream)
        : m_end(end),
          m_stream(stream)
    {
        const Ptr<FlowApplication> application = end.GetApplication();
        Listen<uint32_t>(application, "Sent", [this](uint32_t bytes) { m_second.bytes += bytes; });
        Listen<uint32_t, Time>(application, "Received", [this](uint32_t bytes, Time) {
            m_second.bytes += bytes;
            ++m_second.received;
        });
        Listen<uint32_t>(application, "Lost", [this](uint32_t lost) { m_second.lost += lost; });
        Listen<uint32_t>(application, "Level", [this](uint32_t level) { m_level = level; });
        Listen<const std::string&>(application, "Quit", [](const std::string& reason) {
            std::cerr << "It has quit: " << reason << ".\n";
        });
        PrintRow({"time_s", "rate_kbps", "level", "loss_ratio", "malformed", "unsent"});
        PlanRow();
    }

  private:
    struct Second
    {
        double bytes{0};
        double received{0};
        double lost{0};
    };

    static std::string Show(double number, int decimals = 0)
    {
        std::ostringstream text;
        text << std::fixed << std::setprecision(decimals) << number;
        return text.str();
    }

    void PlanRow()
    {
        Simulator::Schedule(Seconds(1), [this] {
            const auto [bytes, received, lost] = std::exchange(m_second, {});
            PrintRow({Show(ToSeconds(Simulator::Now())),
                      Show(bytes * 8 / 1000, 1),
                      m_level ? std::to_string(*m_level) : "-",
                      received > 0 ? Show(lost / (lost + received), 4) : "-",
                      std::to_string(FlowHandle(*m_end.GetApplication()).CountMalformed()),
                      std::to_string(m_end.GetHost().CountUnsent())});
            PlanRow();
        });
    }

    void PrintRow(const std::vector<std::string>& cells) const
    {
        for (const std::string& cell : cells)
        {
            m_stream << ' ' << std::setw(10) << cell;
        }
        m_stream << '\n' << std::flush;
    }

    const SocketEnd& m_end;
    std::ostream& m_stream;
    Second m_second;
    std::optional<uint32_t> m_level;
};

Ipv4AddressValue
ReadAddress(const Json& text)
{
    return {Ipv4Address(text.get<std::string>().c_str())};
}

} // namespace

void
RunLiveEnd(Json run, std::ostream& answer)
{
    const Json live = run.at("live");
    const bool isSender = !live.contains("source");
    SocketEnd end(std::move(run),
                  0,
                  isSender ? std::nullopt : std::optional(0),
                  {live.at("interface"), isSender, live.at("ttl"), live.value("max_rate", 0.0)});
    const Ptr<FlowApplication> application = end.GetApplication();
    application->SetAttribute("Port", UintegerValue(live.at("port")));
    application->SetAttribute(isSender ? "Destination" : "Group", ReadAddress(live.at("group")));
    if (!isSender)
    {
        application->SetAttribute("Source", ReadAddress(live.at("source")));
    }
    const Time last = live.contains("duration") ? simulator::ToTime(live["duration"]) : Time::Max();
    if (last != Time::Max())
    {
        Simulator::Schedule(last, [] {}); // wakes it
    }
    for (const int signal : {SIGINT, SIGTERM})
    {
        std::signal(signal, [](int) { g_isInterrupted = 1; });
    }

    StatusTable table(end, answer);
    application->SetClock(CreateObject<SystemClock>());
    end.Run(ReadClock(CLOCK_MONOTONIC),
            [last] { return g_isInterrupted != 0 || Simulator::Now() >= last; });
    // So that it can say goodbye.
    FlowHandle(*application).Retire();
    Simulator::Stop(TimeStep(2));
    Simulator::Run();
}

} // namespace ns3::mcc::emulator
