// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LOSS_FINDER_H
#define MCC_LOSS_FINDER_H

#include "ns3/loss-detector.h"

namespace ns3::mcc
{

/** Does for a plain class under test what SingleRateReceiver does for it. */
class LossFinder
{
  public:
    explicit LossFinder(uint32_t threshold)
        : m_losses(threshold)
    {
    }

    ProvenLoss OnPacket(Time now, uint32_t sequence)
    {
        const auto place = m_sequences.OnPacket(sequence);
        return place ? m_losses.OnPacket(now, sequence, *place) : ProvenLoss{};
    }

  private:
    SequenceTracker m_sequences;
    LossDetector m_losses;
};

} // namespace ns3::mcc

#endif // MCC_LOSS_FINDER_H
