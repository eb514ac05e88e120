// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FAST_QUEUE_H
#define MCC_FAST_QUEUE_H

#include "fast-frame.h"

#include "ns3/wire-timing.h"

#include <memory>

namespace ns3::mcc
{

/** Where frames wait for a busy link. */
class FastQueue
{
  public:
    /** @p limit is the number of frames that may wait; under fair queueing, for each flow. */
    static std::unique_ptr<FastQueue> MakeDropTail(uint32_t limit);
    static std::unique_ptr<FastQueue> MakeFair(uint32_t limit);
    static std::unique_ptr<FastQueue> MakeCodel(uint32_t limit, uint16_t mtu);

    virtual ~FastQueue() = default;
    /** False if there is no room. */
    virtual bool Enqueue(const FastFrame::Ref& frame) = 0;
    /** Call it when the link, which has @p rate, becomes free. Something must be waiting. */
    virtual FastFrame::Ref Dequeue(DataRate rate) = 0;
    /** Whether it must see even the frames that find the link free. */
    virtual bool KeepsHistory() const = 0;
    virtual std::string Describe() const = 0;

    /** Whether the frame that Dequeue() has just given is to be dropped. Then another waits. */
    virtual bool RejectsLast() const
    {
        return false;
    }

    /** That of its link, which must outlive it. */
    virtual void SetTiming(const WireTiming& /*timing*/)
    {
    }
};

} // namespace ns3::mcc

#endif // MCC_FAST_QUEUE_H
