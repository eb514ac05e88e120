// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_BARE_NET_DEVICE_H
#define MCC_BARE_NET_DEVICE_H

#include "ns3/abort.h"
#include "ns3/channel.h"
#include "ns3/net-device.h"
#include "ns3/node.h"

namespace ns3::mcc
{

/** The parts of NetDevice that mean nothing to a device without a link layer or an ns3::Packet. */
class BareNetDevice : public NetDevice
{
  public:
    // clang-format off
    Ptr<Channel> GetChannel() const final { return nullptr; }
    void SetAddress(Address) final {}
    Address GetAddress() const final { return {}; }
    bool IsLinkUp() const final { return true; }
    void AddLinkChangeCallback(Callback<void>) final {}
    bool IsBroadcast() const final { return false; }
    Address GetBroadcast() const final { return {}; }
    bool IsMulticast() const final { return true; }
    Address GetMulticast(Ipv4Address) const final { return {}; }
    Address GetMulticast(Ipv6Address) const final { return {}; }
    bool IsBridge() const final { return false; }
    bool IsPointToPoint() const final { return true; }
    bool NeedsArp() const final { return false; }
    void SetReceiveCallback(ReceiveCallback) final {}
    void SetPromiscReceiveCallback(PromiscReceiveCallback) final {}
    bool SupportsSendFrom() const final { return false; }
    bool Send(Ptr<Packet>, const Address&, uint16_t) final { Refuse(); }
    bool SendFrom(Ptr<Packet>, const Address&, const Address&, uint16_t) final { Refuse(); }

    // clang-format on

  private:
    [[noreturn]] static void Refuse()
    {
        NS_FATAL_ERROR("the fast network carries only what endpoints send; use the standard one");
    }
};

} // namespace ns3::mcc

#endif // MCC_BARE_NET_DEVICE_H
