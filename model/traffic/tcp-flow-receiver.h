// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_TCP_FLOW_RECEIVER_H
#define MCC_TCP_FLOW_RECEIVER_H

#include "ns3/connection-messages.h"
#include "ns3/flow-receiver.h"

#include <map>

namespace ns3::mcc
{

/** The receiving end of any of our TCP flows. It tells the sender when it comes and goes. */
class TcpFlowReceiver : public FlowReceiver
{
  public:
    static TypeId GetTypeId();

    /** As its sender has it. */
    void SetOpening(TcpOpening opening)
    {
        m_opening = opening;
    }

    /** The bytes of data in each of its sender's segments, which a flow's content tells it. */
    void SetRoom(uint32_t bytes)
    {
        m_room = bytes;
    }

  protected:
    uint32_t GetRoom() const
    {
        return m_room;
    }

    /** A datagram of a connection. @p wire stands after @p header. */
    virtual void OnSegment(const ConnectionHeader& /*header*/,
                           WireReader& /*wire*/,
                           const Payload& /*packet*/)
    {
    }

    /** That connection will send no more. */
    virtual void OnClosed(uint32_t /*connection*/)
    {
    }

    TcpOpening GetOpening() const
    {
        return m_opening;
    }

    /** A handshake shows that the sender has heard the request. */
    void StopAsking();

    /** Trace a segment of data that is new. Content gets it once all before it have come. */
    void CountSegment(const ConnectionHeader& header, const Payload& packet, uint32_t headerSize);

    /** Null if the flow has no content. */
    ContentSink* GetContentSink() const
    {
        return PeekPointer(m_contentSink);
    }

    void OnStart() override;
    void OnStop() override;

  private:
    /** One connection's content. */
    struct Reassembly
    {
        int64_t next{1};
        uint64_t bytes{0};
        /** The name and the bytes of each segment that waits for an earlier one. */
        std::map<int64_t, std::pair<SymbolName, uint32_t>> early;
    };

    void OnPacketFromSender(const Payload& packet, Ipv4Address destination) final;
    void Ask();
    void Tell(ConnectionHeader::Type type);

    TcpOpening m_opening{TcpOpening::AT_START};
    uint32_t m_room{0};
    bool m_isServed{false};
    int64_t m_visit{-1};
    std::map<uint32_t, Reassembly> m_reassemblies;
    FlowTimer m_nextRequest{*this, [this] { Ask(); }};
};

} // namespace ns3::mcc

#endif // MCC_TCP_FLOW_RECEIVER_H
