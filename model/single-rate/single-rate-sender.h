// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_SINGLE_RATE_SENDER_H
#define MCC_SINGLE_RATE_SENDER_H

#include "single-rate-messages.h"

#include "ns3/data-rate.h"
#include "ns3/flow-sender.h"

namespace ns3::mcc
{

/**
 * Sends one stream to one group, and hears its receivers' feedback. A rate-based protocol calls
 * SetRate(); a window-based one calls SendPacket() for each packet that it allows.
 */
class SingleRateSender : public FlowSender
{
  public:
    static TypeId GetTypeId();

    std::optional<AttributeFault> FindFault() const override;
    uint32_t GetHeaderSize() const override;

  protected:
    /** Add the protocol's own fields to the data packet that leaves now. */
    virtual void WriteFields(uint32_t sequence, WireWriter& wire) = 0;
    /** @p fields stands at the protocol's own. Check IsValid() after reading them. */
    virtual void OnFeedback(ReceiverId receiver, WireReader& fields) = 0;

    /**
     * Pace packets at @p rate from now on, but at most at MaxRate. The first call sends one at
     * once. At 0 it is silent until the next call. NaN or a negative rate ends the run.
     */
    void SetRate(double rate);
    /** Send nothing for @p silence, and then go on. */
    void Pause(Time silence);
    void SendPacket();
    /** The time between two paced packets. */
    Time GetGap() const;
    double GetMaxRate() const;

  private:
    void CompleteStop() final;
    void OnPacket(const Payload& packet, Ipv4Address source) final;
    void SendPaced();
    void PlanPacket();

    DataRate m_maxRate;
    double m_rate{0};
    uint32_t m_sequence{0};
    // When the last packet was due and the next is. Jitter is no part of either, so it never adds
    // up.
    std::optional<Time> m_lastDue;
    Time m_nextDue;
    Time m_jitter;
    FlowTimer m_pacer{*this, [this] { SendPaced(); }};
};

} // namespace ns3::mcc

#endif // MCC_SINGLE_RATE_SENDER_H
