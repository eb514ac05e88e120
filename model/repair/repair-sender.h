// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_REPAIR_SENDER_H
#define MCC_REPAIR_SENDER_H

#include "repair-schedule.h"

namespace ns3::mcc
{

/**
 * The sending end of a reliable transfer with NACKs (RFC 5740, 5.1 and 5.4). It says what to send,
 * and a congestion control says when.
 */
class RepairSender
{
  public:
    struct Settings
    {
        uint32_t blockLength{0};
        uint32_t parityPackets{0};
        uint32_t streamWindow{0}; //!< the blocks of an endless stream that it can still repair
    };

    /** What is sent. */
    struct Load
    {
        uint32_t segmentSize;
        uint64_t fileSize; //!< 0 for an endless stream of objects
        bool isReliable{true};
    };

    static ObjectLayout MakeLayout(const Settings& settings, const Load& load);

    RepairSender(const Settings& settings, const Load& load);

    void OnNack(Time now, const RepairRequests& requests, const RepairTiming& timing);
    /** Send an advertisement soon, even an empty one. */
    void Advertise();
    /** The advertisement that it owes, if any. The sooner that goes, the fewer NACKs follow. */
    std::optional<RepairMessage> TakeAdvert();
    /** The next message, which counts as sent. If there is none, ask again at GetWakeTime(). */
    std::optional<RepairMessage> Take(Time now, const RepairTiming& timing);
    Time GetWakeTime() const;

    /** False once so many flushes have gone unanswered that the transfer seems to be over. */
    bool IsActive() const
    {
        return m_flushes <= ROBUST_FACTOR;
    }

  private:
    bool HasData() const;
    int64_t GetOldestBlock() const;
    RepairSymbol TakeSymbol();
    RepairFlush TakeFlush(Time now, Time greatestRtt);

    Load m_load;
    int64_t m_window;
    RepairBlocks m_blocks;
    RepairSchedule m_schedule;
    int64_t m_nextBlock{0}; //!< all before it have been sent once
    uint32_t m_nextSymbol{0};
    int64_t m_position{0}; //!< the block of the last message
    Time m_gatheringEnd{Time::Max()};
    Time m_holdoffEnd{Time::Min()};
    Time m_nextFlush{Time::Min()};
    Time m_nextSquelch{Time::Min()};
    uint32_t m_flushes{0};
    bool m_owesAdvert{false};
    bool m_owesSquelch{false};
    bool m_hasJustAdvertised{false};
};

} // namespace ns3::mcc

#endif // MCC_REPAIR_SENDER_H
