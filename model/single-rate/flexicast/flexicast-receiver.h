// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FLEXICAST_RECEIVER_H
#define MCC_FLEXICAST_RECEIVER_H

#include "flexicast-messages.h"

#include "ns3/linux-tcp-acker.h"
#include "ns3/loss-detector.h"
#include "ns3/multicast-receiver.h"

namespace ns3::mcc
{

/** The receiver of Flexicast. It acknowledges, and is on the group or off it as it is told. */
class FlexicastReceiver : public MulticastReceiver
{
  public:
    static TypeId GetTypeId();
    /** Offer the attribute AckEvery, on which both ends must agree. */
    static TypeId WithAckEvery(TypeId type, Ptr<const AttributeAccessor> accessor);

  private:
    struct Connection
    {
        uint16_t number;
        bool isOnGroup;
        uint32_t first{0};
        LinuxTcpAcker acker{};
        bool hearsGroup{false};
    };

    void OnStart() override;
    void OnStop() override;
    void OnPacketFromSender(const Payload& payload, Ipv4Address destination) override;
    bool TakesDataAt(Ipv4Address destination) const override;

    void OnOpening(const FlexicastPacket& packet);
    void OnGroupData(const FlexicastPacket& packet, const Payload& payload);
    /** Returns whether the connection lacked that segment. */
    bool Acknowledge(int64_t segment, Time sentAt);
    void Deliver(const FlexicastPacket& packet, const Payload& payload, uint32_t lost);
    void SendAck();
    void OnSilence();
    /** A packet shows that its connection is alive. */
    void OnService(const FlexicastPacket& packet);
    void Join();
    void HoldGroup(bool holds);
    void SetShare(bool isOnGroup);

    uint32_t m_ackEvery{0};
    uint32_t m_id{0};
    uint16_t m_visit{0};
    std::optional<Connection> m_connection;
    bool m_holdsGroup{false};
    bool m_isOnGroup{false};
    /** Whether the group has gone on since the sender last showed that it serves this receiver. */
    bool m_isLeftBehind{false};
    Time m_leastLag;             //!< of its clock's arrival times behind the packets' timestamps
    SequenceTracker m_sequences; //!< of the group
    LossDetector m_losses;
    SackRanges m_fileSymbols;
    FlowTimer m_ackDue{*this, [this] { SendAck(); }};
    FlowTimer m_silence{*this, [this] { OnSilence(); }};
    MetricGauge m_share{*this, "multicast_share", "Time on the group"};
    MetricCounter m_evictions{*this, "evictions", "Evictions"};
};

} // namespace ns3::mcc

#endif // MCC_FLEXICAST_RECEIVER_H
