// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_NAMED_STREAM_H
#define MCC_NAMED_STREAM_H

#include <cstdint>
#include <string>

namespace ns3::mcc
{

/**
 * The first of 16 random streams that belong to @p name and @p purpose. Unlike counted streams,
 * they stay the same when other parts of a scenario come and go.
 */
inline int64_t
NamedStream(const std::string& name, const std::string& purpose)
{
    const std::string key = name + '\0' + purpose;
    uint64_t hash = 0xcbf29ce484222325; // FNV-1a
    for (const unsigned char letter : key)
    {
        hash = (hash ^ letter) * 0x100000001b3;
    }
    return static_cast<int64_t>(hash << 6 >> 2);
}

} // namespace ns3::mcc

#endif // MCC_NAMED_STREAM_H
