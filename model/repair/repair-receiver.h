// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_REPAIR_RECEIVER_H
#define MCC_REPAIR_RECEIVER_H

#include "repair-gaps.h"

#include <functional>

namespace ns3::mcc
{

/** The receiving end of a reliable transfer: when to send a NACK, if at all (RFC 5740, 5.3). */
class RepairReceiver
{
  public:
    /**
     * If it @p wantsFile, it asks for all of the first object that it hears of. Else it follows a
     * stream of objects from where it joins. @p draw is uniform in [0, 1).
     */
    RepairReceiver(bool wantsFile, std::function<double()> draw);

    void OnMessage(Time now, const RepairMessage& message, const RepairTiming& timing);
    /** Call it at GetDeadline(). It gives the NACKs to send, each of at most one segment. */
    std::vector<RepairRequests> OnDeadline(Time now);
    /** Time::Max() if it waits for nothing. */
    Time GetDeadline() const;
    /** A visit has ended. It keeps only the symbols of a file. */
    void Suspend();

    /** False until it has heard a symbol that can be repaired. */
    bool IsFollowing() const
    {
        return m_hasLayout;
    }

    bool HasFile() const
    {
        return m_wantsFile && m_hasLayout &&
               m_gaps.GetFirst() >= (m_object + 1) * m_blocks.GetCount();
    }

  private:
    void On(Time now, const RepairSymbol& symbol);
    void On(Time now, const RepairFlush& flush);
    void On(Time now, const RepairSquelch& squelch);
    void On(Time now, const RepairAdvert& advert);
    /** Returns whether it follows the transfer from now on. */
    bool Join(const RepairSymbol& symbol);
    /** Nothing if the block is of no concern. */
    std::optional<int64_t> Find(const SymbolId& id) const;
    /** The sender has passed the blocks before @p end. */
    void BeginBackoff(Time now, int64_t end);
    std::vector<RepairNeed> ListNeeds() const;

    bool m_wantsFile;
    std::function<double()> m_draw;
    RepairTiming m_timing{};
    /** Before the first symbol it is a stand-in, which is enough to ask for whole blocks. */
    RepairBlocks m_blocks;
    bool m_hasLayout{false};
    int64_t m_object{0}; //!< the first that it heard of
    RepairGaps m_gaps{0};
    int64_t m_position{-1}; //!< the block of the sender's last symbol
    int64_t m_sentEnd{0};   //!< the blocks before it have all been sent
    int64_t m_askedEnd{0};  //!< the NACK that waits concerns the blocks before it
    bool m_isSuppressed{false};
    Time m_backoffEnd{Time::Max()};
    Time m_holdoffEnd{Time::Min()};
    Time m_longestSilence;
    Time m_silenceEnd{Time::Max()};
    uint32_t m_silences{0};
};

} // namespace ns3::mcc

#endif // MCC_REPAIR_RECEIVER_H
