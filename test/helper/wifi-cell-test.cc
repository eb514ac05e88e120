// SPDX-License-Identifier: GPL-2.0-only

#include "support/simulation.h"

#include "ns3/internet-stack-helper.h"
#include "ns3/ipv4-address-generator.h"
#include "ns3/ipv4-address-helper.h"
#include "ns3/ipv4-header.h"
#include "ns3/ipv4-l3-protocol.h"
#include "ns3/mobility-model.h"
#include "ns3/net-device-queue-interface.h"
#include "ns3/socket.h"
#include "ns3/udp-header.h"
#include "ns3/wifi-cell.h"

#include <random>

using namespace ns3;
using namespace ns3::mcc;
using testing::Each;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

namespace
{

/** Drives the devices directly. Device 0 is the access point, and a packet's port is its number. */
class WifiCellTest : public SimulationTest
{
  protected:
    using Numbers = std::vector<uint16_t>;
    using Losses = std::vector<std::function<bool()>>;

    static constexpr uint32_t GROUP = UINT32_MAX;

    struct Log
    {
        Numbers offered;
        Numbers received;
        Numbers lost;
        std::vector<double> receiveTimes;
        std::vector<double> lossTimes;
    };

    void Build(uint32_t stations, const Losses& loses = {})
    {
        const NodeContainer accessPoint(1);
        const NodeContainer others(stations);
        InternetStackHelper internet;
        internet.SetIpv6StackInstall(false);
        internet.Install(NodeContainer(accessPoint, others));
        m_devices = WifiCell::Install(accessPoint.Get(0), others, m_settings, loses);
        Ipv4AddressGenerator::Reset();
        m_addresses = Ipv4AddressHelper("10.0.0.0", "255.255.0.0").Assign(m_devices);
        m_logs.assign(stations + 1, {});
        m_sent = 0;
        for (uint32_t i = 0; i <= stations; ++i)
        {
            m_devices.Get(i)->SetReceiveCallback(NetDevice::ReceiveCallback(
                [this, i](Ptr<NetDevice>, Ptr<const Packet> packet, uint16_t, const Address&) {
                    Receive(i, packet->Copy());
                    return true;
                }));
            const bool isStation =
                WifiCell::WatchLosses(m_devices.Get(i), [this, i](uint32_t, const Envelope& lost) {
                    m_logs[i].lost.push_back(lost.port);
                    m_logs[i].lossTimes.push_back(Now());
                });
            EXPECT_EQ(isStation, i > 0);
        }
    }

    /** 1,500 bytes. All are copies of one packet, and so have the same id in ns-3. */
    void Send(uint32_t from, uint32_t to, int count = 1)
    {
        const Ptr<NetDevice> device = m_devices.Get(from);
        for (int i = 0; i < count; ++i)
        {
            UdpHeader udp;
            udp.SetDestinationPort(++m_sent);
            Ipv4Header ip;
            ip.SetProtocol(17);
            ip.SetPayloadSize(1480);
            ip.SetSource(m_addresses.GetAddress(from));
            ip.SetDestination(to == GROUP ? "232.0.0.1" : m_addresses.GetAddress(to));
            const Ptr<Packet> packet = m_payload->Copy();
            packet->AddHeader(udp);
            packet->AddHeader(ip);
            for (uint32_t other = 0; other < m_logs.size(); ++other)
            {
                if (other == to || (to == GROUP && other != from))
                {
                    m_logs[other].offered.push_back(m_sent);
                }
            }
            device->Send(packet,
                         to == GROUP ? device->GetMulticast(ip.GetDestination())
                                     : m_devices.Get(to)->GetAddress(),
                         Ipv4L3Protocol::PROT_NUMBER);
        }
    }

    void Receive(uint32_t device, Ptr<Packet> packet)
    {
        Ipv4Header ip;
        UdpHeader udp;
        packet->RemoveHeader(ip);
        packet->RemoveHeader(udp);
        m_logs[device].received.push_back(udp.GetDestinationPort());
        m_logs[device].receiveTimes.push_back(Now());
        if (m_onReceive)
        {
            m_onReceive();
        }
    }

    void ExpectEachPacketReceivedOrLostOnce()
    {
        for (size_t i = 1; i < m_logs.size(); ++i)
        {
            Numbers all = m_logs[i].received;
            all.insert(all.end(), m_logs[i].lost.begin(), m_logs[i].lost.end());
            std::sort(all.begin(), all.end());
            EXPECT_EQ(all, m_logs[i].offered) << "station " << i;
        }
    }

    /** The mean time in us for each of @p count packets, from a queue that never empties. */
    double TimeSaturated(uint32_t to, int backlog, size_t count)
    {
        Restart(1);
        Build(1);
        RunUntil(0.01);
        Send(0, to, backlog);
        const std::vector<double>& times = m_logs[1].receiveTimes;
        m_onReceive = [&] { times.size() > count ? Simulator::Stop() : Send(0, to); };
        RunUntil(10);
        return (times.at(count) - times.at(0)) * 1e6 / static_cast<double>(count);
    }

    std::function<bool()> LoseAtRandom(double probability)
    {
        return [this, probability] { return Draw(1000) < probability * 1000; };
    }

    uint32_t Draw(uint32_t choices)
    {
        return m_random() % choices;
    }

    WifiCell::Settings m_settings{"802.11a", DataRate("6Mbps"), 100, 1500, 16};
    NetDeviceContainer m_devices;
    Ipv4InterfaceContainer m_addresses;
    std::vector<Log> m_logs;
    std::function<void()> m_onReceive;
    Ptr<Packet> m_payload = Create<Packet>(1472);
    uint16_t m_sent{0};
    std::mt19937 m_random;
};

class EachWifiStandardTest : public WifiCellTest, public testing::WithParamInterface<std::string>
{
  protected:
    EachWifiStandardTest()
    {
        m_settings.standard = "802.11" + GetParam();
        m_settings.multicastRate = DataRate(GetParam() == "b" ? "5.5Mbps" : "6Mbps");
    }
};

INSTANTIATE_TEST_SUITE_P(,
                         EachWifiStandardTest,
                         testing::Values("a", "b", "g", "n", "ac", "ax"),
                         [](const auto& test) { return test.param; });

TEST_F(WifiCellTest, TheRatesAreThoseOfTheStandards)
{
    // From 802.11n on, a symbol's bits over its microseconds.
    const std::vector<std::tuple<std::string, double, double, size_t>> expected = {
        {"802.11a", 54, 6, 8},
        {"802.11b", 11, 1, 4},
        {"802.11g", 54, 1, 12},
        {"802.11n", 52 * 6 * 5 / 6.0 / 3.6, 6, 8},
        {"802.11ac", 234 * 8 * 5 / 6.0 / 3.6, 6, 8},
        {"802.11ax", 980 * 10 * 5 / 6.0 / 13.6, 6, 8}};
    ASSERT_THAT(WifiCell::GetStandards(), SizeIs(expected.size()));
    auto standard = WifiCell::GetStandards().begin();
    for (const auto& [name, unicast, leastMulticast, multicastRates] : expected)
    {
        EXPECT_EQ(standard->name, name);
        EXPECT_NEAR(standard->unicastRate.GetBitRate(), unicast * 1e6, 1);
        EXPECT_EQ(standard->multicastRates.front().GetBitRate(), leastMulticast * 1e6);
        EXPECT_THAT(standard->multicastRates, SizeIs(multicastRates));
        ++standard;
    }
}

// A frame has 1,536 bytes, or 1,538 from 802.11n on. OFDM adds 22 bits and fills whole symbols.
// Beacons take up to 0.8% of the time.

TEST_F(WifiCellTest, MulticastTakesTheTimeThatTheStandardGives)
{
    // The preamble, the data, DIFS or AIFS, and the mean back-off.
    const std::vector<std::tuple<std::string, std::string, double>> cases = {
        {"802.11a", "6Mbps", 20 + 513 * 4 + 34 + 7.5 * 9},
        {"802.11a", "24Mbps", 20 + 129 * 4 + 34 + 7.5 * 9},
        {"802.11b", "1Mbps", 192 + 12288 + 50 + 15.5 * 20},
        {"802.11b", "11Mbps", 192 + 1118 + 50 + 15.5 * 20},
        {"802.11g", "12Mbps", 20 + 257 * 4 + 6 + 28 + 7.5 * 9},
        {"802.11ax", "24Mbps", 20 + 129 * 4 + 43 + 7.5 * 9}};
    for (const auto& [standard, rate, us] : cases)
    {
        m_settings.standard = standard;
        m_settings.multicastRate = DataRate(rate);
        EXPECT_NEAR(TimeSaturated(GROUP, 3, 400), us, 0.02 * us) << standard << ' ' << rate;
    }
}

TEST_P(EachWifiStandardTest, UnicastTakesTheTimeThatTheStandardGives)
{
    // As above, with SIFS and the ACK. An aggregate of 1,544-byte parts ends at 65,535 bytes or at
    // 5,484 us.
    const std::map<std::string, std::pair<double, int>> exchanges = {
        {"a", {20 + 57 * 4 + 16 + 28 + 34 + 7.5 * 9, 1}},
        {"b", {192 + 1118 + 10 + 248 + 50 + 15.5 * 20, 1}},
        {"g", {20 + 57 * 4 + 6 + 10 + 34 + 28 + 7.5 * 9, 1}},
        {"n", {36 + 1473 * 3.6 + 16 + 32 + 43 + 7.5 * 9, 31}},
        {"ac", {40 + 333 * 3.6 + 16 + 32 + 43 + 7.5 * 9, 42}},
        {"ax", {44 + 64 * 13.6 + 16 + 32 + 43 + 7.5 * 9, 42}}};
    const auto [us, packets] = exchanges.at(GetParam());
    const int count = packets > 1 ? 12 * packets : 200;
    EXPECT_NEAR(TimeSaturated(1, 2 * packets + 1, count) * packets, us, 0.025 * us);
}

TEST_P(EachWifiStandardTest, EachPacketIsReceivedOrReportedOnceUnderOverload)
{
    m_settings.limit = 30;
    Build(4, {{}, LoseAtRandom(0.3), LoseAtRandom(0.8), [] { return true; }});
    for (int ms = 0; ms < 150; ++ms)
    {
        RunUntil(ms * 1e-3);
        Send(0, GROUP);
        Send(0, 1 + Draw(4), 2);
        Send(1 + Draw(4), 0);
    }
    RunUntil(1.5);
    ExpectEachPacketReceivedOrLostOnce();
    EXPECT_THAT(m_logs[0].received, testing::Not(IsEmpty()));
    EXPECT_GT(m_logs[1].received.size(), m_logs[3].received.size());
    EXPECT_THAT(m_logs[4].received, IsEmpty());
}

TEST_P(EachWifiStandardTest, UnicastRecoversFromLossAndMulticastDoesNot)
{
    int asked = 0;
    Build(2, {[&] { return ++asked % 2 == 1; }, {}});
    RunUntil(0.02);
    Send(0, GROUP, 4);
    Send(0, 2, 2);
    RunUntil(0.05);
    Send(2, 0, 2);
    RunUntil(0.1);
    Send(0, 1, 2);
    RunUntil(0.2);
    EXPECT_EQ(asked, 4 + 2 * 2);
    EXPECT_THAT(m_logs[1].received, testing::IsSupersetOf({9, 10}));
    EXPECT_THAT(m_logs[1].lost, ElementsAre(1, 3));
    ExpectEachPacketReceivedOrLostOnce();
}

TEST_P(EachWifiStandardTest, StationsAssociateInTurnAndMissWhatComesBefore)
{
    Build(10);
    RunUntil(1e-5);
    Send(0, 10);
    Send(0, GROUP);
    RunUntil(GetParam() == "b" || GetParam() == "g" ? 0.04 : 0.015);
    EXPECT_THAT(m_logs[10].lost, ElementsAre(1, 2));
    for (uint32_t i = 1; i <= 10; ++i)
    {
        EXPECT_TRUE(m_devices.Get(i)->IsLinkUp());
    }
    ExpectEachPacketReceivedOrLostOnce();
}

TEST_F(WifiCellTest, NoPacketIsHeldBackWhenManyAgreeOnBlockAcksAtOnce)
{
    m_settings.standard = "802.11n";
    Build(8);
    RunUntil(0.02);
    for (uint32_t i = 1; i <= 8; ++i)
    {
        Send(0, i, 8);
        Send(i, 0, 8);
    }
    RunUntil(0.4);
    for (const Log& log : m_logs)
    {
        EXPECT_THAT(log.received, testing::UnorderedElementsAreArray(log.offered));
    }
}

TEST_F(WifiCellTest, AFullQueueRefusesAtOnceWhateverThePriority)
{
    m_settings.standard = "802.11n";
    m_settings.limit = 3;
    m_settings.mtu = 2000;
    Build(1);
    EXPECT_EQ(m_devices.Get(1)->GetMtu(), 2000);
    EXPECT_FALSE(m_devices.Get(0)->GetObject<NetDeviceQueueInterface>());
    RunUntil(0.01);
    Send(0, GROUP, 4);
    WifiCell::WatchLosses(m_devices.Get(1), [](uint32_t wireBytes, const Envelope& envelope) {
        EXPECT_EQ(wireBytes, 1502);
        EXPECT_EQ(envelope.source, Ipv4Address("10.0.0.1"));
        EXPECT_EQ(envelope.destination, Ipv4Address("10.0.0.2"));
    });
    SocketPriorityTag voice;
    voice.SetPriority(6);
    m_payload->AddPacketTag(voice);
    Send(0, 1);
    EXPECT_THAT(m_logs[1].lost, ElementsAre(4, 5));
    RunUntil(0.1);
    EXPECT_THAT(m_logs[1].received, ElementsAre(1, 2, 3));
}

TEST_F(WifiCellTest, APacketExpiresAfterHalfASecond)
{
    m_settings.standard = "802.11b";
    m_settings.multicastRate = DataRate("1Mbps");
    Build(1);
    RunUntil(0.01);
    Send(0, GROUP, 50);
    RunUntil(1);
    EXPECT_THAT(m_logs[1].received, SizeIs(39)); // one begins every 12.84 ms
    EXPECT_THAT(m_logs[1].lossTimes, Each(testing::DoubleNear(0.51, 0.013)));
    ExpectEachPacketReceivedOrLostOnce();
}

TEST_F(WifiCellTest, MulticastThatCollidesIsLostToAll)
{
    Build(2);
    RunUntil(0.01);
    Send(0, GROUP, 100);
    Send(1, 0, 100);
    RunUntil(0.5);
    // With windows of 16 slots, about one frame in nine.
    EXPECT_NEAR(m_logs[2].lost.size(), 11, 9);
    EXPECT_EQ(m_logs[1].lost, m_logs[2].lost);
    EXPECT_THAT(m_logs[0].received, SizeIs(100));
    ExpectEachPacketReceivedOrLostOnce();
}

TEST_F(WifiCellTest, WhatTheAccessPointRelaysIsWatchedToo)
{
    const auto always = [] { return true; };
    Build(3, {always, always, {}});
    RunUntil(0.01);
    Send(1, GROUP);
    RunUntil(0.02);
    Send(1, 2);
    RunUntil(0.1);
    EXPECT_THAT(m_logs[1].lost, IsEmpty());
    EXPECT_THAT(m_logs[2].lost, ElementsAre(1, 2));
    EXPECT_THAT(m_logs[3].received, ElementsAre(1));
}

TEST_F(WifiCellTest, ARunDependsOnItsStreamAndOnNoOtherCell)
{
    m_settings.standard = "802.11n";
    const auto run = [this](int64_t stream, bool hasNeighbour) {
        Restart(1);
        if (hasNeighbour)
        {
            m_settings.stream = 0;
            Build(1);
        }
        m_settings.stream = stream;
        Build(2);
        RunUntil(0.01);
        Send(0, GROUP, 10);
        Send(0, 1, 10);
        Send(2, 0, 10);
        RunUntil(0.15);
        return m_logs[1].receiveTimes;
    };
    const auto alone = run(16, false);
    EXPECT_EQ(run(16, true), alone);
    EXPECT_NE(run(32, false), alone);
    EXPECT_FALSE(m_devices.Get(0)->GetNode()->GetObject<MobilityModel>());
}

TEST_F(WifiCellTest, BadSettingsStopTheProgram)
{
    const auto build = [this](const WifiCell::Settings& settings) {
        m_settings = settings;
        Build(1);
    };
    const DataRate rate("6Mbps");
    EXPECT_DEATH(build({"802.11z", rate, 1, 1500, 0}), "no Wi-Fi standard 802.11z");
    EXPECT_DEATH(build({"802.11b", rate, 1, 1500, 0}), "802.11b cannot send multicast at 6000000");
    EXPECT_DEATH(build({"802.11a", rate, 0, 1500, 0}), "at least 1 packet");
    EXPECT_DEATH(build({"802.11a", rate, 1, 2297, 0}), "from 68 to 2296 bytes, not 2297");
    EXPECT_DEATH(Build(0), "from 1 to 2007 stations, not 0");
    EXPECT_DEATH(Build(2, Losses(1)), "2 stations, but losses for 1");
    const NodeContainer node(1);
    EXPECT_DEATH(WifiCell::Install(node.Get(0), node, m_settings, {}), "twice");
}

} // namespace
