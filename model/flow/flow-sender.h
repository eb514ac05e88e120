// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FLOW_SENDER_H
#define MCC_FLOW_SENDER_H

#include "flow-application.h"

#include "ns3/mcc-wire.h"

namespace ns3::mcc
{

/** The sending end of a flow: packet size, destination and send jitter. */
class FlowSender : public FlowApplication
{
  public:
    static TypeId GetTypeId();

    std::optional<AttributeFault> FindFault() const override;
    /** What the protocol's own header adds to each data packet. */
    virtual uint32_t GetHeaderSize() const = 0;
    uint32_t GetPacketSize() const;
    /** The receiver's address, or the first of the session's groups. */
    Ipv4Address GetDestination() const;

  protected:
    /** Pad @p header to the packet size and send it as data. */
    void SendData(WireWriter& header, Ipv4Address destination);

    /** The time that one packet takes at @p rate, in seconds. */
    double GetPacketSeconds(double rate) const;
    /** How long to hold back one packet or bunch. */
    Time DrawJitter() const;
    /** The wait until @p seconds of simulated time plus a fresh jitter, which so never adds up. */
    Time DrawWaitUntil(double seconds) const;

    /** Anything that reaches the sender's port. */
    virtual void OnPacket(const Payload& /*packet*/, Ipv4Address /*source*/)
    {
    }

  private:
    void OnDatagram(const Datagram& datagram) final;

    Ipv4Address m_destination;
    uint32_t m_packetSize{0};
    Time m_sendJitter;
};

} // namespace ns3::mcc

#endif // MCC_FLOW_SENDER_H
