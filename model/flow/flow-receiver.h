// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FLOW_RECEIVER_H
#define MCC_FLOW_RECEIVER_H

#include "content-seam.h"
#include "flow-application.h"

#include "ns3/mcc-wire.h"

namespace ns3::mcc
{

/**
 * @ingroup mcc
 * The receiving end of a flow. It hears only its own sender.
 */
class FlowReceiver : public FlowApplication
{
  public:
    /** @return the TypeId of this class */
    static TypeId GetTypeId();

    /**
     * Come back after StopTime, with fresh protocol state. Call it for each return, in order,
     * before or during the simulation. Those of `tcp` and of ns-3's TCP cannot come back.
     * @param from the simulated time at which it starts again; not before the last visit's end
     * @param to the simulated time at which it stops again
     */
    void AddVisit(Time from, Time to = Time::Max());

    /** @return whether AddVisit() may be called */
    virtual bool CanReturn() const
    {
        return true;
    }

    /** @return when it had the whole file and so left, in simulated time, or else Time::Max() */
    Time GetFileCompletion() const;

    std::optional<AttributeFault> FindFault() const override;
    /**
     * @param envelope the addresses of a packet
     * @return whether that packet would be data for this receiver if it arrived now
     */
    bool Awaits(const Envelope& envelope) const;

  protected:
    /**
     * Anything that arrives from the flow's sender.
     * @param packet what UDP carried
     * @param destination the group or host that it was sent to
     */
    virtual void OnPacketFromSender(const Payload& packet, Ipv4Address destination) = 0;
    /**
     * @param destination a group or a host
     * @return whether data now reaches this receiver through it
     */
    virtual bool TakesDataAt(Ipv4Address destination) const;

    /** @return the sender's address */
    Ipv4Address GetSource() const;
    /**
     * Trace the packet at hand as data.
     * @param packet that packet, which is no duplicate
     * @param gap the packets that it shows to be lost
     */
    void CountReceived(const Payload& packet, uint32_t gap = 0);
    /** @return when the packet at hand arrived, by the host's clock */
    Time GetArrivalTime() const;
    /** @return whether a router has marked the packet at hand by ECN */
    bool IsMarked() const;
    /** @param message what to send to the sender by unicast, and to trace as feedback */
    void SendFeedback(const WireWriter& message);

  private:
    friend ContentSink;
    friend class FlowHandle;
    friend class TcpFlowReceiver;

    void OnDatagram(const Datagram& datagram) final;
    void TraceReceived(const Payload& packet);

    Ipv4Address m_source;
    Ptr<ContentSink> m_contentSink;
    // Of the packet at hand.
    bool m_isMarked{false};
    Time m_delay;
    Time m_stamp;
};

} // namespace ns3::mcc

#endif // MCC_FLOW_RECEIVER_H
