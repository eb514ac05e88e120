// SPDX-License-Identifier: GPL-2.0-only

#include "edge/host-filters.h"
#include "edge/packet-carriage.h"
#include "support/hex.h"

#include "ns3/mcc-wire.h"

#include <gmock/gmock.h>
#include <random>

using namespace ns3;
using namespace ns3::mcc;
using namespace ns3::mcc::emulator;

namespace
{

std::optional<IpPacket>
ReadPacket(const std::string& hex)
{
    const Payload payload = FromHex(hex);
    return IpPacket::Read({payload.bytes.begin(), payload.bytes.end()});
}

std::string
WriteHex(const IpPacket& packet)
{
    return ToHex({{packet.GetBytes().begin(), packet.GetBytes().end()}});
}

// From 10.0.0.1 to 232.0.16.0 with ECT(0): UDP from port 1234 to 50000, with six bytes.
const std::string DATAGRAM = "4502 0022 0001 4000 0111 77c7 0a000001 e8001000 "
                             "04d2 c350 000e 0000 010203040506";

TEST(IpPacketTest, AUdpPacketHasTheChecksumThatIsWorkedOutByHand)
{
    // 4500 + 001e + 4000 + 4011 + 0a00 + 0001 + e800 + 1000 = 1c730, which folds to c731.
    const Envelope envelope{"10.0.0.1", "232.0.16.0", 50000};
    EXPECT_EQ(WriteHex(IpPacket::MakeUdp(envelope, FromHex("abcd"))),
              WithoutSpaces("4500 001e 0000 4000 4011 38ce 0a000001 e8001000 "
                            "c350 c350 000a 0000 abcd"));
}

TEST(IpPacketTest, AMarkAddsOneToTheFirstWordAndTakesOneFromTheChecksum)
{
    IpPacket packet = ReadPacket(DATAGRAM + "0000").value(); // with Ethernet's padding
    EXPECT_TRUE(packet.IsEcnCapable());
    packet.Mark();
    EXPECT_EQ(WriteHex(packet).substr(0, 24), WithoutSpaces("4503 0022 0001 4000 0111 77c6"));
    EXPECT_EQ(packet.GetBytes().size(), 34);
}

TEST(PacketCarriageTest, OnlyWholeUdpToTheFlowsPortReachesSimulatedEnds)
{
    EXPECT_EQ(ToHex(UdpCarriage(50000).Pack(*ReadPacket(DATAGRAM)).value()), "010203040506");
    EXPECT_FALSE(UdpCarriage(1234).Pack(*ReadPacket(DATAGRAM)));
    std::string fragment = DATAGRAM;
    EXPECT_FALSE(UdpCarriage(50000).Pack(*ReadPacket(fragment.replace(15, 4, "2000"))));
}

TEST(PacketCarriageTest, TheTunnelKeepsTheSizeAndEveryByteOfAnySoundPacket)
{
    std::mt19937 random(1);
    TunnelCarriage tunnel;
    int sound = 0;
    for (int i = 0; i < 5000; ++i)
    {
        IpPacket::Bytes bytes(4 + random() % 100);
        std::generate(bytes.begin(), bytes.end(), std::ref(random));
        bytes[0] = 0x40 | random() % 16;
        bytes[2] = 0;
        bytes[3] = random() % 120;
        if (const auto packet = IpPacket::Read(bytes))
        {
            ++sound;
            const Payload payload = tunnel.Pack(*packet).value();
            EXPECT_EQ(payload.GetSize() + 28, std::max<size_t>(bytes[3], 32));
            EXPECT_EQ(tunnel.Unpack({{}, {}, payload})->GetBytes(), packet->GetBytes());
        }
    }
    EXPECT_GT(sound, 300);
}

TEST(PacketCarriageTest, APacketThatTheTunnelHasForgottenIsLostAndNotTakenForAnother)
{
    TunnelCarriage tunnel(2);
    const Payload first = tunnel.Pack(*ReadPacket(DATAGRAM)).value();
    tunnel.Pack(*ReadPacket(DATAGRAM));
    EXPECT_TRUE(tunnel.Unpack({{}, {}, first}));
    tunnel.Pack(*ReadPacket(DATAGRAM));
    EXPECT_FALSE(tunnel.Unpack({{}, {}, first}));
}

// The records are those of the table in RFC 3376, 5.1.
TEST(HostFiltersTest, FollowsAHostThroughBothFilterModes)
{
    const Ipv4Address group("239.1.1.1");
    const SsmChannel one{"10.0.0.1", group};
    const SsmChannel other{"10.0.0.5", group};
    HostFilters filters({one.source, other.source});
    const auto expect =
        [&](IgmpRecord record, const SsmChannels& joins, const SsmChannels& leaves) {
            const MembershipChange change = filters.Apply({record});
            EXPECT_EQ(change.joins, joins);
            EXPECT_EQ(change.leaves, leaves);
        };
    expect({IgmpRecord::ALLOW_NEW_SOURCES, group, {one.source, "10.9.9.9"}}, {one}, {});
    expect({IgmpRecord::ALLOW_NEW_SOURCES, group, {one.source}}, {}, {});
    expect({IgmpRecord::CHANGE_TO_EXCLUDE, group}, {other}, {});
    expect({IgmpRecord::BLOCK_OLD_SOURCES, group, {one.source}}, {}, {one});
    expect({IgmpRecord::CHANGE_TO_INCLUDE, group, {one.source}}, {one}, {other});
    expect({IgmpRecord::CHANGE_TO_INCLUDE, group}, {}, {one});
    expect({IgmpRecord::CHANGE_TO_EXCLUDE, "224.0.0.251"}, {}, {});
}

} // namespace
