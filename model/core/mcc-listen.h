// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LISTEN_H
#define MCC_LISTEN_H

#include "ns3/abort.h"
#include "ns3/object.h"

namespace ns3::mcc
{

/** Connect a lambda to a trace source that passes @p Arguments. A wrong name stops the program. */
template <typename... Arguments, typename Listener>
void
Listen(Ptr<Object> source, const std::string& trace, Listener listener)
{
    const bool isConnected =
        source->TraceConnectWithoutContext(trace, Callback<void, Arguments...>(listener));
    NS_ABORT_MSG_UNLESS(isConnected,
                        source->GetInstanceTypeId().GetName() << " has no trace source " << trace);
}

} // namespace ns3::mcc

#endif // MCC_LISTEN_H
