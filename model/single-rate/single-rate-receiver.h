// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_SINGLE_RATE_RECEIVER_H
#define MCC_SINGLE_RATE_RECEIVER_H

#include "single-rate-messages.h"

#include "ns3/multicast-receiver.h"

namespace ns3::mcc
{

/** Holds the session's one group, and sends feedback to the sender by unicast. */
class SingleRateReceiver : public MulticastReceiver
{
  public:
    static TypeId GetTypeId();

  protected:
    /** @p fields stands at the protocol's own. */
    virtual void OnData(const SingleRateArrival& arrival, WireReader& fields) = 0;

    /** With the protocol's own fields. Shorter packets are dropped. */
    virtual uint32_t GetHeaderSize() const
    {
        return SINGLE_RATE_HEADER_SIZE;
    }

    ReceiverId GetId() const;
    /** Add the protocol's fields to this, and give it to SendFeedback(). */
    WireWriter BeginFeedback() const;
    /** Leave the group for the rest of the visit. @p reason goes to the Quit trace. */
    void LeaveSession(const std::string& reason = "its protocol left the session");

    /** Joins the group. If a subclass does not call it, that happens after its own. */
    void OnStart() override;

  private:
    void CompleteStart() final;
    void CompleteStop() final;
    void OnPacketFromSender(const Payload& packet, Ipv4Address destination) final;
    bool TakesDataAt(Ipv4Address destination) const final;

    mutable ReceiverId m_id{0}; //!< found when it is first needed
    bool m_hasLeft{false};
    SequenceTracker m_sequences;
};

} // namespace ns3::mcc

#endif // MCC_SINGLE_RATE_RECEIVER_H
