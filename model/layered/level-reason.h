// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LEVEL_REASON_H
#define MCC_LEVEL_REASON_H

#include <optional>
#include <ostream>

namespace ns3::mcc
{

/** Why a receiver changes its level, for the log: a text, and perhaps the number that ends it. */
struct LevelReason
{
    const char* text{"the protocol decided so"};
    std::optional<double> number{};
};

inline std::ostream&
operator<<(std::ostream& stream, const LevelReason& reason)
{
    stream << reason.text;
    return reason.number ? stream << ' ' << *reason.number : stream;
}

} // namespace ns3::mcc

#endif // MCC_LEVEL_REASON_H
