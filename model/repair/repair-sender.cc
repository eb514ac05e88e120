// SPDX-License-Identifier: GPL-2.0-only

#include "repair-sender.h"

#include <algorithm>
#include <utility>

namespace ns3::mcc
{

namespace
{
constexpr uint64_t BLOCKS_OF_A_STREAMS_OBJECT = 16;
constexpr int64_t IDLE_FLUSH_MS = 1000;
} // namespace

ObjectLayout
RepairSender::MakeLayout(const Settings& settings, const Load& load)
{
    const uint64_t streamed = BLOCKS_OF_A_STREAMS_OBJECT * settings.blockLength * load.segmentSize;
    return {load.fileSize > 0 ? load.fileSize : streamed,
            static_cast<uint16_t>(load.segmentSize),
            static_cast<uint8_t>(settings.blockLength),
            static_cast<uint8_t>(settings.parityPackets)};
}

RepairSender::RepairSender(const Settings& settings, const Load& load)
    : m_load(load),
      m_window(settings.streamWindow),
      m_blocks(MakeLayout(settings, load)),
      m_schedule(m_blocks)
{
}

void
RepairSender::OnNack(Time now, const RepairRequests& requests, const RepairTiming& timing)
{
    // In the holdoff, a NACK for what has just been sent crossed the repair on its way.
    const bool isHoldingOff = now < m_holdoffEnd;
    const int64_t lowest = std::max(GetOldestBlock(), isHoldingOff ? m_position + 1 : 0);
    for (const RepairNeed& need : m_blocks.Decode(requests, m_nextBlock))
    {
        m_owesSquelch |= need.first < GetOldestBlock() && now >= m_nextSquelch;
        for (int64_t block = std::max(need.first, lowest); block < std::min(need.end, m_nextBlock);
             ++block)
        {
            m_schedule.Gather(block, need.symbols);
        }
    }
    if (isHoldingOff)
    {
        m_schedule.Release();
    }
    else if (m_schedule.HasGathered())
    {
        m_gatheringEnd = Min(m_gatheringEnd, now + timing.greatestRtt * (timing.backoffRtts + 1));
        Advertise();
    }
}

void
RepairSender::Advertise()
{
    m_owesAdvert = true;
}

std::optional<RepairMessage>
RepairSender::Take(Time now, const RepairTiming& timing)
{
    if (now >= m_gatheringEnd)
    {
        m_schedule.Release();
        m_gatheringEnd = Time::Max();
        m_holdoffEnd = now + timing.greatestRtt;
    }
    // Data takes at least every other turn, however much feedback there is.
    const bool isDatasTurn = std::exchange(m_hasJustAdvertised, false) && HasData();
    if (!isDatasTurn && m_owesAdvert)
    {
        return TakeAdvert();
    }
    if (std::exchange(m_owesSquelch, false))
    {
        m_nextSquelch = now + timing.greatestRtt * 2;
        return RepairSquelch{m_blocks.GetId(GetOldestBlock(), 0)};
    }
    if (HasData())
    {
        m_flushes = 0;
        m_nextFlush = now;
        return TakeSymbol();
    }
    if (!m_schedule.HasGathered() && now >= m_nextFlush)
    {
        return TakeFlush(now, timing.greatestRtt);
    }
    return {};
}

Time
RepairSender::GetWakeTime() const
{
    return m_schedule.HasGathered() ? m_gatheringEnd : m_nextFlush;
}

bool
RepairSender::HasData() const
{
    return m_load.fileSize == 0 || m_nextBlock < m_blocks.GetCount() || m_schedule.IsDue();
}

int64_t
RepairSender::GetOldestBlock() const
{
    return m_load.fileSize > 0
               ? 0
               : std::max<int64_t>(m_nextBlock - (m_load.isReliable ? m_window : 0), 0);
}

RepairSymbol
RepairSender::TakeSymbol()
{
    if (const auto repair = m_schedule.Take())
    {
        m_position = repair->block;
        const uint8_t flags =
            RepairSymbol::REPAIR | (repair->isExplicit ? RepairSymbol::EXPLICIT : 0);
        return {flags, m_blocks.GetId(repair->block, repair->symbol), m_blocks.GetLayout()};
    }
    m_position = m_nextBlock;
    const SymbolId id = m_blocks.GetId(m_nextBlock, m_nextSymbol);
    if (++m_nextSymbol == m_blocks.GetLength(m_nextBlock))
    {
        m_nextSymbol = 0;
        ++m_nextBlock;
        m_schedule.ForgetBefore(GetOldestBlock());
    }
    return {m_load.isReliable ? uint8_t{0} : RepairSymbol::UNRELIABLE, id, m_blocks.GetLayout()};
}

std::optional<RepairMessage>
RepairSender::TakeAdvert()
{
    if (!std::exchange(m_owesAdvert, false))
    {
        return {};
    }
    m_hasJustAdvertised = true;
    // Each need takes at least 8 bytes, so the last of these never fits.
    RepairAdvert advert{m_blocks.Encode(m_schedule.ListGathered(m_load.segmentSize / 8 + 2))};
    advert.isCut = advert.requests.Shorten(m_load.segmentSize);
    return advert;
}

RepairFlush
RepairSender::TakeFlush(Time now, Time greatestRtt)
{
    // It never stops, since nothing else would tell a receiver that joins late of the file.
    m_flushes += IsActive() ? 1 : 0;
    m_nextFlush = now + Max(greatestRtt * 2, MilliSeconds(IsActive() ? 0 : IDLE_FLUSH_MS));
    m_position = m_nextBlock - 1;
    return {m_blocks.GetId(m_position, m_blocks.GetLength(m_position) - 1)};
}

} // namespace ns3::mcc
