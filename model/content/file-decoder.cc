// SPDX-License-Identifier: GPL-2.0-only

#include "file-decoder.h"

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
      m_draw(std::move(draw)),
      m_openBlocks(blocks.count)
{
}

bool
FileDecoder::Add(FileSymbol symbol)
{
    if (m_openBlocks == 0 || symbol.block >= m_blocks.count)
    {
        return false;
    }
    if (m_missing.empty())
    {
        m_missing.reserve(m_blocks.count);
        for (uint32_t block = 0; block < m_blocks.count; ++block)
        {
            m_missing.push_back(m_blocks.CountSourceSymbols(block));
        }
    }
    uint32_t& missing = m_missing[symbol.block];
    if (missing == 0 || !IsNew(symbol))
    {
        return false;
    }
    const bool hasFailed =
        missing == 1 && m_blocks.code == FileCode::RAPTORQ && m_draw() < RAPTORQ_FAILURE;
    missing -= hasFailed ? 0 : 1;
    m_openBlocks -= missing == 0 ? 1 : 0;
    if (m_openBlocks == 0)
    {
        m_seen.clear();
    }
    return m_openBlocks == 0;
}

bool
FileDecoder::IsNew(FileSymbol symbol)
{
    if (m_blocks.code == FileCode::RAPTORQ)
    {
        return true;
    }
    if (symbol.number >= m_blocks.GetCycle())
    {
        return false;
    }
    const uint64_t place = uint64_t{symbol.number} * m_blocks.count + symbol.block;
    const size_t pageSize = Page().size();
    m_seen.resize(std::max<size_t>(m_seen.size(), place / pageSize + 1));
    std::unique_ptr<Page>& page = m_seen[place / pageSize];
    page = page ? std::move(page) : std::make_unique<Page>();
    const bool isNew = !page->test(place % pageSize);
    page->set(place % pageSize);
    return isNew;
}

} // namespace ns3::mcc
