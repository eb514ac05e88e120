// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_DEPARTURE_TAG_H
#define MCC_DEPARTURE_TAG_H

#include "ns3/nstime.h"
#include "ns3/packet.h"

namespace ns3::mcc
{

/** Carries Datagram::departure through ns-3's own stack. */
class DepartureTag : public Tag
{
  public:
    static TypeId GetTypeId();
    TypeId GetInstanceTypeId() const override;
    uint32_t GetSerializedSize() const override;
    void Serialize(TagBuffer buffer) const override;
    void Deserialize(TagBuffer buffer) override;
    void Print(std::ostream& stream) const override;

    /** Note on @p packet that it leaves now. */
    static void Stamp(Packet& packet);
    /** The simulated time since the departure. */
    Time GetAge() const;

    Time departure;
};

} // namespace ns3::mcc

#endif // MCC_DEPARTURE_TAG_H
