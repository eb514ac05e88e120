// SPDX-License-Identifier: GPL-2.0-only

// Two protocols that use every hook of the first release's manual. Neither adapts: each reaches a
// rate that is known beforehand, and only if its own fields get through.

#include "ns3/mcc-module.h"

using namespace ns3;
using namespace ns3::mcc;

namespace
{

constexpr const char* LAYERS = "equal:5:40kbps";

/** Tells its receivers which level to hold. */
class ToldSender : public LayeredSender
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid = WithBunchLength(
            WithLayers(TypeId("ToldSender").SetParent<LayeredSender>().AddConstructor<ToldSender>(),
                       LAYERS)
                .AddAttribute("Target",
                              "The level that receivers are to hold.",
                              UintegerValue(1),
                              MakeUintegerAccessor(&ToldSender::m_target),
                              MakeUintegerChecker<uint8_t>(1)));
        return tid;
    }

    uint32_t GetHeaderSize() const override
    {
        return LayeredSender::GetHeaderSize() + 1;
    }

  private:
    void OnStart() override
    {
        LayeredSender::OnStart();
        OnChannelsChanged();
    }

    void WriteExtension(WireWriter& wire) const override
    {
        wire.U8(m_target);
    }

    double GetGapFactor() const override
    {
        return 1;
    }

    uint32_t GetBunchLength(uint32_t layer) const override
    {
        return layer == 0 ? 2 : 1;
    }

    uint16_t GetChannelOf(uint32_t layer) const override
    {
        return layer;
    }

    uint8_t m_target{0};
};

class ToldReceiver : public LayeredReceiver
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid = WithBunchLength(WithLayers(
            TypeId("ToldReceiver").SetParent<LayeredReceiver>().AddConstructor<ToldReceiver>(),
            LAYERS));
        return tid;
    }

  private:
    uint32_t GetHeaderSize() const override
    {
        return LayeredReceiver::GetHeaderSize() + 1;
    }

    void OnStart() override
    {
        After(Seconds(Draw() / 10), [this] { SetLevel(1); });
    }

    void OnStop() override
    {
        LayeredReceiver::OnStop();
    }

    void OnData(const LayeredArrival& arrival, WireReader& extension) override
    {
        const uint32_t target = std::min<uint32_t>(extension.U8(), layers.GetCount());
        if (arrival.bunchRate && arrival.lost == 0 && GetLevel() < target)
        {
            SetLevel(GetLevel() + 1, {"the sender asks for", target});
        }
    }
};

/** Offers 200 kb/s, and takes it once a receiver has echoed the offer. */
class EchoSender : public SingleRateSender
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid =
            TypeId("EchoSender").SetParent<SingleRateSender>().AddConstructor<EchoSender>();
        return tid;
    }

    uint32_t GetHeaderSize() const override
    {
        return SingleRateSender::GetHeaderSize() + 4;
    }

  private:
    void OnStart() override
    {
        SetRate(20000);
    }

    void WriteFields(uint32_t /*sequence*/, WireWriter& wire) override
    {
        wire.U32(200000);
    }

    void OnFeedback(ReceiverId /*receiver*/, WireReader& fields) override
    {
        const uint32_t rate = fields.U32();
        if (fields.IsValid())
        {
            SetRate(rate);
        }
    }
};

class EchoReceiver : public SingleRateReceiver
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid =
            TypeId("EchoReceiver").SetParent<SingleRateReceiver>().AddConstructor<EchoReceiver>();
        return tid;
    }

  private:
    void OnStart() override
    {
        SingleRateReceiver::OnStart();
    }

    void OnData(const SingleRateArrival& arrival, WireReader& fields) override
    {
        if (arrival.sequence % 4 == 0 && arrival.gap == 0)
        {
            SendFeedback(BeginFeedback().U32(fields.U32()));
        }
    }
};

const bool REGISTERED = Protocol::Register({"told",
                                            ProtocolKind::LAYERED,
                                            "The level that the sender asks for",
                                            ToldSender::GetTypeId(),
                                            ToldReceiver::GetTypeId()}) &&
                        Protocol::Register(ProtocolBasis::ORIGINAL,
                                           {"echo",
                                            ProtocolKind::SINGLE_RATE,
                                            "The rate that a receiver echoes",
                                            EchoSender::GetTypeId(),
                                            EchoReceiver::GetTypeId()});

} // namespace
