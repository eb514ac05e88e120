// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_RECORD_JSON_H
#define MCC_RECORD_JSON_H

#include "attributes.h"

#include "ns3/mcc-recorder.h"

#include <ostream>

namespace ns3::mcc::simulator
{

/**
 * Write the records of like subjects as one table, in JSON. Each counter is one list, and is left
 * out if it stayed at 0. It goes straight to the stream, since a tree of JSON values would take
 * several times the memory of the records.
 */
void WriteRecords(std::ostream& stream, const std::vector<const Record*>& records);

/** The same for applications, with the times at which they started and stopped. */
void WriteRecords(std::ostream& stream,
                  const Recorder& recorder,
                  const std::vector<Ptr<FlowApplication>>& applications);

} // namespace ns3::mcc::simulator

#endif // MCC_RECORD_JSON_H
