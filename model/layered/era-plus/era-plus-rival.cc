// SPDX-License-Identifier: GPL-2.0-only

#include "era-plus-rival.h"

#include "ns3/mcc-seconds.h"
#include "ns3/tcp-equation.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ns3::mcc
{

namespace
{

constexpr size_t LEAST_SLOPES = 3;
/** Above the median, since a round trip that holds a loss or a full queue rises too little. */
constexpr double SLOPE_QUANTILE = 0.6;
/** Flows with smaller windows spend their time in timeouts, which leave no sawtooth. */
constexpr double LEAST_SAWTOOTH_WINDOW = 5;
/** The most by which the sawtooth overrules the equation. Only Reno's slope is known. */
constexpr double TRUST = 2;

} // namespace

void
EraPlusRival::OnPacket(const EraPlusPacket& packet, bool isQueued, double rtt)
{
    m_rtt = rtt;
    m_last = packet;
    m_packets += 1 + packet.lost;

    // The first round starts at 0, which the host's clock may not have reached.
    if (std::abs(packet.arrival - m_round.start) >= m_rtt)
    {
        EndRound();
    }
    ++m_round.packets;
    m_round.sentAt += (packet.arrival - packet.delay - m_round.sentAt) / m_round.packets;
    m_round.delay += (packet.delay - m_round.delay) / m_round.packets;
    m_round.queued += isQueued ? 1 : 0;
}

void
EraPlusRival::OnLoss(double time)
{
    if (m_events.OnMark(FromSeconds(time), FromSeconds(m_rtt)) && m_history)
    {
        m_history->Add(m_packets);
    }
}

void
EraPlusRival::AssumeRate(double rate)
{
    m_history.emplace(true);
    m_history->Seed(m_packets, 1 / TcpFriendlyLoss(m_last.wireSize, FromSeconds(m_rtt), rate));
}

double
EraPlusRival::GetLossEventRate() const
{
    return m_history->GetRate(m_packets);
}

std::optional<double>
EraPlusRival::GetSawtoothRate() const
{
    if (m_slopes.size() < LEAST_SLOPES)
    {
        return {};
    }
    std::vector<double> slopes(m_slopes.begin(), m_slopes.end());
    const auto slope = slopes.begin() +
                       static_cast<ptrdiff_t>(SLOPE_QUANTILE * static_cast<double>(slopes.size()));
    std::nth_element(slopes.begin(), slope, slopes.end());
    return 8.0 * m_last.wireSize / (*slope * m_rtt);
}

double
EraPlusRival::GetEquationRate() const
{
    return TcpFriendlyRate(m_last.wireSize, FromSeconds(m_rtt), GetLossEventRate());
}

double
EraPlusRival::GetRate() const
{
    const double equation = GetEquationRate();
    const double window = equation * m_rtt / (8.0 * m_last.wireSize);
    return std::clamp(GetSawtoothRate().value_or(equation),
                      equation / TRUST,
                      equation * std::clamp(window / LEAST_SAWTOOTH_WINDOW, 1.0, TRUST));
}

void
EraPlusRival::EndRound()
{
    const Round before = std::exchange(m_formerRound, m_round);
    // An idle link takes up the windows' growth without showing it.
    const bool wasBusy = before.queued > before.packets / 2;
    if (wasBusy && m_round.delay > before.delay && m_round.sentAt > before.sentAt)
    {
        m_slopes.push_back((m_round.delay - before.delay) / (m_round.sentAt - before.sentAt));
    }
    m_round = {m_last.arrival};
}

} // namespace ns3::mcc
