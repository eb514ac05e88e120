// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LISTEN_H
#define MCC_LISTEN_H

#include "footprint.h"

#include "ns3/abort.h"
#include "ns3/object.h"
#include "ns3/trace-source-accessor.h"

namespace ns3::mcc
{

/** Connect a lambda to a trace source that passes @p Arguments. A wrong name stops the program. */
template <typename... Arguments, typename Listener>
void
Listen(Ptr<Object> source, const std::string& trace, Listener listener)
{
    // ns-3 takes longer to find a trace source than to build the rest of a receiver.
    static std::pair<TypeId, std::string> known;
    static Ptr<const TraceSourceAccessor> accessor;
    const TypeId type = source->GetInstanceTypeId();
    if (known.first != type || known.second != trace)
    {
        known = {type, trace};
        accessor = type.LookupTraceSourceByName(trace);
    }
    // Callback's own constructor would wrap it twice more, in three times the memory.
    using Body = CallbackImpl<void, Arguments...>;
    const auto call = [listener = std::move(listener)](Arguments... arguments) mutable {
        Footprint::Note(&listener, sizeof(Body) + 8); // the trace's link to it often comes next
        listener(arguments...);
    };
    const Callback<void, Arguments...> callback(Create<Body>(call, CallbackComponentVector()));
    NS_ABORT_MSG_UNLESS(accessor && accessor->ConnectWithoutContext(PeekPointer(source), callback),
                        type.GetName() << " has no trace source " << trace);
}

} // namespace ns3::mcc

#endif // MCC_LISTEN_H
