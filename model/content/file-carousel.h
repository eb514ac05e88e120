// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FILE_CAROUSEL_H
#define MCC_FILE_CAROUSEL_H

#include "file-blocks.h"

namespace ns3::mcc
{

/**
 * Sends a file for ever. Each layer gives one symbol to each block in turn.
 *
 * Where a block has only so many symbols, readers go round them at one common speed. A layer has
 * as many readers as its rate needs. They are spread so that those of any number of layers, from
 * the base up, lie about evenly round the cycle, and so a receiver at any level sees few repeats.
 */
class FileCarousel : public ContentSource
{
  public:
    FileCarousel(const ContentCarrier& carrier, uint64_t size, const FileBlocks& blocks);

    SymbolName NameSymbol(const PacketPlace& place) override;

  private:
    struct Lane
    {
        uint32_t firstBlock;
        uint64_t firstReader;
        uint64_t readers;
        /** Its readers pass so many symbols for each that it sends. From 1 up. */
        double stride;
    };

    FileBlocks m_blocks;
    std::vector<Lane> m_lanes;
};

} // namespace ns3::mcc

#endif // MCC_FILE_CAROUSEL_H
