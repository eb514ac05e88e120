// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FRAME_ENVELOPE_H
#define MCC_FRAME_ENVELOPE_H

#include "ns3/mcc-endpoint.h"
#include "ns3/queue-item.h"

#include <optional>

namespace ns3::mcc
{

// Where a packet of the standard network was going. Nothing unless it is UDP or TCP.

std::optional<Envelope> ReadPppEnvelope(const Packet& frame);
std::optional<Envelope> ReadEthernetEnvelope(const Packet& frame);
std::optional<Envelope> ReadEnvelope(const QueueDiscItem& item);

} // namespace ns3::mcc

#endif // MCC_FRAME_ENVELOPE_H
