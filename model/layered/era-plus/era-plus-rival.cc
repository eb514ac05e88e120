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

constexpr size_t LEAST_ROUNDS = 5;
/** Above the median, since a round trip that holds a loss or a full queue rises too little. */
constexpr double FLOWS_QUANTILE = 0.6;
/** From the 20th to the 80th percentile. Reno has about 1.5, and CUBIC about 6. */
constexpr double MOST_RENO_SPREAD = 4;
/** With a smaller window, Reno's timeouts make its growth as uneven as CUBIC's. */
constexpr double LEAST_CLEAR_WINDOW = 14;
/** CUBIC's mean window is this times (RTT / p)^0.75 (RFC 9438, 5.1). */
constexpr double CUBIC_FACTOR = 1.054;
/** Not the usual 4, since the session loses more than TCP does where windows are tiny. */
constexpr double TIMEOUT_RTTS = 2;
constexpr double LEAST_TIMEOUT = 0.2;
// How far the sawtooth may go below Reno's equation, and above CUBIC's.
constexpr double LEAST_OF_RENO = 0.5;
constexpr double MOST_OF_CUBIC = 1.3;
constexpr double DISTURBED_RTTS = 1.5;

} // namespace

void
EraPlusRival::OnPacket(const EraPlusPacket& packet, bool isQueued, const EraPlusRtt& rtt)
{
    m_rtt = rtt.Get();
    m_last = packet;
    m_packets += 1 + packet.lost;

    // The first round starts at 0, which the host's clock may not have reached.
    if (std::abs(packet.arrival - m_round.start) >= m_rtt)
    {
        EndRound(rtt);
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
EraPlusRival::OnCapacity(double capacity)
{
    m_capacities.push_back(capacity);
    m_capacity = *std::max_element(m_capacities.begin(), m_capacities.end());
}

void
EraPlusRival::OnOwnChange(double now)
{
    m_steadyFrom = now + DISTURBED_RTTS * m_rtt;
}

void
EraPlusRival::AssumeRate(double rate)
{
    const double window = rate * m_rtt / (8.0 * m_last.wireSize);
    m_history.emplace(true);
    m_history->Seed(m_packets,
                    std::min(1 / TcpFriendlyLoss(m_last.wireSize, FromSeconds(m_rtt), rate),
                             std::pow(window / CUBIC_FACTOR, 1 / 0.75) / m_rtt));
}

std::optional<double>
EraPlusRival::GetSawtoothRate() const
{
    if (m_flows.size() < LEAST_ROUNDS || GetFlows(0.8) > MOST_RENO_SPREAD * GetFlows(0.2))
    {
        return {};
    }
    return m_capacity / (1 + std::max(GetFlows(FLOWS_QUANTILE), 0.5));
}

double
EraPlusRival::GetLossEventRate() const
{
    return m_history->GetRate(m_packets);
}

double
EraPlusRival::GetEquationRate() const
{
    return std::sqrt(GetRenoRate() * GetCubicRate());
}

double
EraPlusRival::GetRate() const
{
    const double reno = GetRenoRate();
    if (const auto sawtooth = GetSawtoothRate())
    {
        return std::clamp(*sawtooth, LEAST_OF_RENO * reno, MOST_OF_CUBIC * GetCubicRate());
    }
    const double window = reno * m_rtt / (8.0 * m_last.wireSize);
    const bool isCubic = m_flows.size() >= LEAST_ROUNDS && window >= LEAST_CLEAR_WINDOW;
    return isCubic ? GetCubicRate() : GetEquationRate();
}

void
EraPlusRival::EndRound(const EraPlusRtt& rtt)
{
    const Round before = std::exchange(m_formerRound, m_round);
    const Round after = std::exchange(m_round, {m_last.arrival});
    // An idle link takes up the windows' growth without showing it.
    const bool wasBusy = before.queued > before.packets / 2;
    if (wasBusy && before.start > m_steadyFrom && after.delay > before.delay &&
        after.sentAt > before.sentAt)
    {
        const double packetsPerSecond = m_capacity / (8.0 * m_last.wireSize);
        const double own = (before.packets + after.packets) / (m_last.arrival - before.start);
        const double others = std::max(packetsPerSecond - own, packetsPerSecond / 10);
        const double slope = (after.delay - before.delay) / (after.sentAt - before.sentAt);
        m_flows.push_back(others * slope * rtt.GetFor((before.delay + after.delay) / 2));
    }
}

double
EraPlusRival::GetFlows(double quantile) const
{
    std::vector<double> sorted(m_flows.begin(), m_flows.end());
    const auto flows =
        sorted.begin() + static_cast<ptrdiff_t>(quantile * static_cast<double>(sorted.size()));
    std::nth_element(sorted.begin(), flows, sorted.end());
    return *flows;
}

double
EraPlusRival::GetRenoRate() const
{
    const double timeout = std::max(TIMEOUT_RTTS * m_rtt, LEAST_TIMEOUT);
    return TcpRateWithTimeout(m_last.wireSize, m_rtt, timeout, GetLossEventRate());
}

double
EraPlusRival::GetCubicRate() const
{
    const double window = CUBIC_FACTOR * std::pow(m_rtt / GetLossEventRate(), 0.75);
    return std::max(8.0 * m_last.wireSize * window / m_rtt, GetRenoRate());
}

} // namespace ns3::mcc
