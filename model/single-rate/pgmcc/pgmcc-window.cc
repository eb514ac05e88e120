// SPDX-License-Identifier: GPL-2.0-only

#include "pgmcc-window.h"

#include "pgmcc-messages.h"

#include <algorithm>

namespace ns3::mcc
{

namespace
{
constexpr uint32_t ACKS_AFTER_A_LOSS = 3;
} // namespace

PgmccWindow::PgmccWindow(double threshold)
    : m_threshold(threshold)
{
}

void
PgmccWindow::OnSent(ReceiverId acker)
{
    m_sent.push_back({acker, Fate::IN_FLIGHT});
    ++m_inFlight;
}

bool
PgmccWindow::OnAck(ReceiverId receiver,
                   uint32_t highest,
                   uint32_t bitmap,
                   bool mayGrow,
                   uint32_t reorderThreshold)
{
    const uint32_t newest = highest - static_cast<uint32_t>(m_first);
    if (newest >= m_sent.size() || m_sent[newest].acker != receiver)
    {
        return false;
    }
    uint32_t laterAcks = 0;
    uint32_t newAcks = 0;
    bool hasNewLoss = false;
    for (uint32_t age = 0; age <= newest; ++age)
    {
        Sent& packet = m_sent[newest - age];
        const bool counts = m_first + newest - age >= m_firstAfterCut;
        if (packet.fate == Fate::IN_FLIGHT)
        {
            if (packet.acker != receiver)
            {
                Settle(packet, Fate::GIVEN_UP); // its own acker may never speak again
            }
            else if (age < PgmccReport::BITMAP_LENGTH && (bitmap >> age & 1) != 0)
            {
                Settle(packet, Fate::ACKNOWLEDGED);
                newAcks += counts ? 1 : 0;
            }
            else if (laterAcks >= std::max(ACKS_AFTER_A_LOSS, reorderThreshold))
            {
                Settle(packet, Fate::GIVEN_UP);
                hasNewLoss |= counts;
            }
        }
        laterAcks += packet.fate == Fate::ACKNOWLEDGED ? 1 : 0;
    }
    for (; !m_sent.empty() && m_sent.front().fate != Fate::IN_FLIGHT; ++m_first)
    {
        m_sent.pop_front();
    }

    if (hasNewLoss)
    {
        m_size = std::max(m_size / 2, 1.0);
        m_firstAfterCut = m_first + m_sent.size();
    }
    else if (mayGrow)
    {
        Grow(newAcks);
    }
    return hasNewLoss;
}

void
PgmccWindow::Settle(Sent& packet, Fate fate)
{
    packet.fate = fate;
    --m_inFlight;
}

void
PgmccWindow::Grow(double acknowledged)
{
    const double exponential = std::clamp(m_threshold - m_size, 0.0, acknowledged);
    m_size += exponential;
    m_size += (acknowledged - exponential) / m_size;
}

void
PgmccWindow::Restart()
{
    m_first += m_sent.size();
    m_sent.clear();
    m_inFlight = 0;
    m_size = 1;
}

double
PgmccWindow::GetSize() const
{
    return m_size;
}

double
PgmccWindow::GetTokens() const
{
    // Every rule of the draft keeps this difference, once a lost packet returns its token.
    return m_size - m_inFlight;
}

uint32_t
PgmccWindow::GetInFlight() const
{
    return m_inFlight;
}

} // namespace ns3::mcc
