// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_RECORD_JSON_H
#define MCC_RECORD_JSON_H

#include "attributes.h"

#include "ns3/mcc-recorder.h"

namespace ns3::mcc::simulator
{

/** One list for each counter. A counter that stayed at 0 is left out. */
Json ToJson(const Record& record);

/** The application's record, with the times at which it started and stopped. */
Json ToJson(const Recorder& recorder, Ptr<FlowApplication> application);

} // namespace ns3::mcc::simulator

#endif // MCC_RECORD_JSON_H
