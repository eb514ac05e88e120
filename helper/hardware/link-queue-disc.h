// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LINK_QUEUE_DISC_H
#define MCC_LINK_QUEUE_DISC_H

#include "link-direction.h"

#include "ns3/queue-disc.h"

namespace ns3::mcc
{

/** The disc that @p direction names. What the user has not set is fitted to the link. */
Ptr<QueueDisc> MakeQueueDisc(const LinkDirection& direction, uint16_t mtu);

/** For @p disc if it draws at random, and for the discs that it will make for its flows. */
void AssignDiscStreams(Ptr<QueueDisc> disc, int64_t stream);

} // namespace ns3::mcc

#endif // MCC_LINK_QUEUE_DISC_H
