// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_CONTENT_SEAM_H
#define MCC_CONTENT_SEAM_H

#include "flow-metric.h"

#include "ns3/nstime.h"
#include "ns3/simple-ref-count.h"

#include <memory>
#include <optional>
#include <vector>

namespace ns3::mcc
{

class FlowReceiver;
class FlowSender;

/** What a packet holds. It takes the packet's last bytes, where no protocol's header reaches. */
using SymbolName = uint64_t;
constexpr uint32_t SYMBOL_NAME_SIZE = sizeof(SymbolName);

/** All that content knows of the sender that carries it. */
struct ContentCarrier
{
    uint32_t packetSize{0};
    uint32_t room{0};             //!< the bytes of a packet that its headers leave
    std::vector<double> layers{}; //!< their mean rates in bit/s; none if it sends one stream
    /** Whether its protocol repairs losses. It then numbers a file's symbols itself. */
    bool repairs{false};

    static ContentCarrier Of(const FlowSender& sender);

    uint32_t GetSymbolSize() const
    {
        return room - SYMBOL_NAME_SIZE;
    }
};

/** Where a packet stands in its session. */
struct PacketPlace
{
    uint32_t layer{0};
    uint64_t sequence{0}; //!< within the layer. It counts those that a sleeping layer skips
    double rateBelow{0};  //!< of the lower layers together at this moment, in bit/s
    double rate{0};       //!< of its own layer
};

/** What results need to know of a flow's content. */
struct ContentOutline
{
    uint64_t fileSize{0}; //!< 0 for a video
    Time buffer{};        //!< of a video
    double topRate{0};    //!< the bit/s on the wire that a video's best quality takes
};

/** The symbols that one reliable connection sends, as they come into being. */
class ContentStream
{
  public:
    virtual ~ContentStream() = default;

    /** The next one, or none until GetWait() has passed. */
    virtual std::optional<SymbolName> Take() = 0;
    virtual Time GetWait() const = 0;
    /** The receiver has the first so many that were taken. */
    virtual void OnAcknowledged(int64_t symbols) = 0;
};

/** Says what a sender's packets hold. It has no say in when they leave. */
class ContentSource : public SimpleRefCount<ContentSource>
{
  public:
    ContentSource(ContentCarrier carrier, ContentOutline outline)
        : carrier(std::move(carrier)),
          outline(std::move(outline))
    {
    }

    virtual ~ContentSource() = default;

    static void Attach(FlowSender& sender, Ptr<ContentSource> source);
    /** Null if @p sender has no content. */
    static const ContentSource* Of(const FlowSender& sender);

    /** Whether the last bytes of a packet are a SymbolName. */
    bool HasNames() const
    {
        return !carrier.repairs || outline.fileSize == 0;
    }

    /** The sender is about to start. */
    virtual void OnStart()
    {
    }

    /** For a packet of a multicast session. */
    virtual SymbolName NameSymbol(const PacketPlace& place) = 0;

    /** Whether a layer's packets use symbols up even if nobody hears them, and so may not sleep. */
    virtual bool KeepsAwake(double /*rateBelow*/) const
    {
        return false;
    }

    /** For a reliable connection. Null for a file, whose bytes need no names there. */
    virtual std::unique_ptr<ContentStream> OpenStream() const
    {
        return nullptr;
    }

    const ContentCarrier carrier;
    const ContentOutline outline;
};

/** Counts what reaches one receiver, through all of its visits. */
class ContentSink : public SimpleRefCount<ContentSink>
{
  public:
    explicit ContentSink(FlowReceiver& receiver)
        : m_receiver(receiver)
    {
    }

    virtual ~ContentSink() = default;

    /** To the receiver for which it was made. */
    static void Attach(Ptr<ContentSink> sink);
    /** Null if @p receiver has no content. */
    static const ContentSink* Of(const FlowReceiver& receiver);

    /** Of the file that @p receiver's own protocol is to gather, or 0 if there is none. */
    static uint64_t FindFileSize(const FlowReceiver& receiver);
    /** That protocol has all of it. */
    static void CompleteFile(const FlowReceiver& receiver);

    /** The receiver is about to start, or has stopped. */
    virtual void OnVisit(bool /*isRunning*/)
    {
    }

    /** Once for each packet. Those of a reliable connection come in order. */
    virtual void OnSymbol(SymbolName /*name*/)
    {
    }

    /** A reliable connection of this visit has delivered so many bytes in all. */
    virtual void OnStream(uint64_t /*bytes*/)
    {
    }

    /** The bytes that a new connection can leave out. */
    virtual uint64_t CountHeldBytes() const
    {
        return 0;
    }

    /** All that it may give to Report(). */
    virtual std::vector<const MetricDefinition*> ListMetrics() const
    {
        return {};
    }

  protected:
    void Report(const MetricDefinition& metric, double value) const;
    /** The receiver has all that it came for, and leaves for good. */
    void Complete() const;

  private:
    virtual uint64_t GetStreamSize() const
    {
        return 0;
    }

    FlowReceiver& m_receiver;
};

} // namespace ns3::mcc

#endif // MCC_CONTENT_SEAM_H
