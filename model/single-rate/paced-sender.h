// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_PACED_SENDER_H
#define MCC_PACED_SENDER_H

#include "rate-reason.h"

#include "ns3/data-rate.h"
#include "ns3/flow-sender.h"

#include <optional>

namespace ns3::mcc
{

/**
 * The rate and the pacing of a single-rate sender, whatever the format of its packets. Derive a
 * protocol of your own from SingleRateSender, which inherits these functions.
 */
class PacedSender : public FlowSender
{
  public:
    /** @return the TypeId of this class */
    static TypeId GetTypeId();

    std::optional<AttributeFault> FindFault() const override;

  protected:
    /**
     * Offer the attribute UseEcn, for a protocol whose receivers heed IsMarked().
     * @param type the TypeId of a subclass
     * @return that TypeId, with the attribute
     */
    static TypeId WithUseEcn(TypeId type);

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
    /** @return the time between two paced packets */
    Time GetGap() const;
    /** @return the attribute MaxRate, in bit/s */
    double GetMaxRate() const;

    // The rest is internal to mcc.

    /** A subclass offers MaxRate itself, since defaults are set by the class's name. */
    static TypeId WithMaxRateAttribute(TypeId type);
    /** Call it before sending. It lets routers mark packets, if UseEcn is set. */
    void ApplyUseEcn();
    /** A turn has nothing to send, and the next one comes after @p wait. */
    void SkipPacedTurns(Time wait);
    /** There is something to send after all. */
    void ResumePacedTurns();
    /** Whether a short message may go between two turns. They add up to about a packet. */
    bool MaySendOutOfTurn() const;
    /** Such a message of so many @p bytes puts the next turn off. */
    void PayForOutOfTurn(uint32_t bytes);

  private:
    /** Send a packet and give its bytes on the wire, or call SkipPacedTurns() and give 0. */
    virtual uint32_t TakePacedTurn() = 0;

    void CompleteStop() final;
    void LogRate(double rate, const RateReason& reason) const;
    void SendPaced();
    void PlanPacket();
    Time GetGapAfter(uint32_t bytes) const;

    DataRate m_maxRate;
    bool m_usesEcn{false};
    bool m_hasAppliedEcn{false};
    bool m_isSkipping{false};
    double m_rate{0};
    uint32_t m_lastBytes{0};
    // When the last packet was due and the next is. Jitter is no part of either, so it never adds
    // up.
    std::optional<Time> m_lastDue;
    Time m_nextDue;
    Time m_jitter;
    FlowTimer m_pacer{*this, [this] { SendPaced(); }};
};

} // namespace ns3::mcc

#endif // MCC_PACED_SENDER_H
