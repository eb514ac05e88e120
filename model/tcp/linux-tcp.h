// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LINUX_TCP_H
#define MCC_LINUX_TCP_H

#include "linux-tcp-recovery.h"

#include <boost/container/small_vector.hpp>
#include <memory>

namespace ns3::mcc
{

/** The sending end of a connection that behaves as Linux's does, with any WindowController. */
class LinuxTcp
{
  public:
    using Segments = boost::container::small_vector<LinuxSegment, 4>;

    struct Settings
    {
        int64_t maxWindow;       //!< in segments, from the first that is unacknowledged
        int64_t last{INT64_MAX}; //!< the number of segments with data
        Time
            ackDelay{}; //!< how long the receiver may hold an ACK back, if longer than Linux's does
    };

    /** What an event has taught it, for its owner's traces. */
    struct Outcome
    {
        int64_t lost{0};
        bool hasNewRtt{false};
    };

    LinuxTcp(const Settings& settings, std::unique_ptr<WindowController> controller);
    LinuxTcp(const LinuxTcp&) = delete;
    LinuxTcp& operator=(const LinuxTcp&) = delete;

    Outcome OnAck(const LinuxAck& ack, Time now);
    /** Call it at GetDeadline(). */
    Outcome OnDeadline(Time now);
    /** While it is paused it sends no new data, but still repairs. */
    void SetPaused(bool isPaused);

    /**
     * It has no data beyond segment @p last for now. Waiting for more does not shrink its window,
     * as on a video server that has turned tcp_slow_start_after_idle off.
     */
    void SetAvailable(int64_t last)
    {
        m_available = last;
    }

    /** All that may go now. It counts as sent. */
    Segments TakeSegments(Time now);

    /** Whether it has a segment that its window allows. Pacing may still hold that back. */
    bool WantsToSend() const;

    /** Whether a new segment would be the next to go, if it had one. */
    bool HasRoomForNew() const;

    bool IsOpen() const
    {
        return m_isOpen;
    }

    /** None unless its controller paces. */
    std::optional<Time> GetPacedUntil() const
    {
        return m_pacedUntil;
    }

    /** Time::Max() if it waits for nothing. */
    Time GetDeadline() const;

    bool IsDone() const
    {
        return m_board.GetFirstUnacknowledged() > m_settings.last;
    }

    int64_t GetLastAcknowledged() const
    {
        return m_board.GetFirstUnacknowledged() - 1;
    }

    int64_t GetLastSent() const
    {
        return m_board.GetNextNew() - 1;
    }

    const LinuxTcpRtt& GetRtt() const
    {
        return m_rtt;
    }

    int64_t GetWindow() const
    {
        return m_controller->GetWindow();
    }

  private:
    /** A segment that is sent to draw an ACK, since the last ones may be lost (RFC 8985, 7). */
    struct Probe
    {
        int64_t end; //!< the segment after it
        bool isRepeated;
    };

    Outcome Open(const LinuxAck& ack, Time now);
    /** Returns the sample that is least lengthened by a delayed ACK. */
    std::optional<Time> MeasureRtt(const LinuxAck& ack, const SackScoreboard::News& news, Time now);
    void JudgeProbe(const LinuxAck& ack);
    void TellController(AckEvent event);
    LinuxSegment Send(int64_t sequence, Time now);
    LinuxSegment SendProbe(Time now);
    void Pace(size_t segments, double rate, Time now);
    /** Remember whether the window is what limits the sender, as only then may it grow. */
    void NoteUse();
    void RestartTimeout(Time now);
    void PlanProbe(Time now);

    bool HasNewData() const;
    bool IsIdle() const;

    Settings m_settings;
    std::unique_ptr<WindowController> m_controller;
    SackScoreboard m_board{1};
    LinuxTcpRtt m_rtt;
    LinuxTcpRecovery m_recovery{m_board, *m_controller, m_rtt};

    int64_t m_available{INT64_MAX};
    bool m_isOpen{false};
    bool m_isPaused{false};
    bool m_hasPaused{false}; //!< since it last sent
    /** The handshake, or after it a probe, is to be sent whatever the window. */
    bool m_mustSend{true};
    std::optional<Probe> m_probe;
    Time m_probeAt{Time::Max()};
    Time m_timeoutAt{Time::Max()};
    std::optional<Time> m_pacedUntil;
    Time m_lastSentAt;
    /** The most that it has had in flight in the last round trip, and the segment that ends that.
     */
    int64_t m_mostUsed{0};
    int64_t m_useEnd{0};
    bool m_hasFilledWindow{false};
};

} // namespace ns3::mcc

#endif // MCC_LINUX_TCP_H
