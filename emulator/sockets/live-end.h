// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LIVE_END_H
#define MCC_LIVE_END_H

#include "socket-end.h"

namespace ns3::mcc::emulator
{

/** ./mcc send and ./mcc receive: run the end that @p run's key `live` describes, and tell of it. */
void RunLiveEnd(Json run, std::ostream& answer);

} // namespace ns3::mcc::emulator

#endif // MCC_LIVE_END_H
