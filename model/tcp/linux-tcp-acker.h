// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LINUX_TCP_ACKER_H
#define MCC_LINUX_TCP_ACKER_H

#include "linux-tcp-messages.h"

namespace ns3::mcc
{

/** The receiving end of a connection: when Linux acknowledges, and what it says. */
class LinuxTcpAcker
{
  public:
    struct Arrival
    {
        bool isNew;
        Time ackWithin; //!< how long its ACK may wait for further segments
    };

    /** @p isMarked tells whether a router has marked the segment by ECN. */
    Arrival OnSegment(const LinuxSegment& segment, bool isMarked, Time now);
    LinuxAck TakeAck();

    /** The first segment that is missing. */
    int64_t GetNext() const
    {
        return m_ranges.GetNext();
    }

    size_t CountGaps() const
    {
        return m_ranges.CountGaps();
    }

    uint32_t CountWaiting() const
    {
        return m_waiting;
    }

    bool OwesAck() const
    {
        return m_waiting > 0;
    }

  private:
    Time ChooseWait() const;

    SackRanges m_ranges;
    int64_t m_acknowledged{0}; //!< the last ACK's next
    uint32_t m_waiting{0};     //!< segments since the last ACK
    uint32_t m_sameAcks{0};    //!< how many ACKs have told of a gap there
    uint32_t m_quickAcks{0};   //!< how many of the next ACKs do not wait
    Time m_echo;
    Time m_lastArrival;
    /** The handshake's time, which is all that a receiver knows of the round trip. */
    Time m_rtt;
    std::optional<int64_t> m_duplicate;
    bool m_echoesMark{false};
};

} // namespace ns3::mcc

#endif // MCC_LINUX_TCP_ACKER_H
