// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_SINGLE_RATE_SENDER_H
#define MCC_SINGLE_RATE_SENDER_H

#include "paced-sender.h"
#include "single-rate-messages.h"

namespace ns3::mcc
{

/**
 * @ingroup mcc
 * Sends one stream to one group, and hears its receivers' feedback. A rate-based protocol calls
 * SetRate(); a window-based one calls SendPacket() for each packet that it allows.
 */
class SingleRateSender : public PacedSender
{
  public:
    /** @return the TypeId of this class */
    static TypeId GetTypeId();

    /** @return the bytes of a data packet's header. Override it to add those of WriteFields() */
    uint32_t GetHeaderSize() const override;

  protected:
    /**
     * Add the protocol's own fields to the data packet that leaves now.
     * @param sequence the packet's number, counted from 0
     * @param wire the packet so far
     */
    virtual void WriteFields(uint32_t sequence, WireWriter& wire) = 0;
    /**
     * Feedback has arrived.
     * @param receiver who sent it
     * @param fields stands at the protocol's own. Check IsValid() after reading them
     */
    virtual void OnFeedback(ReceiverId receiver, WireReader& fields) = 0;

    /** Send one data packet now, whatever the rate is. */
    void SendPacket();

  private:
    uint32_t TakePacedTurn() override;
    void OnPacket(const Payload& packet, Ipv4Address source) final;

    uint32_t m_sequence{0};
};

} // namespace ns3::mcc

#endif // MCC_SINGLE_RATE_SENDER_H
