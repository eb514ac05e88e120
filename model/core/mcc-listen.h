// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LISTEN_H
#define MCC_LISTEN_H

#include "lean-trace.h"

#include "ns3/abort.h"
#include "ns3/object.h"

namespace ns3::mcc
{

/** Connect a lambda to a trace source that passes @p Arguments. A wrong name stops the program. */
template <typename... Arguments, typename Listener>
void
Listen(Ptr<Object> source, const std::string& trace, Listener listener)
{
    // ns-3 is slow to find a trace source, and a large group asks for the same ones again and
    // again.
    static std::pair<TypeId, std::string> known;
    static Ptr<const TraceSourceAccessor> accessor;
    const TypeId type = source->GetInstanceTypeId();
    if (known.first != type || known.second != trace)
    {
        known = {type, trace};
        accessor = type.LookupTraceSourceByName(trace);
    }
    if (const auto lean = DynamicCast<const LeanTraceAccessor<Arguments...>>(accessor))
    {
        lean->find(PeekPointer(source)).Add(std::move(listener));
        return;
    }
    const Callback<void, Arguments...> callback(listener);
    NS_ABORT_MSG_UNLESS(accessor && accessor->ConnectWithoutContext(PeekPointer(source), callback),
                        type.GetName() << " has no trace source " << trace);
}

} // namespace ns3::mcc

#endif // MCC_LISTEN_H
