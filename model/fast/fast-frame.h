// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FAST_FRAME_H
#define MCC_FAST_FRAME_H

#include "ns3/flow-key.h"
#include "ns3/mcc-endpoint.h"
#include "ns3/mcc-wire.h"
#include "ns3/simulator.h"

#include <boost/smart_ptr/intrusive_ptr.hpp>
#include <boost/smart_ptr/intrusive_ref_counter.hpp>

namespace ns3::mcc
{

/** A packet of the fast network. All branches of a tree share the one. */
struct FastFrame : boost::intrusive_ref_counter<FastFrame, boost::thread_unsafe_counter>
{
    using Ref = boost::intrusive_ptr<const FastFrame>;

    /** @p envelope has no port, and there is no @p fromPort, unless @p ipProtocol is UDP. */
    FastFrame(uint8_t ipProtocol,
              const Envelope& envelope,
              const Payload& payload,
              uint16_t fromPort = 0)
        : protocol(ipProtocol),
          isMulticast(IsGroup(envelope.destination)),
          sourcePort(fromPort),
          wireSize(payload.GetSize() +
                   (protocol == UDP_PROTOCOL ? DATAGRAM_OVERHEAD : PPP_AND_IP_SIZE)),
          datagram{envelope, Simulator::Now(), payload}
    {
    }

    uint8_t protocol;
    bool isMulticast;
    uint16_t sourcePort;
    uint32_t wireSize;
    /** Only its arrival changes: each host stamps it just before its endpoints read it. */
    mutable Datagram datagram;
};

} // namespace ns3::mcc

#endif // MCC_FAST_FRAME_H
