// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_REPAIR_ATTRIBUTES_H
#define MCC_REPAIR_ATTRIBUTES_H

#include "repair-sender.h"

#include "ns3/flow-sender.h"
#include "ns3/uinteger.h"

namespace ns3::mcc
{

// What the applications that own a RepairSender have in common.

/** Offer the attributes of @p Sender's base RepairSender::Settings. */
template <typename Sender>
TypeId
WithRepairAttributes(TypeId type)
{
    const auto bind = [](uint32_t Sender::* member) { return MakeUintegerAccessor(member); };
    return type
        .AddAttribute("BlockLength",
                      "The most packets of data in a block, for which parity is computed.",
                      UintegerValue(64),
                      bind(&Sender::blockLength),
                      MakeUintegerChecker<uint32_t>(1, 255))
        .AddAttribute("ParityPackets",
                      "The parity packets that a block can have. They are sent only as repairs.",
                      UintegerValue(8),
                      bind(&Sender::parityPackets),
                      MakeUintegerChecker<uint32_t>(0, 254))
        .AddAttribute("RepairWindow",
                      "The latest blocks of an endless stream that are still repaired. All of a "
                      "file always is.",
                      UintegerValue(256),
                      bind(&Sender::streamWindow),
                      MakeUintegerChecker<uint32_t>(1, 100000));
}

/** Its file, its video, or without content an endless stream. */
inline RepairSender::Load
FindRepairLoad(const FlowSender& sender)
{
    const ContentSource* const content = ContentSource::Of(sender);
    // Parity would restore a video's symbols but not their names, since no code is computed.
    return {ContentCarrier::Of(sender).room,
            content != nullptr ? content->outline.fileSize : 0,
            content == nullptr || !content->HasNames()};
}

inline std::optional<AttributeFault>
FindRepairFault(const FlowSender& sender, const RepairSender::Settings& settings)
{
    const RepairSender::Load load = FindRepairLoad(sender);
    if (load.segmentSize == 0)
    {
        return AttributeFault{"PacketSize", "the headers leave no room for data"};
    }
    if (settings.blockLength + settings.parityPackets > 255)
    {
        return AttributeFault{"ParityPackets", "with BlockLength it may make at most 255"};
    }
    if (RepairSender::MakeLayout(settings, load).CountBlocks() > SymbolId::MOST_BLOCKS)
    {
        return AttributeFault{"BlockLength", "the file would take more than 16,777,216 blocks"};
    }
    return {};
}

/** It is given 1 for each repair and 0 for each other data packet. */
inline MetricGauge
DeclareRepairShare(FlowSender& sender)
{
    return {sender, "repair_share", "Share of repairs", "", MetricStatistic::SAMPLE_MEAN};
}

} // namespace ns3::mcc

#endif // MCC_REPAIR_ATTRIBUTES_H
