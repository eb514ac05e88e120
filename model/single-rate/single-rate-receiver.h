// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_SINGLE_RATE_RECEIVER_H
#define MCC_SINGLE_RATE_RECEIVER_H

#include "single-rate-messages.h"

#include "ns3/multicast-receiver.h"

#include <string>

namespace ns3::mcc
{

/**
 * @ingroup mcc
 * Holds the session's one group, and sends feedback to the sender by unicast.
 */
class SingleRateReceiver : public MulticastReceiver
{
  public:
    /** @return the TypeId of this class */
    static TypeId GetTypeId();

  protected:
    /**
     * Offer the attribute AnnounceLeave, which IsLeaveAnnounced() reads.
     * @param type the TypeId of a subclass
     * @param help the attribute's description: how this protocol announces a leave
     * @return that TypeId, with the attribute
     */
    static TypeId WithAnnounceLeave(TypeId type, const std::string& help);

    /**
     * A data packet has arrived for the first time.
     * @param arrival what the common header and the host tell of it
     * @param fields stands at the protocol's own
     */
    virtual void OnData(const SingleRateArrival& arrival, WireReader& fields) = 0;

    /** @return the bytes of a data header with the protocol's fields. Shorter packets are dropped
     */
    virtual uint32_t GetHeaderSize() const
    {
        return SINGLE_RATE_HEADER_SIZE;
    }

    /** @return the name by which the sender knows this receiver, which is the same in each visit */
    ReceiverId GetId() const;
    /** @return the common header of feedback. Add the protocol's fields, and call SendFeedback() */
    WireWriter BeginFeedback() const;

    /**
     * Send feedback that consists of the common header and one message.
     * @param message anything that has `void Write(WireWriter&) const`
     */
    template <typename Message>
    void SendFeedbackMessage(const Message& message)
    {
        WireWriter wire = BeginFeedback();
        message.Write(wire);
        SendFeedback(wire);
    }

    /**
     * Leave the group for the rest of the visit.
     * @param reason goes to the Quit trace
     */
    void LeaveSession(const std::string& reason = "its protocol left the session");
    /** @return the attribute AnnounceLeave, or false if the protocol does not offer it */
    bool IsLeaveAnnounced() const;
    /**
     * @param span a length of simulated time
     * @return whether the present visit is planned to end within that time from now
     */
    bool IsVisitEndingWithin(Time span) const;

    /** Joins the group. If a subclass does not call it, that happens after its own. */
    void OnStart() override;

  private:
    /** A packet to the group that is no data. */
    virtual void OnControlPacketToGroup(const Payload& /*packet*/)
    {
        Vet(false);
    }

    void CompleteStart() final;
    void CompleteStop() final;
    void OnPacketFromSender(const Payload& packet, Ipv4Address destination) final;
    bool TakesDataAt(Ipv4Address destination) const final;

    bool m_announcesLeave{false};
    mutable ReceiverId m_id{0}; //!< found when it is first needed
    bool m_hasLeft{false};
    SequenceTracker m_sequences;
    LossDetector m_losses;
};

} // namespace ns3::mcc

#endif // MCC_SINGLE_RATE_RECEIVER_H
