// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_RATE_TRACE_PARSER_H
#define MCC_RATE_TRACE_PARSER_H

#include "rate-trace.h"

#include <string_view>

namespace ns3::mcc
{

/** As RateTrace::Read, of a file's @p text. Throws std::invalid_argument, which names the line. */
RateTrace ParseRateTrace(std::string_view text, DataRate unit);

} // namespace ns3::mcc

#endif // MCC_RATE_TRACE_PARSER_H
