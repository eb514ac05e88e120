// SPDX-License-Identifier: GPL-2.0-only

#include "lean-random.h"

#include "ns3/boolean.h"
#include "ns3/random-variable-stream.h"
#include "ns3/rng-seed-manager.h"
#include "ns3/rng-stream.h"

#include <algorithm>

namespace ns3::mcc
{

namespace
{

/** ns-3 keeps the lower half of the streams for those that nobody has assigned. */
constexpr uint64_t FIRST_ASSIGNED_STREAM = uint64_t{1} << 63;

bool
IsAntitheticByDefault()
{
    TypeId::AttributeInformation attribute;
    RandomVariableStream::GetTypeId().LookupAttributeByName("Antithetic", &attribute);
    return DynamicCast<const BooleanValue>(attribute.initialValue)->Get();
}

} // namespace

LeanRandom::LeanRandom(int64_t stream)
    : m_isAntithetic(IsAntitheticByDefault())
{
    // ns-3 finds where the stream begins. That state is the only member of its class.
    const RngStream start(RngSeedManager::GetSeed(),
                          FIRST_ASSIGNED_STREAM + stream,
                          RngSeedManager::GetRun());
    static_assert(std::is_standard_layout_v<RngStream> && sizeof(start) == 6 * sizeof(double));
    std::copy_n(reinterpret_cast<const double*>(&start), m_state.size(), m_state.begin());
}

} // namespace ns3::mcc
