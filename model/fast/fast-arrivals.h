// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FAST_ARRIVALS_H
#define MCC_FAST_ARRIVALS_H

#include "fast-frame.h"

#include "ns3/event-impl.h"

#include <vector>

namespace ns3::mcc
{

class FastDevice;

/**
 * The event that ends a frame's way along a wire. Where a router puts one frame on many wires that
 * are alike, it takes one event to bring it to the end of each in turn.
 */
class FastArrivals : public EventImpl
{
  public:
    /** Give @p frame to @p device after @p delay. */
    static void Plan(Time now, Time delay, FastDevice& device, const FastFrame::Ref& frame);

    ~FastArrivals() override;

  private:
    void Notify() override;
    void Close();

    Time m_due;
    FastFrame::Ref m_frame;
    FastDevice* m_first{nullptr};
    std::vector<FastDevice*> m_others;
};

} // namespace ns3::mcc

#endif // MCC_FAST_ARRIVALS_H
