// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_SINGLE_RATE_SENDER_H
#define MCC_SINGLE_RATE_SENDER_H

#include "rate-reason.h"
#include "single-rate-messages.h"

#include "ns3/data-rate.h"
#include "ns3/flow-sender.h"

#include <optional>

namespace ns3::mcc
{

/**
 * @ingroup mcc
 * Sends one stream to one group, and hears its receivers' feedback. A rate-based protocol calls
 * SetRate(); a window-based one calls SendPacket() for each packet that it allows.
 */
class SingleRateSender : public FlowSender
{
  public:
    /** @return the TypeId of this class */
    static TypeId GetTypeId();

    std::optional<AttributeFault> FindFault() const override;
    /** @return the bytes of a data packet's header. Override it to add those of WriteFields() */
    uint32_t GetHeaderSize() const override;

  protected:
    /**
     * Offer the attribute UseEcn, for a protocol whose receivers heed IsMarked().
     * @param type the TypeId of a subclass
     * @return that TypeId, with the attribute
     */
    static TypeId WithUseEcn(TypeId type);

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

    /**
     * Pace packets from now on. The first call sends one at once.
     * @param rate in bit/s on the wire, of which at most MaxRate is used. At 0 the sender is silent
     *             until the next call. NaN or a negative rate ends the run
     */
    void SetRate(double rate);
    /**
     * The same, with a reason.
     * @param rate in bit/s on the wire
     * @param reason why, for the log, if the rate changes
     */
    void SetRateBecause(double rate, const RateReason& reason);
    /**
     * Tell the log why a window has changed, for a protocol that has one in place of a rate.
     * @param from its size until now, in packets
     * @param to its new size
     * @param reason why
     */
    void LogWindow(double from, double to, const RateReason& reason) const;
    /** @param silence how long to send no paced packet, before going on */
    void Pause(Time silence);
    /** Send one data packet now, whatever the rate is. */
    void SendPacket();
    /** @return the time between two paced packets */
    Time GetGap() const;
    /** @return the attribute MaxRate, in bit/s */
    double GetMaxRate() const;

  private:
    void CompleteStop() final;
    void OnPacket(const Payload& packet, Ipv4Address source) final;
    void LogRate(double rate, const RateReason& reason) const;
    void SendPaced();
    void PlanPacket();

    DataRate m_maxRate;
    bool m_usesEcn{false};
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
