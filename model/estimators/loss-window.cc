// SPDX-License-Identifier: GPL-2.0-only

#include "loss-window.h"

namespace ns3::mcc
{

LossWindow::LossWindow(uint32_t periods)
    : m_earlier(periods - 1)
{
}

void
LossWindow::Add(uint32_t received, uint32_t lost)
{
    m_running.sent += static_cast<double>(received) + lost;
    m_running.lost += lost;
}

void
LossWindow::Advance()
{
    m_earlier.push_back(m_running);
    m_running = {};
}

double
LossWindow::GetRatio() const
{
    Period total = m_running;
    for (const Period& period : m_earlier)
    {
        total.sent += period.sent;
        total.lost += period.lost;
    }
    return total.sent > 0 ? total.lost / total.sent : 0;
}

} // namespace ns3::mcc
