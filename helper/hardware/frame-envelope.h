// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FRAME_ENVELOPE_H
#define MCC_FRAME_ENVELOPE_H

#include "ns3/mcc-endpoint.h"
#include "ns3/queue-item.h"

#include <optional>

namespace ns3::mcc
{

// Where a packet of the standard network is going. It has no port unless it is UDP or TCP.

Envelope ReadPppEnvelope(const Packet& frame);
Envelope ReadIpEnvelope(const Packet& packet);
Envelope ReadEthernetEnvelope(const Packet& frame);
/** Of a packet that begins with its LLC header. Nothing unless it is IPv4. */
std::optional<Envelope> ReadLlcEnvelope(const Packet& frame);
Envelope ReadEnvelope(const QueueDiscItem& item);

} // namespace ns3::mcc

#endif // MCC_FRAME_ENVELOPE_H
