// SPDX-License-Identifier: GPL-2.0-only

#include "support/protocols.h"
#include "support/star-session.h"

#include "ns3/era-messages.h"
#include "ns3/mcc-content.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

namespace ns3::mcc
{
namespace
{

class CarriersTest : public StarSessionTest, public testing::WithParamInterface<std::string>
{
  protected:
    /** The second link is dead. A single-rate sender never hears of it. */
    Flow BuildPair()
    {
        Link dead = MakeLink("1Mbps", 10);
        dead.loss = 1;
        return Build(FlowHelper(GetParam()), {MakeLink("300kbps", 10, 40), dead});
    }
};

TEST_P(CarriersTest, DeliversAFileAndItsReceiverLeaves)
{
    const Flow flow = BuildPair();
    FileContent{50000}.Install(flow);
    Recorder recorder({{Seconds(0), Seconds(60)}});
    recorder.Add(flow);
    RunUntil(60);

    const Time done = flow.receivers[0]->GetFileCompletion();
    EXPECT_GT(done.GetSeconds(), 50000 * 8 / 300e3);
    EXPECT_LT(done.GetSeconds(), 60);
    EXPECT_EQ(flow.receivers[0]->GetEnd(), done);
    // No header takes more than a third of a packet.
    EXPECT_NEAR(recorder.Get(flow.receivers[0]).windows[0].receivedBytes, 62500, 12499);
    EXPECT_EQ(flow.receivers[1]->GetFileCompletion(), Time::Max());
}

TEST_P(CarriersTest, DeliversAVideo)
{
    const Flow flow = BuildPair();
    VideoContent{{DataRate("7kbps"), DataRate("21kbps")}}.Install(flow);
    Recorder recorder({{Seconds(40), Seconds(60)}});
    recorder.Add(flow);
    RunUntil(60);

    EXPECT_GT(recorder.GetMetric(flow.receivers[0], "player_bps"), 7000);
    EXPECT_LT(recorder.GetMetric(flow.receivers[0], "player_frozen"), 0.3);
    EXPECT_EQ(recorder.GetMetric(flow.receivers[1], "player_bps"), 0);
    EXPECT_EQ(recorder.GetMetric(flow.receivers[1], "player_frozen"), 1);
}

INSTANTIATE_TEST_SUITE_P(Each,
                         CarriersTest,
                         EachProtocol([](const Protocol& protocol) {
                             // ns-3's own BBR can stall for good in some releases.
                             return protocol.kind != ProtocolKind::UNRESPONSIVE &&
                                    protocol.name != "tcp-bbr";
                         }),
                         NameAfterProtocol);

using ContentTest = StarSessionTest;

TEST_F(ContentTest, EraAnnouncesTheObjectsLength)
{
    const Flow flow = Build(FlowHelper("era"), {MakeLink("1Mbps", 10)});
    FileContent{123456789}.Install(flow);
    uint64_t length = 0;
    const Ptr<Endpoint> listener =
        EndpointFactory::Of(flow.receivers[0]->GetNode())
            ->Open(flow.sender->GetPort(), [&length](const Datagram& datagram) {
                length = EraAnnouncement::Read(datagram.payload).value().objectLength;
            });
    At(0, [&] {
        const Ipv4Address source = EndpointFactory::Of(flow.sender->GetNode())->GetAddress();
        listener->Subscribe({{{source, flow.sender->GetDestination()}}, {}});
    });
    RunUntil(3);
    listener->Close();
    EXPECT_EQ(length, 123456789U);
}

TEST_F(ContentTest, WhatCannotWorkIsNamed)
{
    using testing::HasSubstr;
    using testing::Optional;
    const Flow flow = Build(FlowHelper("plm"), {MakeLink("1Mbps", 10)});
    EXPECT_THAT(FileContent{0}.FindFault(flow), Optional(HasSubstr("more than 0")));
    const VideoContent level{{DataRate("1Mbps"), DataRate("1Mbps")}};
    EXPECT_THAT(level.FindFault(flow), Optional(HasSubstr("higher than")));

    FileContent{1000}.Install(flow);
    EXPECT_THAT(FileContent{1000}.FindFault(flow), Optional(HasSubstr("already")));
    flow.sender->SetAttribute("PacketSize", UintegerValue(1000));
    EXPECT_THAT(flow.sender->FindFault().value().cause, HasSubstr("before installing"));
}

} // namespace
} // namespace ns3::mcc
