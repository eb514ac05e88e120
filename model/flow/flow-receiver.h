// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FLOW_RECEIVER_H
#define MCC_FLOW_RECEIVER_H

#include "flow-application.h"

#include "ns3/mcc-wire.h"

namespace ns3::mcc
{

/** The receiving end of a flow. It hears only its own sender. */
class FlowReceiver : public FlowApplication
{
  public:
    static TypeId GetTypeId();

    std::optional<AttributeFault> FindFault() const override;
    /** Whether a packet in @p envelope would be data for this receiver if it arrived now. */
    bool Awaits(const Envelope& envelope) const;

  protected:
    virtual void OnPacketFromSender(const Payload& packet, Ipv4Address destination) = 0;
    /** Whether data now reaches this receiver through @p destination. */
    virtual bool TakesDataAt(Ipv4Address destination) const;

    Ipv4Address GetSource() const;
    /** Trace a data packet that is no duplicate, and the @p gap just before it. */
    void CountReceived(const Payload& packet, uint32_t gap = 0);
    /** Whether a router has marked the packet at hand by ECN. */
    bool IsMarked() const;
    void SendFeedback(const WireWriter& message);

  private:
    void OnDatagram(const Datagram& datagram) final;

    Ipv4Address m_source;
    // Of the packet at hand.
    bool m_isMarked{false};
    Time m_departure;
};

} // namespace ns3::mcc

#endif // MCC_FLOW_RECEIVER_H
