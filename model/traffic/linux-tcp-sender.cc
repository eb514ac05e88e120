// SPDX-License-Identifier: GPL-2.0-only

#include "linux-tcp-sender.h"

#include "linux-tcp-receiver.h"
#include "tcp-connection.h"

#include "ns3/bbr-controller.h"
#include "ns3/boolean.h"
#include "ns3/cubic-controller.h"
#include "ns3/linux-tcp.h"
#include "ns3/mcc-protocol.h"
#include "ns3/uinteger.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(LinuxTcpSender);

namespace
{

constexpr uint32_t LINUX_TCP_OVERHEAD = DATAGRAM_OVERHEAD + LINUX_TCP_HEADER_SIZE;

bool
RegisterLinux(const std::string& name, const std::string& control, const std::string& summary)
{
    return Protocol::Register(ProtocolBasis::SPECIFICATION,
                              {name,
                               ProtocolKind::TCP,
                               summary,
                               LinuxTcpSender::GetTypeId(),
                               LinuxTcpReceiver::GetTypeId(),
                               {{"LinuxControl", control}}});
}

const bool LINUX_TCP_REGISTERED =
    RegisterLinux("linux-reno", "Reno", "TCP with Reno, as Linux runs it") &&
    RegisterLinux("linux-cubic", "Cubic", "TCP with CUBIC, as Linux runs it by default") &&
    RegisterLinux("linux-bbr", "Bbr", "TCP with BBR version 1, as Linux runs it");

class LinuxConnection : public TcpConnection
{
  public:
    LinuxConnection(TcpFlowSender& sender,
                    const TcpOrder& order,
                    uint32_t maxWindow,
                    bool usesEcn,
                    std::unique_ptr<WindowController> controller)
        : TcpConnection(sender, order),
          m_segmentBytes(sender.GetPacketSize() - LINUX_TCP_OVERHEAD),
          m_usesEcn(usesEcn),
          m_tcp({maxWindow, CountSegments(m_segmentBytes)}, std::move(controller)),
          m_deadline(sender, [this] { Act(m_tcp.OnDeadline(Now())); }),
          m_nextBurst(sender, [this] { SendBurst(); })
    {
    }

  private:
    void Open() override
    {
        OpenFeed([this] { Act({}); });
        Act({});
    }

    void SetPaused(bool isPaused) override
    {
        m_tcp.SetPaused(isPaused);
        Act({});
    }

    void OnAnswer(const ConnectionHeader& header, WireReader& wire) override
    {
        if (const auto ack = LinuxAck::Read(header, wire))
        {
            Act(m_tcp.OnAck(*ack, Now()));
        }
        if (m_tcp.IsDone())
        {
            SayClosed();
            Finish();
        }
    }

    void Act(const LinuxTcp::Outcome& outcome)
    {
        if (outcome.lost > 0)
        {
            TraceLost(outcome.lost);
        }
        if (outcome.hasNewRtt)
        {
            TraceRtt(m_tcp.GetRtt().GetSmoothed());
        }
        if (TcpFeed* const feed = GetFeed())
        {
            feed->Acknowledge(m_tcp.GetLastAcknowledged());
            feed->Fill(m_tcp.GetLastSent());
            m_tcp.SetAvailable(feed->GetLast());
        }
        const Time now = Now();
        if (m_tcp.WantsToSend() && !m_nextBurst.IsSet())
        {
            // Pacing breaks the phase locks of drop-tail by itself.
            const auto pacedUntil = m_tcp.GetPacedUntil();
            m_nextBurst.Set(pacedUntil ? *pacedUntil - now : DrawJitter());
        }
        if (const Time deadline = m_tcp.GetDeadline(); deadline != Time::Max())
        {
            m_deadline.Set(deadline - now);
        }
    }

    void SendBurst()
    {
        for (const LinuxSegment& segment : m_tcp.TakeSegments(Now()))
        {
            WireWriter wire = segment.Write(GetOrder().number);
            if (segment.sequence == 0)
            {
                SendBare(wire);
                continue;
            }
            const uint32_t bytes =
                segment.isLast ? (*GetOrder().bytes - 1) % m_segmentBytes + 1 : m_segmentBytes;
            SendData(wire.Trailer(GetName(segment.sequence)),
                     LINUX_TCP_OVERHEAD + bytes,
                     m_usesEcn && !segment.isRepeated);
        }
        Act({});
    }

    uint32_t m_segmentBytes;
    bool m_usesEcn;
    LinuxTcp m_tcp;
    FlowTimer m_deadline;
    FlowTimer m_nextBurst;
};

} // namespace

TypeId
LinuxTcpSender::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::mcc::LinuxTcpSender")
            .SetParent<TcpFlowSender>()
            .SetGroupName("Mcc")
            .AddConstructor<LinuxTcpSender>()
            .AddAttribute("LinuxControl",
                          "The congestion control, which the protocol's name chooses.",
                          EnumValue(CUBIC),
                          MakeEnumMemberAccessor(&LinuxTcpSender::m_control),
                          MakeEnumChecker(RENO, "Reno", CUBIC, "Cubic", BBR, "Bbr"))
            .AddAttribute("MaxWindow",
                          "The most packets from the first that is unacknowledged to the last that "
                          "is sent. It stands for the socket buffers of both ends.",
                          UintegerValue(200000),
                          MakeUintegerAccessor(&LinuxTcpSender::m_maxWindow),
                          MakeUintegerChecker<uint32_t>(1, 100000000))
            .AddAttribute(
                "UseEcn",
                "Whether routers may mark data instead of dropping it. BBR ignores marks.",
                BooleanValue(false),
                MakeBooleanAccessor(&LinuxTcpSender::m_usesEcn),
                MakeBooleanChecker());
    return tid;
}

uint32_t
LinuxTcpSender::GetHeaderSize() const
{
    return LINUX_TCP_HEADER_SIZE + 1; // and one byte of data
}

uint32_t
LinuxTcpSender::CountBytesBeforeContent() const
{
    return LINUX_TCP_OVERHEAD;
}

Ptr<TcpConnection>
LinuxTcpSender::MakeConnection(const TcpOrder& order)
{
    std::unique_ptr<WindowController> controller;
    switch (m_control)
    {
    case RENO:
        controller = std::make_unique<LinuxRenoController>();
        break;
    case CUBIC:
        controller = std::make_unique<CubicController>();
        break;
    case BBR:
        controller = std::make_unique<BbrController>(GetPacketSize() - LINUX_TCP_OVERHEAD,
                                                     [this] { return Draw(); });
    }
    return Create<LinuxConnection>(*this, order, m_maxWindow, m_usesEcn, std::move(controller));
}

} // namespace ns3::mcc
