// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_NORM_MESSAGES_H
#define MCC_NORM_MESSAGES_H

#include "ns3/repair-messages.h"

namespace ns3::mcc
{

// NORM's messages, as RFC 5740 has them. Rates are bytes of UDP payload a second, and timestamps
// are by the sender's clock.

/** Of a NORM_DATA message with its FEC Object Transmission Information. */
constexpr uint32_t NORM_DATA_HEADER_SIZE = 32;

/** What cc_flags may hold. */
struct NormFlags
{
    static constexpr uint8_t CLR = 0x01;
    static constexpr uint8_t PLR = 0x02;
    static constexpr uint8_t HAS_RTT = 0x04;
    static constexpr uint8_t SLOW_START = 0x08;
    static constexpr uint8_t LEAVES = 0x10;
    /** libnorm's addition: the rate is twice what arrives, and less than the equation's. */
    static constexpr uint8_t LIMITED = 0x20;

    uint8_t bits{0};

    bool Has(uint8_t flag) const
    {
        return (bits & flag) != 0;
    }

    void Set(uint8_t flag, bool holds = true)
    {
        bits = holds ? bits | flag : bits & ~flag;
    }
};

/** The header extension EXT_CC. */
struct NormReport
{
    uint16_t probe{0}; //!< cc_sequence
    NormFlags flags{};
    Time rtt{};
    /** As in libnorm, cc_reserved holds 16 further bits of it, which fast paths need. */
    double lossRate{0};
    double rate{0};
};

/** NORM_CMD(CC). */
struct NormProbe
{
    struct Node
    {
        uint32_t id;
        NormFlags flags;
        Time rtt;
        double rate;
    };

    uint16_t number{0};
    Time sentAt{};
    /** Without it, the sender wants no answers. */
    std::optional<double> rate{};
    std::vector<Node> nodes{};
};

/** A message from the sender. */
struct NormSenderMessage
{
    uint16_t sequence{0};
    uint32_t sender{0};
    uint16_t instance{0};
    RepairTiming timing{};
    /** It has nothing if it is NORM_INFO, or a command that we do not act on. */
    std::variant<std::monostate, NormProbe, RepairMessage> body{};
    /** Of an advertisement: the lowest rate that it has heard. */
    std::optional<NormReport> overheard{};

    /** Null unless it is data. */
    const RepairSymbol* GetSymbol() const
    {
        return std::get_if<RepairSymbol>(std::get_if<RepairMessage>(&body));
    }

    bool IsAdvert() const
    {
        return std::get_if<RepairAdvert>(std::get_if<RepairMessage>(&body)) != nullptr;
    }

    /** Data is left without its payload. */
    WireWriter Write() const;
    static std::optional<NormSenderMessage> Read(const Payload& packet);
};

/** NORM_NACK if it has requests, and else NORM_ACK(CC). */
struct NormFeedback
{
    uint16_t sequence{0};
    uint32_t receiver{0};
    uint32_t sender{0};
    uint16_t instance{0};
    /** The last probe's time, advanced by how long it was held. 0 before the first probe. */
    Time echo{};
    std::optional<NormReport> report{};
    std::optional<RepairRequests> requests{};

    WireWriter Write() const;
    static std::optional<NormFeedback> Read(const Payload& packet);
};

} // namespace ns3::mcc

#endif // MCC_NORM_MESSAGES_H
