// SPDX-License-Identifier: GPL-2.0-only

#include "loss-window.h"

namespace ns3::mcc
{

LossWindow::LossWindow(uint32_t periods)
    : m_periods(periods)
{
    Advance();
}

void
LossWindow::Add(uint32_t received, uint32_t lost)
{
    m_periods.back().sent += static_cast<double>(received) + lost;
    m_periods.back().lost += lost;
}

void
LossWindow::Advance()
{
    m_periods.push_back({});
}

double
LossWindow::GetRatio() const
{
    Period total;
    for (const Period& period : m_periods)
    {
        total.sent += period.sent;
        total.lost += period.lost;
    }
    return total.sent > 0 ? total.lost / total.sent : 0;
}

} // namespace ns3::mcc
