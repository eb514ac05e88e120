// SPDX-License-Identifier: GPL-2.0-only

#include "mcc-content.h"

#include "ns3/file-carousel.h"
#include "ns3/file-sinks.h"
#include "ns3/mcc-listen.h"
#include "ns3/mcc-named-stream.h"
#include "ns3/tcp-flow-receiver.h"
#include "ns3/tcp-flow-sender.h"
#include "ns3/video-player.h"
#include "ns3/video-sources.h"

namespace ns3::mcc
{

namespace
{

constexpr int64_t MOST_SEGMENTS_IN_BUFFER = 1000;

bool
IsMulticast(const Flow& flow)
{
    return Protocol::Get(flow.protocol).IsMulticast();
}

std::optional<std::string>
FindCarriersFault(const Flow& flow)
{
    const auto tcp = DynamicCast<TcpFlowSender>(flow.sender);
    if (!IsMulticast(flow) && !tcp)
    {
        return flow.protocol +
               " cannot carry content; every multicast protocol and bundled TCP can";
    }
    if (tcp && !tcp->IsSteady())
    {
        return "a flow with web transfers or pauses cannot also carry content";
    }
    if (ContentSource::Of(*flow.sender) != nullptr)
    {
        return "the flow has content already";
    }
    if (ContentCarrier::Of(*flow.sender).room <= SYMBOL_NAME_SIZE)
    {
        return "packets of " + std::to_string(flow.sender->GetPacketSize()) +
               " bytes have no room for it beside their headers and a symbol's name";
    }
    return {};
}

uint64_t
CountSymbols(const FileContent& file, const Flow& flow)
{
    return (file.size - 1) / ContentCarrier::Of(*flow.sender).GetSymbolSize() + 1;
}

Time
GetSegment(const VideoContent& video)
{
    return video.segment.IsZero() ? Min(MilliSeconds(500), video.buffer / 4) : video.segment;
}

VideoLadder
CutLadder(const VideoContent& video, const Flow& flow)
{
    std::vector<double> rates;
    std::transform(video.rates.begin(),
                   video.rates.end(),
                   std::back_inserter(rates),
                   [](DataRate rate) { return static_cast<double>(rate.GetBitRate()); });
    return VideoLadder::Cut(rates,
                            GetSegment(video),
                            video.buffer,
                            IsMulticast(flow) ? video.fec : 0,
                            ContentCarrier::Of(*flow.sender));
}

void
AbortAt(const std::optional<std::string>& fault, const Flow& flow)
{
    NS_ABORT_MSG_IF(fault, "the content of flow " << flow.name << ": " << *fault);
}

/** @p makeSink is given each receiver and its number. */
template <typename MakeSink>
void
Attach(const Flow& flow, Ptr<ContentSource> source, MakeSink makeSink)
{
    ContentSource::Attach(*flow.sender, source);
    Listen<bool>(flow.sender, "Visit", [source](bool isRunning) {
        if (isRunning)
        {
            source->OnStart();
        }
    });
    for (size_t i = 0; i < flow.receivers.size(); ++i)
    {
        const Ptr<ContentSink> sink = makeSink(*flow.receivers[i], i);
        ContentSink::Attach(sink);
        Listen<bool>(flow.receivers[i], "Visit", [sink](bool isRunning) {
            sink->OnVisit(isRunning);
        });
        if (const auto tcp = DynamicCast<TcpFlowReceiver>(flow.receivers[i]))
        {
            tcp->SetOpening(DynamicCast<TcpFlowSender>(flow.sender)->GetOpening());
            tcp->SetRoom(source->carrier.room);
        }
    }
}

} // namespace

std::optional<std::string>
FileContent::FindFault(const Flow& flow) const
{
    if (size == 0)
    {
        return "a file's size must be more than 0";
    }
    if (auto fault = FindCarriersFault(flow))
    {
        return fault;
    }
    if (CountSymbols(*this, flow) > UINT32_MAX)
    {
        return "the file takes " + std::to_string(CountSymbols(*this, flow)) +
               " packets, and the limit is " + std::to_string(UINT32_MAX);
    }
    return {};
}

void
FileContent::Install(const Flow& flow) const
{
    AbortAt(FindFault(flow), flow);
    const FileBlocks blocks(CountSymbols(*this, flow), fec);
    const auto carrier = ContentCarrier::Of(*flow.sender);
    Attach(flow,
           Create<FileCarousel>(carrier, size, blocks),
           [&](FlowReceiver& receiver, size_t i) -> Ptr<ContentSink> {
               if (!IsMulticast(flow) || carrier.repairs)
               {
                   return Create<DownloadSink>(receiver, size);
               }
               const int64_t stream = NamedStream(flow.name, "decoder " + std::to_string(i));
               return Create<CarouselSink>(receiver, blocks, stream);
           });
}

std::optional<std::string>
VideoContent::FindFault(const Flow& flow) const
{
    if (rates.empty() || rates.size() > VideoSymbol::MOST_QUALITIES || rates[0].GetBitRate() == 0 ||
        std::adjacent_find(rates.begin(), rates.end(), std::greater_equal()) != rates.end())
    {
        return "a video needs 1 to 255 rates above 0, each higher than the one before";
    }
    if (std::isnan(fec) || fec < 0 || fec > 1)
    {
        return "a video's fec must be from 0 to 1";
    }
    const Time length = GetSegment(*this);
    if (length < MilliSeconds(1) || buffer <= length * 2)
    {
        return "a segment must last at least 1 ms, and less than half of the buffer, since it is "
               "first filmed and then sent";
    }
    if (buffer > length * MOST_SEGMENTS_IN_BUFFER)
    {
        return "the buffer may hold at most 1000 segments";
    }
    if (auto fault = FindCarriersFault(flow))
    {
        return fault;
    }
    const VideoLadder ladder = CutLadder(*this, flow);
    if (Protocol::Get(flow.protocol).kind == ProtocolKind::LAYERED && !ladder.isStacked)
    {
        return flow.protocol + " does not tell its layers, over which the qualities must stack";
    }
    if (std::any_of(ladder.rungs.begin(), ladder.rungs.end(), [](const VideoLadder::Rung& rung) {
            return rung.sent == VideoSymbol::MOST_IN_A_SEGMENT;
        }))
    {
        return "a segment would take 16 million packets or more";
    }
    return {};
}

void
VideoContent::Install(const Flow& flow) const
{
    AbortAt(FindFault(flow), flow);
    const auto carrier = ContentCarrier::Of(*flow.sender);
    const auto ladder = std::make_shared<const VideoLadder>(CutLadder(*this, flow));
    Attach(flow,
           ladder->isStacked ? Ptr<ContentSource>(Create<StackedVideoSource>(carrier, ladder))
                             : Ptr<ContentSource>(Create<SwitchedVideoSource>(carrier, ladder)),
           [&](FlowReceiver& receiver, size_t) {
               return Create<VideoPlayer>(receiver, *flow.sender, ladder);
           });
}

} // namespace ns3::mcc
