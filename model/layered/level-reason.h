// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LEVEL_REASON_H
#define MCC_LEVEL_REASON_H

#include <optional>
#include <ostream>

namespace ns3::mcc
{

/**
 * @ingroup mcc
 * Why a receiver changes its level, for the log.
 */
struct LevelReason
{
    const char* text{"the protocol decided so"}; //!< it is not copied, so make it a literal
    std::optional<double> number{};              //!< what ends the text, if anything
};

/**
 * @param stream where to write
 * @param reason its text is written, and then its number
 * @return that stream
 */
inline std::ostream&
operator<<(std::ostream& stream, const LevelReason& reason)
{
    stream << reason.text;
    return reason.number ? stream << ' ' << *reason.number : stream;
}

} // namespace ns3::mcc

#endif // MCC_LEVEL_REASON_H
