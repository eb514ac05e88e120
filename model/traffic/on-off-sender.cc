// SPDX-License-Identifier: GPL-2.0-only

#include "on-off-sender.h"

#include "heavy-tail.h"

#include "ns3/double.h"

#include <cmath>

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(OnOffSender);

TypeId
OnOffSender::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::mcc::OnOffSender")
            .SetParent<FlowSender>()
            .SetGroupName("Mcc")
            .AddAttribute("MeanOnTime",
                          "The mean length of a period in which the flow sends.",
                          TimeValue(Seconds(1)),
                          MakeTimeAccessor(&OnOffSender::m_meanOn),
                          MakeTimeChecker(MilliSeconds(1)))
            .AddAttribute("MeanOffTime",
                          "The mean length of a pause. With 0 the flow is always on.",
                          TimeValue(Time()),
                          MakeTimeAccessor(&OnOffSender::m_meanOff),
                          MakeTimeChecker(Time()))
            .AddAttribute("PeriodDistribution",
                          "How the lengths of both kinds of period are distributed.",
                          EnumValue(EXPONENTIAL),
                          MakeEnumMemberAccessor(&OnOffSender::m_distribution),
                          MakeEnumChecker(EXPONENTIAL, "Exponential", PARETO, "Pareto"))
            .AddAttribute("ParetoShape",
                          "The nearer to 1, the heavier the tail of Pareto periods.",
                          DoubleValue(1.5),
                          MakeDoubleAccessor(&OnOffSender::m_shape),
                          MakeDoubleChecker<double>(1.01, 1000));
    return tid;
}

int64_t
OnOffSender::AssignStreams(int64_t stream)
{
    const int64_t used = FlowSender::AssignStreams(stream);
    m_periodStream = stream + used;
    return MayPause() ? used + 1 : used;
}

void
OnOffSender::OnStart()
{
    if (!MayPause())
    {
        SwitchOn(Time::Max());
        return;
    }
    // Made only here, since each new variable shifts the streams that ns-3 assigns by itself.
    m_periods = CreateObject<UniformRandomVariable>();
    m_periods->SetStream(m_periodStream);
    BeginOnPeriod();
}

void
OnOffSender::BeginOnPeriod()
{
    const Time length = DrawPeriod(m_meanOn);
    SwitchOn(Now() + length);
    After(length, [this] {
        SwitchOff();
        After(DrawPeriod(m_meanOff), [this] { BeginOnPeriod(); });
    });
}

Time
OnOffSender::DrawPeriod(Time mean) const
{
    const double tail = 1 - m_periods->GetValue();
    const double means = m_distribution == PARETO ? InvertPareto(tail, m_shape) : -std::log(tail);
    return ScalePeriod(mean, means);
}

} // namespace ns3::mcc
