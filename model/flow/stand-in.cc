// SPDX-License-Identifier: GPL-2.0-only

#include "stand-in.h"

#include <cmath>

namespace ns3::mcc
{

const StandIn*
FlowHandle::FindStandIn(const FlowApplication& application)
{
    return application.m_standIn;
}

void
FlowHandle::SetStandIn(const StandIn* standIn) const
{
    m_application.m_standIn = standIn;
}

bool
FlowHandle::IsRunning() const
{
    return m_application.IsRunning();
}

void
FlowHandle::Retire() const
{
    m_application.Retire();
}

uint64_t
FlowHandle::CountMalformed() const
{
    return m_application.m_malformed;
}

void
FlowHandle::TraceSent(uint32_t wireBytes) const
{
    m_application.m_sentTrace(wireBytes);
}

void
FlowHandle::TraceReceived(uint32_t wireBytes, Time delay) const
{
    m_application.m_receivedTrace(wireBytes, delay);
}

void
FlowHandle::TraceFeedback(uint32_t wireBytes) const
{
    m_application.m_feedbackTrace(wireBytes);
}

void
FlowHandle::TraceQuit(const std::string& reason) const
{
    m_application.m_quitTrace(reason);
}

void
FlowHandle::TraceNumber(const std::string& source, double value) const
{
    if (source == "Rate")
    {
        m_application.m_rateTrace(value);
    }
    else if (source == "Level")
    {
        m_application.m_levelTrace(std::lround(value));
    }
    else if (source == "Rtt")
    {
        m_application.m_rttTrace(NanoSeconds(std::llround(value)));
    }
    else if (source == "BandwidthEstimate")
    {
        m_application.m_bandwidthTrace(value);
    }
    else if (source == "LossEstimate")
    {
        m_application.m_lossEstimateTrace(value);
    }
    else if (source == "Representative")
    {
        m_application.m_representativeTrace(value != 0);
    }
}

void
FlowHandle::TraceOwnMetric(const std::string& name, double value) const
{
    for (const MetricDefinition* metric : m_application.GetMetrics())
    {
        if (metric->name == name)
        {
            m_application.m_metricTrace(*metric, value);
        }
    }
}

void
FlowHandle::GiveSymbol(SymbolName name) const
{
    dynamic_cast<FlowReceiver&>(m_application).m_contentSink->OnSymbol(name);
}

} // namespace ns3::mcc
