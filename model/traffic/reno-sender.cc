// SPDX-License-Identifier: GPL-2.0-only

#include "reno-sender.h"

#include "reno-receiver.h"
#include "tcp-connection.h"

#include "ns3/mcc-compat.h"
#include "ns3/mcc-protocol.h"
#include "ns3/uinteger.h"

#include <utility>

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(RenoSender);

namespace
{

const bool RENO_REGISTERED = Protocol::Register({"tcp",
                                                 ProtocolKind::TCP,
                                                 "TCP Reno as ns-2 models it",
                                                 RenoSender::GetTypeId(),
                                                 RenoReceiver::GetTypeId()});

/** As in ns-2, a transfer consists of whole packets. */
class RenoConnection : public TcpConnection
{
  public:
    RenoConnection(TcpFlowSender& sender,
                   const TcpOrder& order,
                   uint32_t maxWindow,
                   RenoController::Vintage vintage)
        : TcpConnection(sender, order),
          m_packetSize(sender.GetPacketSize()),
          m_controller(
              maxWindow,
              vintage,
              CountSegments(
                  std::max(m_packetSize - DATAGRAM_OVERHEAD - ConnectionHeader::SIZE, 1U))),
          m_timeout(sender, [this] { Act(m_controller.OnTimeout(Now())); })
    {
    }

  private:
    void Open() override
    {
        OpenFeed([this] { Act({}); });
        Act(m_controller.Open(Now()));
    }

    void SetPaused(bool isPaused) override
    {
        if (isPaused)
        {
            m_controller.Pause();
        }
        else
        {
            Act(m_controller.Resume(Now()));
        }
    }

    void OnAnswer(const ConnectionHeader& header, WireReader& /*wire*/) override
    {
        if (header.type == ConnectionHeader::Type::RENO_ACK)
        {
            Act(m_controller.OnAck(header.sequence, Now()));
        }
        if (m_controller.IsDone())
        {
            SayClosed();
            Finish();
        }
    }

    void OnClose() override
    {
        m_timeout.Cancel(); // segments that wait for their jitter keep this object alive
    }

    /** Send what the window has decided on, and report what it has learnt. */
    void Act(RenoController::Segments segments)
    {
        const Time now = Now();
        for (bool isFed = GetFeed() != nullptr; isFed;)
        {
            GetFeed()->Acknowledge(m_controller.GetLastAcknowledged());
            GetFeed()->Fill(m_controller.GetLastSent());
            const auto more = m_controller.Offer(GetFeed()->GetLast(), now);
            segments.insert(segments.end(), more.begin(), more.end());
            isFed = !more.empty();
        }
        if (m_controller.IsIdle())
        {
            m_timeout.Cancel();
        }
        else
        {
            m_timeout.Set(m_controller.GetDeadline() - now);
        }
        // One draw for a whole burst would leave a phase effect with the period of a packet's time.
        for (const int64_t sequence : segments)
        {
            // Never ahead of earlier segments: reordering would look like loss.
            m_lastDeparture = Max(m_lastDeparture, now + DrawJitter());
            After(m_lastDeparture - now,
                  [this, sequence, name = GetName(sequence)] { SendSegment(sequence, name); });
        }
        if (std::exchange(m_tracedLosses, m_controller.GetLosses()) != m_controller.GetLosses())
        {
            TraceLost(1);
        }
        if (std::exchange(m_tracedRttSamples, m_controller.GetRttSamples()) !=
            m_controller.GetRttSamples())
        {
            TraceRtt(m_controller.GetSmoothedRtt());
        }
    }

    void SendSegment(int64_t sequence, SymbolName name) const
    {
        WireWriter wire =
            ConnectionHeader{ConnectionHeader::Type::RENO_SEGMENT, GetOrder().number, sequence}
                .Write();
        if (sequence == 0)
        {
            SendBare(wire);
        }
        else
        {
            SendData(wire.Trailer(name), m_packetSize);
        }
    }

    uint32_t m_packetSize;
    RenoController m_controller;
    Time m_lastDeparture;
    uint64_t m_tracedLosses{0};
    uint64_t m_tracedRttSamples{0};
    FlowTimer m_timeout;
};

} // namespace

TypeId
RenoSender::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::mcc::RenoSender")
            .SetParent<TcpFlowSender>()
            .SetGroupName("Mcc")
            .AddConstructor<RenoSender>()
            .AddAttribute("MaxWindow",
                          "The largest window, in packets.",
                          UintegerValue(2000),
                          MakeUintegerAccessor(&RenoSender::m_maxWindow),
                          MakeUintegerChecker<uint32_t>(1))
            .AddAttribute(
                "Vintage",
                "Late is the Reno of ns-2.35. Early is our reconstruction of ns-2.1b6's: a clock "
                "of 100 ms, no limited transmit, halving to whole packets, and a fast retransmit "
                "for each loss in a window.",
                EnumValue(RenoController::LATE),
                MakeEnumMemberAccessor(&RenoSender::m_vintage),
                MakeEnumChecker(RenoController::LATE, "Late", RenoController::EARLY, "Early"));
    return tid;
}

uint32_t
RenoSender::GetHeaderSize() const
{
    return ConnectionHeader::SIZE;
}

Ptr<TcpConnection>
RenoSender::MakeConnection(const TcpOrder& order)
{
    return Create<RenoConnection>(*this, order, m_maxWindow, m_vintage);
}

} // namespace ns3::mcc
