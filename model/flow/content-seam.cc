// SPDX-License-Identifier: GPL-2.0-only

#include "content-seam.h"

#include "flow-receiver.h"
#include "flow-sender.h"

namespace ns3::mcc
{

ContentCarrier
ContentCarrier::Of(const FlowSender& sender)
{
    const uint32_t size = sender.GetPacketSize();
    return {size,
            size - std::min(size, sender.CountBytesBeforeContent()),
            sender.ListLayersForContent(),
            sender.RepairsItsLosses()};
}

void
ContentSource::Attach(FlowSender& sender, Ptr<ContentSource> source)
{
    sender.m_contentSource = source;
}

const ContentSource*
ContentSource::Of(const FlowSender& sender)
{
    return PeekPointer(sender.m_contentSource);
}

void
ContentSink::Attach(Ptr<ContentSink> sink)
{
    sink->m_receiver.m_contentSink = sink;
}

const ContentSink*
ContentSink::Of(const FlowReceiver& receiver)
{
    return PeekPointer(receiver.m_contentSink);
}

uint64_t
ContentSink::FindFileSize(const FlowReceiver& receiver)
{
    return receiver.m_contentSink ? receiver.m_contentSink->GetStreamSize() : 0;
}

void
ContentSink::CompleteFile(const FlowReceiver& receiver)
{
    receiver.m_contentSink->Complete();
}

void
ContentSink::Report(const MetricDefinition& metric, double value) const
{
    m_receiver.m_metricTrace(metric, value);
}

void
ContentSink::Complete() const
{
    m_receiver.Retire();
}

} // namespace ns3::mcc
