// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_COMPAT_H
#define MCC_COMPAT_H

// Everything that differs between the ns-3 releases that we support.

#include "ns3/application.h"
#include "ns3/enum.h"
#include "ns3/ipv4-routing-protocol.h"
#include "ns3/simulator-impl.h"

#include <type_traits>

namespace ns3::mcc
{

#if __has_include("ns3/application-helper.h")
using ApplicationWithStreams = Application;
#else
/** Application gained AssignStreams together with ApplicationHelper. */
class ApplicationWithStreams : public Application
{
  public:
    virtual int64_t AssignStreams(int64_t /*stream*/)
    {
        return 0;
    }
};
#endif

#if __has_include("ns3/rr-wifi-queue-scheduler.h")
/** Wi-Fi's schedulers lost the hook for their subclasses in ns-3.48, which brought that header. */
template <typename Scheduler, typename Category, typename Frame>
class WithDropHook : public Scheduler
{
    Frame HasToDropBeforeEnqueue(Category category, Frame frame) final
    {
        return HasToDropBeforeEnqueuePriv(category, frame);
    }

    virtual Frame HasToDropBeforeEnqueuePriv(Category category, Frame frame) = 0;
};
#else
template <typename Scheduler, typename Category, typename Frame>
using WithDropHook = Scheduler;
#endif

/** Stopping after a delay gives nothing in older releases, and its event in newer ones. */
using StopResult = decltype(std::declval<SimulatorImpl&>().Stop(Time()));

namespace compat
{

template <typename Forward, typename... Others>
Forward FirstCallbackOf(bool (Ipv4RoutingProtocol::*)(Ptr<const Packet>,
                                                      const Ipv4Header&,
                                                      Ptr<const NetDevice>,
                                                      Forward,
                                                      Others...));

template <typename Enum, typename Owner>
auto
EnumAccessor(Enum Owner::* member, int /*preferred*/) -> decltype(MakeEnumAccessor<Enum>(member))
{
    return MakeEnumAccessor<Enum>(member);
}

template <typename Enum, typename Owner>
auto
EnumAccessor(Enum Owner::* member, long /*fallback*/)
{
    return MakeEnumAccessor(member);
}

} // namespace compat

/** RouteInput takes its callbacks by value before ns-3.39, and by reference since. */
template <typename Callback>
using RouteCallback = std::conditional_t<
    std::is_reference_v<decltype(compat::FirstCallbackOf(&Ipv4RoutingProtocol::RouteInput))>,
    const Callback&,
    Callback>;

/** MakeEnumAccessor, whether or not it wants to be told the enum's type. */
template <typename Enum, typename Owner>
Ptr<const AttributeAccessor>
MakeEnumMemberAccessor(Enum Owner::* member)
{
    return compat::EnumAccessor(member, 0);
}

} // namespace ns3::mcc

#endif // MCC_COMPAT_H
