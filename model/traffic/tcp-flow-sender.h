// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_TCP_FLOW_SENDER_H
#define MCC_TCP_FLOW_SENDER_H

#include "on-off-sender.h"
#include "web-arrivals.h"

#include "ns3/connection-messages.h"

#include <unordered_map>

namespace ns3::mcc
{

class TcpConnection;

/** What a new connection is to do. */
struct TcpOrder
{
    uint32_t number;
    uint32_t receiver;
    std::optional<uint64_t> bytes; //!< none if it is endless
};

/**
 * The sending end of any of our TCP flows. It serves each receiver with one
 * connection, or with one for each web transfer. A subclass makes the connections.
 */
class TcpFlowSender : public OnOffSender, public WebArrivals::Settings
{
  public:
    /** @name The signatures of the trace sources, which number the receivers from 0 */
    ///@{
    using ReceiverCallback = void (*)(uint32_t receiver);
    using ReceiversTimeCallback = void (*)(uint32_t receiver, Time time);
    ///@}

    static TypeId GetTypeId();

    TcpFlowSender();
    ~TcpFlowSender() override;

    int64_t AssignStreams(int64_t stream) override;
    std::optional<AttributeFault> FindFault() const override;
    /**
     * Call it for each receiver in turn, before the start. A lone one is at Destination.
     * @p jitter takes the place of a SendJitter that is not set.
     */
    void AddReceiver(Ipv4Address address, Time jitter);
    /**
     * Web transfers begin only for a receiver that is there, as if its user had clicked. This is
     * not learnt from packets, or a path that is down would keep transfers from being counted.
     */
    void SetPresent(uint32_t receiver, bool isPresent);
    TcpOpening GetOpening() const;

    /** Whether it sends whenever its windows allow, as content needs. */
    bool IsSteady() const
    {
        return !IsWeb() && !MayPause();
    }

  protected:
    /** Whether even a lone receiver asks for its connection. */
    virtual bool AlwaysWaitsForRequests() const
    {
        return false;
    }

    virtual Ptr<TcpConnection> MakeConnection(const TcpOrder& order) = 0;

    void DoDispose() override;

  private:
    friend TcpConnection;

    struct Peer
    {
        Ipv4Address address;
        Time jitter;
        int64_t visit{-1}; //!< the last that it has told of
        bool isPresent{true};
        std::vector<uint32_t> connections{};
    };

    bool IsWeb() const
    {
        return transferRate > 0;
    }

    void OnStart() final;
    void OnStop() final;
    void SwitchOn(Time end) final;
    void SwitchOff() final;
    void OnPacket(const Payload& packet, Ipv4Address source) final;
    void OnRequestOrFarewell(const ConnectionHeader& header, WireReader& wire, uint32_t receiver);
    void SetPaused(bool isPaused);
    void PlanTransfer();
    void Open(uint32_t receiver, std::optional<uint64_t> bytes);
    void Close(uint32_t connection);
    void CloseAll(const Peer& peer);

    std::vector<Peer> m_peers;
    std::unordered_map<uint32_t, uint32_t> m_peersByAddress;
    std::unordered_map<uint32_t, Ptr<TcpConnection>> m_connections;
    uint32_t m_opened{0};
    bool m_isPaused{false};
    int64_t m_webStream{-1};
    std::optional<WebArrivals> m_web;

    TracedCallback<uint32_t, Time> m_receiversRttTrace;
    TracedCallback<uint32_t> m_transferBeganTrace;
    TracedCallback<uint32_t, Time> m_transferEndedTrace;
};

} // namespace ns3::mcc

#endif // MCC_TCP_FLOW_SENDER_H
