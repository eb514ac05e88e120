// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FILE_BLOCKS_H
#define MCC_FILE_BLOCKS_H

#include "ns3/content-seam.h"

namespace ns3::mcc
{

/**
 * @ingroup mcc
 * The forward error correction of a file that is sent by multicast.
 */
enum class FileCode
{
    RAPTORQ,      //!< RFC 6330: symbols never repeat
    REED_SOLOMON, //!< RFC 5510: each block has 255 symbols, of which at most 127 are needed
    NONE,         //!< the file itself repeats
};

/** A symbol's name. */
struct FileSymbol
{
    uint32_t block;
    uint32_t number;

    SymbolName Pack() const
    {
        return SymbolName{block} << 32 | number;
    }

    static FileSymbol Unpack(SymbolName name)
    {
        return {static_cast<uint32_t>(name >> 32), static_cast<uint32_t>(name)};
    }
};

/** How a file is cut up. Its first blocks may have one symbol more than the others. */
struct FileBlocks
{
    static constexpr uint32_t MOST_RAPTORQ_SYMBOLS = 56403; //!< K'max of RFC 6330
    static constexpr uint32_t REED_SOLOMON_LENGTH = 255;
    /** B of RFC 5510, 6.1, at a code rate of 1/2. */
    static constexpr uint32_t MOST_REED_SOLOMON_SYMBOLS = 127;

    FileBlocks(uint32_t symbols, FileCode code)
        : code(code),
          symbols(symbols),
          count(code == FileCode::RAPTORQ        ? (symbols - 1) / MOST_RAPTORQ_SYMBOLS + 1
                : code == FileCode::REED_SOLOMON ? (symbols - 1) / MOST_REED_SOLOMON_SYMBOLS + 1
                                                 : 1)
    {
    }

    /** How many different symbols a block has, unless the code is RaptorQ. */
    uint32_t GetCycle() const
    {
        return code == FileCode::REED_SOLOMON ? REED_SOLOMON_LENGTH : symbols;
    }

    FileCode code;
    uint32_t symbols;
    uint32_t count;
};

} // namespace ns3::mcc

#endif // MCC_FILE_BLOCKS_H
