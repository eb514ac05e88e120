// SPDX-License-Identifier: GPL-2.0-only

#include "lesbcc-receiver.h"

#include "lesbcc-messages.h"

#include <algorithm>

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(LesbccReceiver);

namespace
{

// A stray sequence number would otherwise ask for billions.
constexpr uint32_t MOST_NAKS_A_GAP = 1000;

} // namespace

TypeId
LesbccReceiver::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::mcc::LesbccReceiver")
                                  .SetParent<SingleRateReceiver>()
                                  .SetGroupName("Mcc")
                                  .AddConstructor<LesbccReceiver>();
    return tid;
}

void
LesbccReceiver::OnData(const SingleRateArrival& arrival, WireReader& /*fields*/)
{
    for (uint32_t back = std::min(arrival.gap, MOST_NAKS_A_GAP); back > 0; --back)
    {
        SendFeedbackMessage(LesbccNak{arrival.loss.first + arrival.gap - back});
    }
}

} // namespace ns3::mcc
