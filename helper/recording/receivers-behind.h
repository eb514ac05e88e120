// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_RECEIVERS_BEHIND_H
#define MCC_RECEIVERS_BEHIND_H

#include "record-keeper.h"

#include "ns3/flow-receiver.h"
#include "ns3/flow-sender.h"

#include <map>

namespace ns3::mcc
{

/** PPP, IP, and a TCP header with the options of a SYN. */
constexpr uint32_t LARGEST_EMPTY_SEGMENT = PPP_AND_IP_SIZE + 40;

/** The receivers whose paths cross one place at which packets may be dropped. */
class ReceiversBehind
{
  public:
    struct Entry
    {
        Entry(const FlowSender& sender, const FlowReceiver& end, RecordKeeper& record);

        const FlowReceiver* receiver;
        RecordKeeper* keeper;
        uint32_t node;
        /** Its sender's address. */
        Ipv4Address source;
        /** Its own address if its flow may send to others by unicast too, or else none. */
        Ipv4Address address{Ipv4Address::GetAny()};
        /** Smaller packets are control messages, which are not counted when they arrive. */
        uint32_t leastDataBytes{0};
    };

    /** @p entry must outlive it. */
    void Add(const Entry& entry);
    void Remove(const Entry& entry);
    /** For each of them that awaited that packet. */
    void CountDrop(uint32_t wireBytes, const Envelope& envelope) const;

  private:
    using Entries = std::vector<const Entry*>;

    Entries& GetList(const Entry& entry);
    static void CountDrop(const Entries& entries, uint32_t wireBytes, const Envelope& envelope);

    Entries m_withoutAddress;
    /** So that a drop costs the same among any number of connections. */
    std::map<Ipv4Address, Entries> m_byAddress;
};

} // namespace ns3::mcc

#endif // MCC_RECEIVERS_BEHIND_H
