// SPDX-License-Identifier: GPL-2.0-only

#include "webrc-schedule.h"

#include "ns3/mcc-seconds.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ns3::mcc
{

// Anywhere in the cycle, or sessions that start together would have their waves together.
WebrcSchedule::WebrcSchedule(Time now, WebrcWaves waves, std::function<double()> draw)
    : m_waves(std::move(waves)),
      m_draw(std::move(draw)),
      m_slot(static_cast<uint64_t>(m_draw() * static_cast<double>(m_waves.cycleSlots))),
      m_slotEnd(now - FromSeconds(m_draw() * ToSeconds(m_waves.settings.slotDuration)))
{
}

void
WebrcSchedule::BeginSlot()
{
    while (!m_runs.empty() && m_runs.front().endsAt == m_slotEnd)
    {
        m_runs.pop_front();
    }
    m_slotEnd += m_waves.settings.slotDuration;
    ++m_slot;
    m_runs.push_front(MakeBaseRun());
    while (m_runs.size() <= m_waves.activeWaves)
    {
        m_runs.push_back(DrawWave(m_runs.size()));
    }
}

std::optional<Time>
WebrcSchedule::Resume(Run& run, Time now, Time jitter) const
{
    // A packet that was due just now may still be held back by its jitter.
    const Time held = Min(jitter, m_waves.settings.slotDuration);
    const double gone = m_waves.CountPacketsUntil(ToSeconds(now - held - run.origin)) - run.offset;
    run.next = std::max(run.next, static_cast<int64_t>(std::ceil(gone)));
    return GetDeparture(run, held);
}

std::optional<Time>
WebrcSchedule::GetDeparture(const Run& run, Time jitter) const
{
    if (run.next >= run.end)
    {
        return {};
    }
    const Time due =
        run.origin + FromSeconds(m_waves.GetSecondsOf(static_cast<double>(run.next) + run.offset));
    // No jitter takes a packet past the end of its run, where receivers would count it as lost.
    return Min(due + jitter, run.endsAt - TimeStep(1));
}

WebrcHeader
WebrcSchedule::GetHeader() const
{
    return {static_cast<uint16_t>(m_slot % m_waves.cycleSlots)};
}

uint32_t
WebrcSchedule::GetLayer(const Run& run) const
{
    const int64_t slotsLeft =
        (run.endsAt - m_slotEnd).GetTimeStep() / m_waves.settings.slotDuration.GetTimeStep();
    return &run == &m_runs.front() ? 0 : 1 + slotsLeft;
}

WebrcSchedule::Run
WebrcSchedule::MakeBaseRun() const
{
    const uint64_t perSlot = m_waves.basePackets;
    const uint64_t slotsUntilWrap = std::max<uint64_t>((uint64_t{1} << 32) / perSlot, 1);
    return {m_waves.GetChannel(0, m_slot),
            m_slotEnd - m_waves.settings.slotDuration,
            0,
            static_cast<uint32_t>(m_slot % slotsUntilWrap * perSlot),
            0,
            static_cast<int64_t>(perSlot),
            m_slotEnd};
}

WebrcSchedule::Run
WebrcSchedule::DrawWave(uint32_t layer) const
{
    const Time& slotDuration = m_waves.settings.slotDuration;
    const auto first = static_cast<int64_t>(
        m_waves.CountPacketsUntil(-ToSeconds(slotDuration) * m_waves.activeWaves));
    const Time end = m_slotEnd + slotDuration * int64_t{layer - 1};
    // A wave's last packet is number -1, which is the highest PSN. Without an offset of its own, a
    // receiver would wait equally long for each wave and take that for part of its RTT.
    return {m_waves.GetChannel(layer, m_slot), end, m_draw(), 0, first, 0, end};
}

} // namespace ns3::mcc
