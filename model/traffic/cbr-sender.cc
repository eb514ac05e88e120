// SPDX-License-Identifier: GPL-2.0-only

#include "cbr-sender.h"

#include "cbr-receiver.h"
#include "traffic-messages.h"

#include "ns3/mcc-protocol.h"
#include "ns3/string.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(CbrSender);

namespace
{
const bool REGISTERED = Protocol::Register({"cbr",
                                            ProtocolKind::UNRESPONSIVE,
                                            "A constant bit rate, which may change in steps",
                                            CbrSender::GetTypeId(),
                                            CbrReceiver::GetTypeId()});
}

TypeId
CbrSender::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::mcc::CbrSender")
                                  .SetParent<OnOffSender>()
                                  .SetGroupName("Mcc")
                                  .AddConstructor<CbrSender>()
                                  .AddAttribute("Rate",
                                                "The rate on the wire, or its steps.",
                                                StringValue("100kbps"),
                                                MakeRateStepsAccessor(&CbrSender::m_rate),
                                                MakeRateStepsChecker());
    return tid;
}

uint32_t
CbrSender::GetHeaderSize() const
{
    return TrafficHeader::SIZE;
}

void
CbrSender::SwitchOn(Time end)
{
    const Time now = Now();
    for (auto step = m_rate.steps.begin(); step != m_rate.steps.end(); ++step)
    {
        const auto next = std::next(step);
        const Time from = Max(step->first, now);
        const Time to = next == m_rate.steps.end() ? end : Min(next->first, end);
        const auto rate = static_cast<double>(step->second.GetBitRate());
        if (from < to)
        {
            After(from - now, [this, rate, to] { BeginStep(rate, to.GetSeconds()); });
        }
    }
}

void
CbrSender::SwitchOff()
{
    m_rateTrace(0);
}

void
CbrSender::OnStop()
{
    SwitchOff();
}

void
CbrSender::BeginStep(double rate, double endSeconds)
{
    m_rateTrace(rate);
    if (rate > 0)
    {
        const double period = GetPacketSeconds(rate);
        PlanPacket(Now().GetSeconds() + Draw() * period, period, endSeconds);
    }
}

void
CbrSender::PlanPacket(double seconds, double period, double endSeconds)
{
    if (seconds >= endSeconds)
    {
        return;
    }
    After(DrawWaitUntil(seconds), [this, seconds, period, endSeconds] {
        WireWriter wire = TrafficHeader{TrafficHeader::Type::CBR, m_sequence++}.Write();
        SendData(wire, GetDestination());
        PlanPacket(seconds + period, period, endSeconds);
    });
}

} // namespace ns3::mcc
