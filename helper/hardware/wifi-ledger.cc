// SPDX-License-Identifier: GPL-2.0-only

#include "wifi-ledger.h"

#include "frame-envelope.h"

#include "ns3/llc-snap-header.h"
#include "ns3/mcc-wire.h"

#include <algorithm>

namespace ns3::mcc
{

namespace
{

/** ns-3's own packet ids repeat in copies and fragments, and only byte tags survive aggregation. */
struct SerialTag : Tag
{
    static TypeId GetTypeId()
    {
        static const TypeId id = TypeId("ns3::mcc::WifiSerialTag")
                                     .SetParent<Tag>()
                                     .SetGroupName("Mcc")
                                     .AddConstructor<SerialTag>();
        return id;
    }

    TypeId GetInstanceTypeId() const override
    {
        return GetTypeId();
    }

    uint32_t GetSerializedSize() const override
    {
        return sizeof(serial);
    }

    void Serialize(TagBuffer buffer) const override
    {
        buffer.WriteU64(serial);
    }

    void Deserialize(TagBuffer buffer) override
    {
        serial = buffer.ReadU64();
    }

    void Print(std::ostream& out) const override
    {
        out << "serial=" << serial;
    }

    uint64_t serial{0};
};

/** All cells share the count, as a packet may cross several. */
uint64_t
AddSerial(const Packet& packet)
{
    static SerialTag latest;
    ++latest.serial;
    packet.AddByteTag(latest);
    return latest.serial;
}

/** The latest, or 0 if there is none. */
uint64_t
ReadSerial(const Packet& packet)
{
    uint64_t serial = 0;
    for (auto tags = packet.GetByteTagIterator(); tags.HasNext();)
    {
        if (const auto item = tags.Next(); item.GetTypeId() == SerialTag::GetTypeId())
        {
            SerialTag tag;
            item.GetTag(tag);
            serial = std::max(serial, tag.serial);
        }
    }
    return serial;
}

} // namespace

bool
WifiLedger::Station::IsMeantBy(const Entry& entry) const
{
    return entry.to.IsGroup() ? entry.from != address : entry.to == address;
}

void
WifiLedger::Station::Report(const Entry& entry) const
{
    for (size_t i = 0; entry.envelope && i < listeners.size(); ++i)
    {
        listeners[i](entry.wireBytes, *entry.envelope);
    }
}

WifiLedger::WifiLedger(bool reorders)
    : m_reorders(reorders)
{
}

void
WifiLedger::AddStation(Mac48Address address, std::function<bool()> loses)
{
    m_stations.push_back({address, std::move(loses)});
}

void
WifiLedger::Watch(size_t station, WifiCell::Listener onLost)
{
    m_stations[station].listeners.push_back(std::move(onLost));
}

void
WifiLedger::Open(const Packet& packet, Mac48Address from, Mac48Address to)
{
    m_open.emplace(AddSerial(packet),
                   Entry{packet.GetSize() - LLC_SNAP_HEADER_LENGTH + PPP_SIZE,
                         ReadLlcEnvelope(packet),
                         from,
                         to,
                         std::vector<bool>(m_stations.size())});
}

bool
WifiLedger::Corrupts(size_t station, const Packet& frame)
{
    const Station& own = m_stations[station];
    const auto open = m_open.find(ReadSerial(frame));
    if (open == m_open.end() || !own.IsMeantBy(open->second))
    {
        return false;
    }
    const bool isCorrupt = own.loses && own.loses();
    open->second.isDecoded |= !isCorrupt;
    return isCorrupt;
}

void
WifiLedger::Deliver(size_t station, const Packet& packet)
{
    Station& own = m_stations[station];
    const uint64_t serial = ReadSerial(packet);
    if (const auto open = m_open.find(serial); open != m_open.end())
    {
        open->second.isDelivered[station] = true;
        if (open->second.to.IsGroup())
        {
            return;
        }
    }
    // Unicast comes up in order, so the station has thrown away whatever it had before this.
    while (!own.held.empty() && own.held.begin()->first < serial)
    {
        own.Report(own.held.extract(own.held.begin()).mapped());
    }
    own.held.erase(serial);
}

void
WifiLedger::Close(const Packet& packet)
{
    const auto closed = m_open.extract(ReadSerial(packet));
    for (size_t i = 0; closed && i < m_stations.size(); ++i)
    {
        const Entry& entry = closed.mapped();
        if (entry.isDelivered[i] || !m_stations[i].IsMeantBy(entry))
        {
            continue;
        }
        if (m_reorders && entry.isDecoded && !entry.to.IsGroup())
        {
            m_stations[i].held.emplace(closed.key(), entry);
        }
        else
        {
            m_stations[i].Report(entry);
        }
    }
}

} // namespace ns3::mcc
