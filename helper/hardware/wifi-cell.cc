// SPDX-License-Identifier: GPL-2.0-only

#include "wifi-cell.h"

#include "frame-envelope.h"
#include "wifi-ledger.h"

#include "ns3/boolean.h"
#include "ns3/constant-position-mobility-model.h"
#include "ns3/double.h"
#include "ns3/error-model.h"
#include "ns3/fcfs-wifi-queue-scheduler.h"
#include "ns3/frame-exchange-manager.h"
#include "ns3/ipv4.h"
#include "ns3/mcc-compat.h"
#include "ns3/mcc-listen.h"
#include "ns3/mcc-named-stream.h"
#include "ns3/qos-txop.h"
#include "ns3/simulator.h"
#include "ns3/socket.h"
#include "ns3/sta-wifi-mac.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"
#include "ns3/wifi-mac-queue.h"
#include "ns3/wifi-mac.h"
#include "ns3/wifi-net-device.h"
#include "ns3/yans-wifi-helper.h"

#include <algorithm>
#include <map>
#include <memory>
#include <set>

namespace ns3::mcc
{

namespace
{

constexpr uint32_t MOST_STATIONS = 2007; // the association ids of IEEE 802.11
constexpr uint16_t LEAST_MTU = 68;       // RFC 791
constexpr uint16_t LARGEST_MTU = 2296;   // an MSDU, less its LLC header
constexpr uint32_t STATION_LIMIT = 500;
constexpr int64_t LIFETIME_MS = 500;
constexpr double SIGNAL_DBM = -30; // at which noise costs no frame, even in 1024-QAM

/** A rate in bit/s, and ns-3's name for it. */
using Mode = std::pair<uint64_t, std::string>;
using Modes = std::map<uint64_t, std::string>;

struct Radio
{
    std::string name;
    WifiStandard standard;
    std::string channel;
    Mode unicast;
    Modes multicast;
    int64_t turnUs; ///< Long enough for a beacon, or for one station to associate.
};

Modes
AddOfdm(Modes modes, const std::string& family)
{
    for (const uint64_t mbps : {6, 9, 12, 18, 24, 36, 48, 54})
    {
        modes[mbps * 1'000'000] = family + "Rate" + std::to_string(mbps) + "Mbps";
    }
    return modes;
}

const std::vector<Radio>&
GetRadios()
{
    static const Modes dsss = {{1'000'000, "DsssRate1Mbps"},
                               {2'000'000, "DsssRate2Mbps"},
                               {5'500'000, "DsssRate5_5Mbps"},
                               {11'000'000, "DsssRate11Mbps"}};
    static const Modes erp = AddOfdm(dsss, "ErpOfdm");
    static const Modes ofdm = AddOfdm({}, "Ofdm");
    // clang-format off
    static const std::vector<Radio> radios = {
        {"802.11a",  WIFI_STANDARD_80211a,  "{36, 20, BAND_5GHZ, 0}",  *ofdm.rbegin(), ofdm, 1000},
        {"802.11b",  WIFI_STANDARD_80211b,  "{1, 22, BAND_2_4GHZ, 0}", *dsss.rbegin(), dsss, 3000},
        {"802.11g",  WIFI_STANDARD_80211g,  "{1, 20, BAND_2_4GHZ, 0}", *erp.rbegin(),  erp,  3000},
        {"802.11n",  WIFI_STANDARD_80211n,  "{36, 20, BAND_5GHZ, 0}", {72'222'222, "HtMcs7"},   ofdm, 1000},
        {"802.11ac", WIFI_STANDARD_80211ac, "{42, 80, BAND_5GHZ, 0}", {433'333'333, "VhtMcs9"}, ofdm, 1000},
        {"802.11ax", WIFI_STANDARD_80211ax, "{42, 80, BAND_5GHZ, 0}", {600'490'196, "HeMcs11"}, ofdm, 1000},
    };
    // clang-format on
    return radios;
}

/**
 * A drop-tail queue whose limit and lifetime apply to data alone. ns-3's own refuses a packet
 * without any trace, and a handshake whose frame it drops may never be finished.
 */
class DropTail : public WithDropHook<FcfsWifiQueueScheduler, AcIndex, Ptr<WifiMpdu>>
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId id = TypeId("ns3::mcc::WifiDropTail")
                                     .SetParent<FcfsWifiQueueScheduler>()
                                     .SetGroupName("Mcc")
                                     .AddConstructor<DropTail>();
        return id;
    }

    uint32_t limit{STATION_LIMIT};
    std::function<void(const WifiMpdu&, bool isRefused)> onOffer;

  private:
    Ptr<WifiMpdu> HasToDropBeforeEnqueuePriv(AcIndex category, Ptr<WifiMpdu> frame) override
    {
        const Ptr<WifiMacQueue> queue = GetWifiMacQueue(category);
        const bool isData = frame->GetHeader().HasData();
        queue->SetMaxDelay(isData ? MilliSeconds(LIFETIME_MS) : Hours(1));
        const bool isFull = isData && queue->QueueBase::GetNPackets() >= limit;
        if (isData && onOffer)
        {
            onOffer(*frame, isFull);
        }
        return isFull ? frame : nullptr;
    }
};

/** Sees each frame that a station's radio decodes. It also marks the device as a station's. */
class StationLoss : public ErrorModel
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId id =
            TypeId("ns3::mcc::WifiStationLoss").SetParent<ErrorModel>().SetGroupName("Mcc");
        return id;
    }

    std::shared_ptr<WifiLedger> ledger;
    size_t station{0};

  private:
    bool DoCorrupt(Ptr<Packet> frame) override
    {
        return ledger->Corrupts(station, *frame);
    }

    void DoReset() override
    {
    }
};

const Radio&
CheckSettings(const WifiCell::Settings& settings)
{
    const auto& radios = GetRadios();
    const auto radio = std::find_if(radios.begin(), radios.end(), [&](const Radio& other) {
        return other.name == settings.standard;
    });
    NS_ABORT_MSG_IF(radio == radios.end(), "there is no Wi-Fi standard " << settings.standard);
    NS_ABORT_MSG_IF(radio->multicast.count(settings.multicastRate.GetBitRate()) == 0,
                    radio->name << " cannot send multicast at " << settings.multicastRate);
    NS_ABORT_MSG_IF(settings.limit == 0, "an access point's queue must hold at least 1 packet");
    NS_ABORT_MSG_IF(settings.mtu < LEAST_MTU || settings.mtu > LARGEST_MTU,
                    "Wi-Fi's MTU must be from " << LEAST_MTU << " to " << LARGEST_MTU
                                                << " bytes, not " << settings.mtu);
    return *radio;
}

Ptr<WifiMac>
GetMac(const NetDeviceContainer& devices, uint32_t index)
{
    return DynamicCast<WifiNetDevice>(devices.Get(index))->GetMac();
}

Ptr<WifiMacQueue>
GetQueue(Ptr<WifiMac> mac)
{
    return mac->GetTxopQueue(mac->GetQosSupported() ? AC_BE : AC_BE_NQOS);
}

NetDeviceContainer
MakeDevices(const NodeContainer& nodes, const Radio& radio, DataRate multicastRate)
{
    YansWifiChannelHelper air;
    air.SetPropagationDelay("ns3::ConstantSpeedPropagationDelayModel");
    air.AddPropagationLoss("ns3::FixedRssLossModel", "Rss", DoubleValue(SIGNAL_DBM));
    YansWifiPhyHelper phy;
    phy.SetChannel(air.Create());
    phy.Set("ChannelSettings", StringValue(radio.channel));

    WifiHelper wifi;
    wifi.SetStandard(radio.standard);
    wifi.DisableFlowControl(); // or packets would be dropped above the device
    wifi.ConfigHtOptions("ShortGuardIntervalSupported", BooleanValue(true));
    wifi.ConfigHeOptions("GuardInterval", TimeValue(NanoSeconds(800)));
    wifi.SetRemoteStationManager("ns3::ConstantRateWifiManager",
                                 "DataMode",
                                 StringValue(radio.unicast.second),
                                 "ControlMode",
                                 StringValue(radio.multicast.begin()->second),
                                 "NonUnicastMode",
                                 StringValue(radio.multicast.at(multicastRate.GetBitRate())));

    WifiMacHelper mac;
    mac.SetMacQueueScheduler(DropTail::GetTypeId().GetName());
    mac.SetType("ns3::ApWifiMac", "EnableBeaconJitter", BooleanValue(false));
    NetDeviceContainer devices = wifi.Install(phy, mac, nodes.Get(0));
    for (uint32_t i = 1; i < nodes.GetN(); ++i)
    {
        // All hear the first beacon and answer in turn, which is sooner over than their collisions.
        mac.SetType("ns3::StaWifiMac",
                    "WaitBeaconTimeout",
                    TimeValue(MicroSeconds(radio.turnUs * i)),
                    "MaxMissedBeacons",
                    UintegerValue(UINT32_MAX));
        devices.Add(wifi.Install(phy, mac, nodes.Get(i)));
    }
    return devices;
}

/** So that nothing outside the cell changes what happens in it. */
void
Isolate(Ptr<WifiNetDevice> device, uint32_t index, int64_t stream)
{
    device->GetPhy()->SetMobility(CreateObject<ConstantPositionMobilityModel>());
    WifiHelper().AssignStreams(
        NetDeviceContainer(device),
        NamedStream(std::to_string(stream), "radio " + std::to_string(index)));

    // ns-3 visits its queues in the order of their addresses' hashes.
    const uint8_t bytes[] = {2, 0, 0, 0, uint8_t(index >> 8), uint8_t(index)};
    Mac48Address address;
    address.CopyFrom(bytes);
    const Ptr<WifiMac> mac = device->GetMac();
    mac->SetAddress(address);
    mac->GetFrameExchangeManager()->SetAddress(address);
    if (index == 0)
    {
        mac->SetBssid(address, 0);
    }
}

/** All data waits in the one queue of best effort, a packet to a frame. */
void
SetUpQueue(Ptr<WifiMac> mac)
{
    GetQueue(mac)->SetMaxSize(QueueSize(QueueSizeUnit::PACKETS, INT32_MAX)); // DropTail decides
    mac->SetAttribute("BE_MaxAmsduSize", UintegerValue(0));
    Listen<Ptr<const Packet>>(mac, "MacTx", [](Ptr<const Packet> packet) {
        SocketPriorityTag priority;
        ConstCast<Packet>(packet)->RemovePacketTag(priority);
    });
}

/**
 * Data must wait for its Block Ack agreement. What ns-3 sends meanwhile leaves a hole in the
 * receiver's window, which then holds back all later packets until it overflows.
 */
void
AwaitBlockAck(Ptr<WifiMac> mac)
{
    if (mac->GetQosSupported())
    {
        mac->SetAttribute("BE_BlockAckThreshold", UintegerValue(1));
        mac->GetQosTxop(AC_BE)->SetAddBaResponseTimeout(Seconds(1));
        mac->GetQosTxop(AC_BE)->SetFailedAddBaTimeout(Time());
    }
}

/**
 * If a station has asked twice and only one response gets through, ns-3's access point may take it
 * for a stranger for good, while the station never asks again.
 */
void
KeepAssociations(const NetDeviceContainer& devices)
{
    const auto confirm = [devices](Ptr<const WifiMpdu> frame) {
        const WifiMacHeader& header = frame->GetHeader();
        for (uint32_t i = 1; header.IsAssocResp() && i < devices.GetN(); ++i)
        {
            if (GetMac(devices, i)->GetAddress() == header.GetAddr1() &&
                DynamicCast<StaWifiMac>(GetMac(devices, i))->IsAssociated())
            {
                GetMac(devices, 0)
                    ->GetWifiRemoteStationManager()
                    ->RecordGotAssocTxOk(header.GetAddr1());
            }
        }
    };
    Listen<Ptr<const WifiMpdu>>(GetMac(devices, 0), "AckedMpdu", confirm);
    Listen<WifiMacDropReason, Ptr<const WifiMpdu>>(
        GetMac(devices, 0),
        "DroppedMpdu",
        [confirm](WifiMacDropReason, Ptr<const WifiMpdu> frame) { confirm(frame); });
}

void
WatchAccessPoint(const NetDeviceContainer& devices,
                 uint32_t limit,
                 std::shared_ptr<WifiLedger> ledger)
{
    const auto device = DynamicCast<WifiNetDevice>(devices.Get(0));
    const Ptr<WifiMac> mac = device->GetMac();

    // A frame may leave the queue just before it goes on the air, or while it is there.
    const auto closeAfter =
        [ledger, phy = PeekPointer(device->GetPhy())](Time delay, Ptr<const Packet> packet) {
            Simulator::Schedule(delay, [=] {
                const Time airtime = phy->IsStateTx() ? phy->GetDelayUntilIdle() : Time();
                Simulator::Schedule(airtime + TimeStep(1), [=] { ledger->Close(*packet); });
            });
        };
    Listen<Ptr<const WifiMpdu>>(GetQueue(mac), "Dequeue", [=](Ptr<const WifiMpdu> frame) {
        closeAfter(Time(), frame->GetPacket());
    });

    const auto dropTail = DynamicCast<DropTail>(mac->GetMacQueueScheduler());
    dropTail->limit = limit;
    dropTail->onOffer = [=](const WifiMpdu& frame, bool isRefused) {
        const WifiMacHeader& header = frame.GetHeader();
        ledger->Open(*frame.GetPacket(), header.GetAddr3(), header.GetAddr1());
        if (isRefused)
        {
            ledger->Close(*frame.GetPacket());
        }
        else // ns-3 notices the end of a lifetime only when it next looks at the queue
        {
            closeAfter(MilliSeconds(LIFETIME_MS) + TimeStep(1), frame.GetPacket());
        }
    };

    // Unicast for a station that has not associated. The trace does not say for which.
    Listen<Ptr<const Packet>>(mac, "MacTxDrop", [ledger, devices](Ptr<const Packet> packet) {
        const auto envelope = ReadLlcEnvelope(*packet);
        for (uint32_t i = 1; envelope && i < devices.GetN(); ++i)
        {
            const auto ipv4 = devices.Get(i)->GetNode()->GetObject<Ipv4>();
            if (ipv4->GetInterfaceForAddress(envelope->destination) >= 0)
            {
                ledger->Open(*packet, {}, Mac48Address::ConvertFrom(devices.Get(i)->GetAddress()));
                ledger->Close(*packet);
            }
        }
    });
}

void
WatchStation(Ptr<WifiNetDevice> device, size_t station, std::shared_ptr<WifiLedger> ledger)
{
    const auto loss = CreateObject<StationLoss>();
    loss->ledger = ledger;
    loss->station = station;
    device->GetPhy()->SetPostReceptionErrorModel(loss);
    device->AggregateObject(loss);
    Listen<Ptr<const Packet>>(device->GetMac(), "MacRx", [=](Ptr<const Packet> packet) {
        ledger->Deliver(station, *packet);
    });
}

} // namespace

const std::vector<WifiCell::Standard>&
WifiCell::GetStandards()
{
    static const std::vector<Standard> standards = [] {
        std::vector<Standard> all;
        for (const Radio& radio : GetRadios())
        {
            all.push_back({radio.name, DataRate(radio.unicast.first), {}});
            for (const auto& mode : radio.multicast)
            {
                all.back().multicastRates.emplace_back(mode.first);
            }
        }
        return all;
    }();
    return standards;
}

NetDeviceContainer
WifiCell::Install(Ptr<Node> accessPoint,
                  const NodeContainer& stations,
                  const Settings& settings,
                  std::vector<std::function<bool()>> loses)
{
    const Radio& radio = CheckSettings(settings);
    const uint32_t count = stations.GetN();
    NS_ABORT_MSG_IF(count == 0 || count > MOST_STATIONS,
                    "a Wi-Fi cell has from 1 to " << MOST_STATIONS << " stations, not " << count);
    NS_ABORT_MSG_IF(!loses.empty() && loses.size() != count,
                    "a Wi-Fi cell has " << count << " stations, but losses for " << loses.size());
    loses.resize(count);
    const NodeContainer nodes(accessPoint, stations);
    NS_ABORT_MSG_IF(std::set(nodes.Begin(), nodes.End()).size() != nodes.GetN(),
                    "a node is in the same Wi-Fi cell twice");

    const NetDeviceContainer devices = MakeDevices(nodes, radio, settings.multicastRate);
    const auto ledger = std::make_shared<WifiLedger>(radio.standard >= WIFI_STANDARD_80211n);
    for (uint32_t i = 0; i < devices.GetN(); ++i)
    {
        const auto device = DynamicCast<WifiNetDevice>(devices.Get(i));
        device->SetMtu(settings.mtu);
        Isolate(device, i, settings.stream);
        SetUpQueue(device->GetMac());
        AwaitBlockAck(device->GetMac());
        if (i > 0)
        {
            ledger->AddStation(device->GetMac()->GetAddress(), std::move(loses[i - 1]));
            WatchStation(device, i - 1, ledger);
        }
    }
    KeepAssociations(devices);
    WatchAccessPoint(devices, settings.limit, ledger);
    return devices;
}

bool
WifiCell::IsStation(Ptr<NetDevice> device)
{
    return device->GetObject<StationLoss>() != nullptr;
}

bool
WifiCell::WatchLosses(Ptr<NetDevice> station, Listener onLost)
{
    const auto loss = station->GetObject<StationLoss>();
    if (loss)
    {
        loss->ledger->Watch(loss->station, std::move(onLost));
    }
    return loss != nullptr;
}

} // namespace ns3::mcc
