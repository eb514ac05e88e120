// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_DROP_WATCHER_H
#define MCC_DROP_WATCHER_H

#include "ns3/mcc-endpoint.h"
#include "ns3/net-device.h"

#include <optional>

namespace ns3::mcc
{

/** Hears of a dropped packet, with its envelope if it is a UDP datagram. */
using DropListener = std::function<void(const std::optional<Envelope>&)>;

/** Report each packet that @p device takes but its peer never delivers: by a queue or at random. */
void WatchDrops(Ptr<NetDevice> device, const DropListener& listener);

} // namespace ns3::mcc

#endif // MCC_DROP_WATCHER_H
