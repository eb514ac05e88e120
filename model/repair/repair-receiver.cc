// SPDX-License-Identifier: GPL-2.0-only

#include "repair-receiver.h"

#include "ns3/nack-backoff.h"

#include <algorithm>
#include <utility>

namespace ns3::mcc
{

namespace
{

/** At a time, as in libnorm. With the RFC's one, the losses of a fast start take minutes. */
constexpr size_t MOST_NACKS = 4;
constexpr ObjectLayout UNKNOWN_LAYOUT{uint64_t{SymbolId::MOST_BLOCKS} * 64, 64, 1, 0};

Time
GetLongestSilence(const RepairTiming& timing)
{
    return Max(timing.greatestRtt * (2 * ROBUST_FACTOR), MilliSeconds(1000));
}

bool
IsCovered(const RepairNeed& need, const std::vector<RepairNeed>& promises)
{
    int64_t block = need.first;
    for (const RepairNeed& promise : promises)
    {
        if (promise.first <= block && block < promise.end &&
            (promise.IsWhole() || (!need.IsWhole() && (need.symbols & ~promise.symbols).none())))
        {
            block = promise.end;
        }
    }
    return block >= need.end;
}

} // namespace

RepairReceiver::RepairReceiver(bool wantsFile, std::function<double()> draw)
    : m_wantsFile(wantsFile),
      m_draw(std::move(draw)),
      m_blocks(UNKNOWN_LAYOUT)
{
}

void
RepairReceiver::OnMessage(Time now, const RepairMessage& message, const RepairTiming& timing)
{
    if (timing.greatestRtt != m_timing.greatestRtt)
    {
        m_longestSilence = GetLongestSilence(timing);
    }
    m_timing = timing;
    m_silences = 0;
    m_silenceEnd = now + m_longestSilence;
    std::visit([this, now](const auto& content) { On(now, content); }, message);
}

void
RepairReceiver::On(Time now, const RepairSymbol& symbol)
{
    if ((symbol.flags & RepairSymbol::UNRELIABLE) != 0 || (!m_hasLayout && !Join(symbol)))
    {
        return;
    }
    const auto block = Find(symbol.id);
    const uint32_t length = m_blocks.GetLength(block.value_or(0));
    if (!block || symbol.id.symbol >= length + m_blocks.GetLayout().parity)
    {
        return;
    }
    m_gaps.Add(*block, symbol.id.symbol, length);
    m_sentEnd = std::max(m_sentEnd, *block + (symbol.id.symbol + 1U >= length ? 1 : 0));
    if (std::exchange(m_position, *block) != *block)
    {
        m_askedEnd = std::min(m_askedEnd, *block); // what follows a repair may be on its way too
        BeginBackoff(now, *block);
    }
}

bool
RepairReceiver::Join(const RepairSymbol& symbol)
{
    const bool isRepair = (symbol.flags & RepairSymbol::REPAIR) != 0;
    if (!symbol.layout || (isRepair && !m_wantsFile))
    {
        return false;
    }
    m_hasLayout = true;
    m_object = symbol.id.object;
    m_blocks = RepairBlocks(*symbol.layout);
    m_sentEnd = m_object * m_blocks.GetCount() + (m_wantsFile ? 0 : symbol.id.block);
    m_askedEnd = m_sentEnd;
    m_gaps = RepairGaps(m_sentEnd);
    return true;
}

void
RepairReceiver::On(Time now, const RepairFlush& flush)
{
    if (m_wantsFile && !m_hasLayout)
    {
        m_object = flush.last.object;
        m_gaps = RepairGaps(m_object * m_blocks.GetCount());
    }
    if (const auto block = Find(flush.last))
    {
        m_sentEnd = *block + 1;
        m_gaps.Extend(m_sentEnd);
        BeginBackoff(now, m_sentEnd);
    }
}

void
RepairReceiver::On(Time /*now*/, const RepairSquelch& squelch)
{
    if (const auto block = Find(squelch.first); block && !m_wantsFile)
    {
        m_gaps.ForgetBefore(*block);
    }
}

void
RepairReceiver::On(Time /*now*/, const RepairAdvert& advert)
{
    if (m_backoffEnd == Time::Max() || m_isSuppressed || advert.requests.items.empty())
    {
        return;
    }
    const auto promises = m_blocks.Decode(advert.requests, m_gaps.GetEnd());
    if (advert.isCut && !promises.empty())
    {
        m_askedEnd = std::min(m_askedEnd, promises.back().end);
    }
    const auto needs = ListNeeds();
    m_isSuppressed = std::all_of(needs.begin(), needs.end(), [&promises](const RepairNeed& need) {
        return IsCovered(need, promises);
    });
}

std::optional<int64_t>
RepairReceiver::Find(const SymbolId& id) const
{
    const int64_t block = m_blocks.Find(id, m_gaps.GetEnd());
    const bool isFollowed = m_wantsFile ? id.object == m_object : m_hasLayout;
    return isFollowed && block >= 0 && id.block < m_blocks.GetCount() ? std::optional(block)
                                                                      : std::nullopt;
}

void
RepairReceiver::BeginBackoff(Time now, int64_t end)
{
    if (m_backoffEnd == Time::Max() && now >= m_holdoffEnd &&
        m_gaps.GetFirst() < std::min(end, m_gaps.GetEnd()))
    {
        const Time longest = m_timing.greatestRtt * m_timing.backoffRtts;
        m_backoffEnd = now + NackBackoff(m_timing.groupSize).GetWait(longest, m_draw());
        m_askedEnd = end;
        m_isSuppressed = false;
    }
}

std::vector<RepairRequests>
RepairReceiver::OnDeadline(Time now)
{
    if (now >= m_silenceEnd)
    {
        m_silenceEnd = ++m_silences < ROBUST_FACTOR ? now + m_longestSilence : Time::Max();
        BeginBackoff(now, m_sentEnd);
    }
    if (now < m_backoffEnd)
    {
        return {};
    }
    m_backoffEnd = Time::Max();
    m_holdoffEnd = now + m_timing.greatestRtt * (m_timing.backoffRtts + 2);
    RepairRequests rest = m_isSuppressed ? RepairRequests{} : m_blocks.Encode(ListNeeds());
    std::vector<RepairRequests> nacks;
    while (!rest.items.empty() && nacks.size() < MOST_NACKS)
    {
        RepairRequests& nack = nacks.emplace_back(rest);
        nack.Shorten(m_blocks.GetLayout().segmentSize);
        rest.items.erase(rest.items.begin(),
                         rest.items.begin() + std::distance(nack.items.begin(), nack.items.end()));
    }
    return nacks;
}

std::vector<RepairNeed>
RepairReceiver::ListNeeds() const
{
    // Each takes at least 8 bytes of a NACK.
    return m_gaps.ListNeeds(m_blocks,
                            m_askedEnd,
                            MOST_NACKS * (m_blocks.GetLayout().segmentSize / 8 + 1));
}

Time
RepairReceiver::GetDeadline() const
{
    return Min(m_backoffEnd, m_silenceEnd);
}

void
RepairReceiver::Suspend()
{
    m_backoffEnd = m_silenceEnd = Time::Max();
    m_holdoffEnd = Time::Min();
    m_position = -1;
    m_hasLayout = m_hasLayout && m_wantsFile;
    m_gaps = m_hasLayout ? m_gaps : RepairGaps(0);
}

} // namespace ns3::mcc
