// SPDX-License-Identifier: GPL-2.0-only

#include "file-decoder.h"

#include <algorithm>
#include <utility>

namespace ns3::mcc
{

namespace
{
/** RFC 6330, 5.8: K symbols fail once in 100 times, K + 1 once in 10^4, and K + 2 once in 10^6. */
constexpr double RAPTORQ_FAILURE = 0.01;
} // namespace

FileDecoder::FileDecoder(const FileBlocks& blocks, std::function<double()> draw)
    : m_blocks(blocks),
      m_lacking(blocks.code == FileCode::NONE ? blocks.symbols : blocks.count),
      m_draw(std::move(draw))
{
    if (blocks.code != FileCode::NONE)
    {
        const uint32_t shortest = blocks.symbols / blocks.count;
        m_missing.assign(blocks.count, shortest);
        std::fill_n(m_missing.begin(), blocks.symbols % blocks.count, shortest + 1);
    }
}

bool
FileDecoder::Add(FileSymbol symbol)
{
    if (m_lacking == 0 || symbol.block >= m_blocks.count)
    {
        return false;
    }
    if (m_blocks.code == FileCode::NONE ? IsNew(symbol) : AddToBlock(symbol))
    {
        --m_lacking;
    }
    if (m_lacking == 0)
    {
        m_seen.clear();
    }
    return m_lacking == 0;
}

bool
FileDecoder::AddToBlock(FileSymbol symbol)
{
    uint16_t& missing = m_missing[symbol.block];
    const bool isRaptorQ = m_blocks.code == FileCode::RAPTORQ;
    if (missing == 0 || (isRaptorQ ? missing == 1 && m_draw() < RAPTORQ_FAILURE : !IsNew(symbol)))
    {
        return false;
    }
    return --missing == 0;
}

bool
FileDecoder::IsNew(FileSymbol symbol)
{
    if (symbol.number >= m_blocks.GetCycle())
    {
        return false;
    }
    const uint64_t place = uint64_t{symbol.number} * m_blocks.count + symbol.block;
    const size_t pageSize = Page().size();
    m_seen.resize(std::max<size_t>(m_seen.size(), place / pageSize + 1));
    std::unique_ptr<Page>& page = m_seen[place / pageSize];
    if (!page)
    {
        page = std::make_unique<Page>();
    }
    const bool isNew = !page->test(place % pageSize);
    page->set(place % pageSize);
    return isNew;
}

} // namespace ns3::mcc
