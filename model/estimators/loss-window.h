// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LOSS_WINDOW_H
#define MCC_LOSS_WINDOW_H

#include <boost/circular_buffer.hpp>
#include <cstdint>

namespace ns3::mcc
{

/** The share of packets lost in the last few periods. */
class LossWindow
{
  public:
    /** The window spans @p periods, the running one included. */
    explicit LossWindow(uint32_t periods);

    void Add(uint32_t received, uint32_t lost);
    /** Begin a period, and forget the oldest. */
    void Advance();
    /** Lost over lost and received; 0 in an empty window. */
    double GetRatio() const;

  private:
    struct Period
    {
        double sent{0};
        double lost{0};
    };

    Period m_running;
    boost::circular_buffer_space_optimized<Period> m_earlier;
};

} // namespace ns3::mcc

#endif // MCC_LOSS_WINDOW_H
