// SPDX-License-Identifier: GPL-2.0-only

#include "departure-tag.h"

#include "ns3/simulator.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(DepartureTag);

TypeId
DepartureTag::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::mcc::DepartureTag")
                                  .SetParent<Tag>()
                                  .SetGroupName("Mcc")
                                  .AddConstructor<DepartureTag>();
    return tid;
}

TypeId
DepartureTag::GetInstanceTypeId() const
{
    return GetTypeId();
}

void
DepartureTag::Stamp(Packet& packet)
{
    DepartureTag tag;
    tag.departure = Simulator::Now();
    packet.ReplacePacketTag(tag);
}

Time
DepartureTag::GetAge() const
{
    return Simulator::Now() - departure;
}

uint32_t
DepartureTag::GetSerializedSize() const
{
    return sizeof(uint64_t);
}

void
DepartureTag::Serialize(TagBuffer buffer) const
{
    buffer.WriteU64(departure.GetTimeStep());
}

void
DepartureTag::Deserialize(TagBuffer buffer)
{
    departure = TimeStep(buffer.ReadU64());
}

void
DepartureTag::Print(std::ostream& stream) const
{
    stream << "departure=" << departure;
}

} // namespace ns3::mcc
