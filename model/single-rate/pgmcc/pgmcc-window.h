// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_PGMCC_WINDOW_H
#define MCC_PGMCC_WINDOW_H

#include "ns3/single-rate-messages.h"

#include <deque>

namespace ns3::mcc
{

/**
 * PGMCC's window and tokens (section 2.2 of the draft). Packets are numbered from 0, and each is
 * judged by the receiver that it named, so a change of acker costs no tokens.
 */
class PgmccWindow
{
  public:
    /** The window opens exponentially up to @p threshold. */
    explicit PgmccWindow(double threshold);

    void OnSent(ReceiverId acker);
    /** Returns whether the window was cut. A loss takes 3 later ACKs, or @p reorderThreshold. */
    bool OnAck(ReceiverId receiver,
               uint32_t highest,
               uint32_t bitmap,
               bool mayGrow = true,
               uint32_t reorderThreshold = 1);
    /** Give up all that is in flight, and begin again with one token. */
    void Restart();

    double GetSize() const;
    /** Negative after a cut, until enough packets have left the network. */
    double GetTokens() const;
    uint32_t GetInFlight() const;

  private:
    enum class Fate : uint8_t
    {
        IN_FLIGHT,
        ACKNOWLEDGED,
        GIVEN_UP
    };

    struct Sent
    {
        ReceiverId acker;
        Fate fate;
    };

    void Settle(Sent& packet, Fate fate);
    void Grow(double acknowledged);

    double m_threshold;
    double m_size{1};
    uint32_t m_inFlight{0};
    /** From the oldest packet in flight on, whose number is m_first. */
    std::deque<Sent> m_sent;
    uint64_t m_first{0};
    /** Older packets move the window neither up nor down. */
    uint64_t m_firstAfterCut{0};
};

} // namespace ns3::mcc

#endif // MCC_PGMCC_WINDOW_H
