// SPDX-License-Identifier: GPL-2.0-only

#include "end-reports.h"

#include "system/real-host.h"

#include "ns3/mcc-listen.h"

namespace ns3::mcc::emulator
{

namespace
{

constexpr int64_t GATHERING_MS = 5;
constexpr size_t MOST_IN_A_MESSAGE = 100;
constexpr size_t LONGEST_MESSAGE = 1 << 16;
constexpr int EMULATED_TTL = 64;

/** A report is a list of a name and values. They are gathered, since a packet may cause several. */
class Reporter
{
  public:
    Reporter(const SocketEnd& end, const Descriptor& socket)
        : m_end(end),
          m_socket(socket)
    {
        for (const char* const name : {"Rate", "BandwidthEstimate", "LossEstimate"})
        {
            Pass<double>(name);
        }
        Pass<uint32_t>("Level");
        Pass<bool>("Representative");
        Pass<const std::string&, std::string>("Quit");
        Listen<Time>(end.GetApplication(), "Rtt", [this](Time rtt) {
            Add({"Rtt", rtt.GetNanoSeconds()});
        });
        Listen<const MetricDefinition&, double>(
            end.GetApplication(),
            "Metric",
            [this](const MetricDefinition& metric, double value) {
                Add({"Metric", value, metric.name});
            });
        PlanHealth();
    }

    void TellHealth()
    {
        Add({"Health",
             m_end.GetLateness().FindUsualMilliseconds(),
             m_end.GetLateness().GetMostMilliseconds(),
             FlowHandle(*m_end.GetApplication()).CountMalformed()});
        Flush();
    }

  private:
    template <typename Value, typename Reported = double>
    void Pass(const char* name)
    {
        Listen<Value>(m_end.GetApplication(), name, [this, name](Value value) {
            Add({name, static_cast<Reported>(value)});
        });
    }

    void PlanHealth()
    {
        Simulator::Schedule(MilliSeconds(250), [this] {
            TellHealth();
            PlanHealth();
        });
    }

    void Add(Json report)
    {
        m_reports.push_back(std::move(report));
        m_flush.SetAtLatest(MilliSeconds(GATHERING_MS));
        if (m_reports.size() == MOST_IN_A_MESSAGE)
        {
            Flush();
        }
    }

    void Flush()
    {
        m_flush.Cancel();
        m_socket.WriteAll(std::exchange(m_reports, Json::array()).dump());
    }

    const SocketEnd& m_end;
    const Descriptor& m_socket;
    Json m_reports = Json::array();
    Alarm m_flush{[this] { Flush(); }};
};

/** JSON has no infinity and no NaN, and the recorder is to refuse those. */
double
ToNumber(const Json& value)
{
    return value.is_null() ? NAN : value.get<double>();
}

} // namespace

void
RunReportingEnd(Json run)
{
    const Json place = run.at("end");
    const bool isSender = place.at(1).is_null();
    SocketEnd end(std::move(run),
                  place.at(0),
                  isSender ? std::nullopt : std::optional(place.at(1).get<size_t>()),
                  {RealHost::INTERFACE, isSender, EMULATED_TTL});
    const Descriptor socket(REPORT_SOCKET, "report");
    Reporter reporter(end, socket);
    socket.WriteAll("!");
    int64_t epoch = 0;
    Checked(read(socket.Get(), &epoch, sizeof epoch), "hear when the run begins");
    const auto receiver = DynamicCast<FlowReceiver>(end.GetApplication());
    end.Run(NanoSeconds(epoch),
            [receiver] { return receiver && receiver->GetFileCompletion() < Simulator::Now(); });
    reporter.TellHealth();
}

EndReports::EndReports(Descriptor socket, FlowApplication& application)
    : m_socket(std::move(socket)),
      m_application(application)
{
}

bool
EndReports::AwaitReady() const
{
    char word = 0;
    return read(m_socket.Get(), &word, 1) == 1;
}

void
EndReports::TellEpoch(Time epoch) const
{
    const int64_t nanoseconds = epoch.GetNanoSeconds();
    send(m_socket.Get(), &nanoseconds, sizeof nanoseconds, MSG_NOSIGNAL);
}

void
EndReports::TraceWaiting()
{
    static std::array<char, LONGEST_MESSAGE> message;
    for (ssize_t size = 0;
         (size = recv(m_socket.Get(), message.data(), message.size(), MSG_DONTWAIT)) > 0;)
    {
        for (const Json& report : Json::parse(message.data(), message.data() + size))
        {
            Trace(report);
        }
    }
}

void
EndReports::Trace(const Json& report)
{
    const FlowHandle handle(m_application);
    const std::string name = report.at(0);
    const Json& value = report.at(1);
    if (name == "Health")
    {
        m_health = {value, report.at(2), report.at(3)};
    }
    else if (name == "Quit")
    {
        handle.TraceQuit(value);
    }
    else if (name == "Metric")
    {
        handle.TraceOwnMetric(report.at(2), ToNumber(value));
    }
    else
    {
        handle.TraceNumber(name, ToNumber(value));
    }
}

} // namespace ns3::mcc::emulator
