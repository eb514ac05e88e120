// SPDX-License-Identifier: GPL-2.0-only

// A single-rate protocol outside mcc's sources. Like TCP, it speeds up a little in each round trip,
// and halves its rate after a loss. Every receiver reports, so it suits small groups only.

#include "ns3/double.h"
#include "ns3/log.h"
#include "ns3/mcc-protocol.h"
#include "ns3/single-rate-receiver.h"
#include "ns3/single-rate-sender.h"

using namespace ns3;
using namespace ns3::mcc;

NS_LOG_COMPONENT_DEFINE("AimdRate");

namespace
{

// A data packet has two fields of our own: when it was sent, and the sender's estimate of the RTT.
constexpr uint32_t HEADER_SIZE = SINGLE_RATE_HEADER_SIZE + 8 + 8;
constexpr double LOWEST_RATE = 8e3; // bit/s

class AimdRateSender : public SingleRateSender
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid =
            TypeId("AimdRateSender")
                .SetParent<SingleRateSender>()
                .AddConstructor<AimdRateSender>()
                .AddAttribute("Increase",
                              "Packets per RTT that the rate gains in each RTT.",
                              DoubleValue(0.5),
                              MakeDoubleAccessor(&AimdRateSender::m_increase),
                              MakeDoubleChecker<double>(0.01, 10));
        return tid;
    }

    uint32_t GetHeaderSize() const override
    {
        return HEADER_SIZE;
    }

  private:
    void OnStart() override
    {
        m_cutAt = Now();
        ChangeRate(LOWEST_RATE, {"it starts"});
    }

    void WriteFields(uint32_t /*sequence*/, WireWriter& wire) override
    {
        wire.Nanoseconds(Now()).Nanoseconds(m_rtt);
    }

    void OnFeedback(ReceiverId /*receiver*/, WireReader& fields) override
    {
        const Time sentAt = fields.Nanoseconds();
        const Time lossAt = fields.Nanoseconds();
        if (!fields.IsValid())
        {
            return;
        }
        // The estimate rises at once and falls slowly, so it leans towards the furthest receiver.
        const Time sample = Now() - sentAt;
        m_rtt = Max(sample, (m_rtt * 7 + sample) / 8);
        m_rttTrace(m_rtt);

        if (lossAt > m_cutAt) // an older loss has had its cut
        {
            m_cutAt = Now();
            m_cuts.Add();
            ChangeRate(m_bitRate / 2, {"a receiver has lost a packet"});
        }
        else if (sentAt >= m_cutAt)
        {
            const double rtt = m_rtt.GetSeconds();
            const double roundTrips = std::min((Now() - m_changedAt).GetSeconds() / rtt, 2.0);
            const double step = roundTrips * m_increase * 8 * GetPacketSize() / rtt;
            ChangeRate(m_bitRate + step, {"no loss; the RTT in ms is", 1e3 * rtt});
        }
    }

    void ChangeRate(double rate, const RateReason& reason)
    {
        m_bitRate = std::min(std::max(rate, LOWEST_RATE), GetMaxRate());
        m_changedAt = Now();
        SetRateBecause(m_bitRate, reason);
        m_silence.Set((m_rtt + GetGap()) * 4);
    }

    double m_increase{0};
    double m_bitRate{0};
    Time m_rtt{MilliSeconds(100)};
    Time m_cutAt;
    Time m_changedAt;
    FlowTimer m_silence{*this, [this] { ChangeRate(m_bitRate / 2, {"no receiver reports"}); }};
    MetricCounter m_cuts{*this, "cuts", "Cuts of the rate"};
};

class AimdRateReceiver : public SingleRateReceiver
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid = TypeId("AimdRateReceiver")
                                      .SetParent<SingleRateReceiver>()
                                      .AddConstructor<AimdRateReceiver>();
        return tid;
    }

  private:
    uint32_t GetHeaderSize() const override
    {
        return HEADER_SIZE;
    }

    void OnStart() override
    {
        m_lossAt = Time(); // a receiver that comes back starts afresh
        m_reportDue = Now();
    }

    void OnData(const SingleRateArrival& arrival, WireReader& fields) override
    {
        const Time sentAt = fields.Nanoseconds();
        const Time rtt = fields.Nanoseconds();
        if (arrival.gap > 0)
        {
            NS_LOG_INFO("packets lost before number " << arrival.sequence << ": " << arrival.gap);
            m_lossAt = sentAt;
        }
        if (arrival.gap > 0 || Now() >= m_reportDue)
        {
            // Each report repeats the latest loss, so it does no harm if a report is lost too.
            SendFeedback(BeginFeedback().Nanoseconds(sentAt).Nanoseconds(m_lossAt));
            m_reportDue = Now() + Seconds(rtt.GetSeconds() * (0.5 + Draw()));
        }
    }

    Time m_lossAt; // when the packet after the latest gap was sent, by the sender's clock
    Time m_reportDue;
};

const bool REGISTERED = Protocol::Register({"aimd-rate",
                                            ProtocolKind::SINGLE_RATE,
                                            "A little faster each round trip, half after a loss",
                                            AimdRateSender::GetTypeId(),
                                            AimdRateReceiver::GetTypeId()});

} // namespace
