// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FLOW_SENDER_H
#define MCC_FLOW_SENDER_H

#include "content-seam.h"
#include "flow-application.h"

#include "ns3/mcc-wire.h"

namespace ns3::mcc
{

/**
 * @ingroup mcc
 * The sending end of a flow: packet size, destination and send jitter.
 */
class FlowSender : public FlowApplication
{
  public:
    /** @return the TypeId of this class */
    static TypeId GetTypeId();

    std::optional<AttributeFault> FindFault() const override;
    /** @return the bytes that the protocol's own header takes in each data packet */
    virtual uint32_t GetHeaderSize() const = 0;
    /** @return the bytes of a data packet on the wire */
    uint32_t GetPacketSize() const;
    /** @return the receiver's address, or the first of the session's groups */
    Ipv4Address GetDestination() const;

  protected:
    /**
     * Send one data packet.
     * @param header its first bytes, which are padded to the packet size
     * @param destination a host or a group
     */
    void SendData(WireWriter& header, Ipv4Address destination);
    /**
     * The same, for a sender that has layers but is no LayeredSender.
     * @param header the packet's first bytes
     * @param destination a group
     * @param place what decides the part of a file or a video that it holds
     */
    void SendDataAt(WireWriter& header, Ipv4Address destination, const PacketPlace& place);

    /** @return the mean rate of each layer that SendDataAt() is given, in bit/s */
    virtual std::vector<double> ListLayersForContent() const
    {
        return {};
    }

    /** @return the bytes of all headers of a data packet */
    virtual uint32_t CountBytesBeforeContent() const;

    /** @return what fills its packets, or null if that is only padding */
    ContentSource* GetContentSource() const
    {
        return PeekPointer(m_contentSource);
    }

    /**
     * @param rate in bit/s
     * @return the seconds that one packet takes at that rate
     */
    double GetPacketSeconds(double rate) const;
    /** @return how long to hold back one packet or bunch */
    Time DrawJitter() const;
    /**
     * @param seconds a time by the host's clock
     * @return the wait until then, plus a fresh jitter, which so never adds up
     */
    Time DrawWaitUntil(double seconds) const;

    /** Any packet that reaches the sender's port, with the address that it comes from. */
    virtual void OnPacket(const Payload& /*packet*/, Ipv4Address /*source*/)
    {
        Vet(false);
    }

  private:
    friend ContentCarrier;
    friend ContentSource;

    /** If so, its data packets are full, and any shorter ones are control messages. */
    virtual bool RepairsItsLosses() const
    {
        return false;
    }

    void OnDatagram(const Datagram& datagram) final;

    Ipv4Address m_destination;
    uint32_t m_packetSize{0};
    Time m_sendJitter;
    Ptr<ContentSource> m_contentSource;
    uint64_t m_unplacedPackets{0};
};

} // namespace ns3::mcc

#endif // MCC_FLOW_SENDER_H
