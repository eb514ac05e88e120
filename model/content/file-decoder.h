// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FILE_DECODER_H
#define MCC_FILE_DECODER_H

#include "file-blocks.h"

#include <bitset>
#include <boost/container/small_vector.hpp>
#include <functional>

namespace ns3::mcc
{

/** Tells when the symbols that have come would give the file. It computes no code. */
class FileDecoder
{
  public:
    /** @p draw is uniform in [0, 1). */
    FileDecoder(const FileBlocks& blocks, std::function<double()> draw);

    /** Returns whether this symbol completes the file. */
    bool Add(FileSymbol symbol);

  private:
    using Page = std::bitset<4096>;

    /** Returns whether it completes its block. */
    bool AddToBlock(FileSymbol symbol);
    bool IsNew(FileSymbol symbol);

    FileBlocks m_blocks;
    /** The blocks that are not decoded yet, or without FEC the symbols that have not come. */
    uint32_t m_lacking;
    /** The symbols that each block needs before it is next tried. Every packet looks here. */
    boost::container::small_vector<uint16_t, 40> m_missing;
    std::function<double()> m_draw;
    /** A bit for each symbol, if symbols repeat. A page is made when the carousel gets there. */
    std::vector<std::unique_ptr<Page>> m_seen;
};

} // namespace ns3::mcc

#endif // MCC_FILE_DECODER_H
