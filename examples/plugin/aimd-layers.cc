// SPDX-License-Identifier: GPL-2.0-only

// A layered protocol outside mcc's sources: one layer more after a period without loss, and half
// of them after a period with one.

#include "ns3/mcc-module.h"

using namespace ns3;
using namespace ns3::mcc;

namespace
{

constexpr const char* LAYERS = "equal:50:20kbps";

class AimdSender : public LayeredSender
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid =
            WithLayers(TypeId("AimdSender").SetParent<LayeredSender>().AddConstructor<AimdSender>(),
                       LAYERS);
        return tid;
    }
};

class AimdReceiver : public LayeredReceiver
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid =
            WithLayers(
                TypeId("AimdReceiver").SetParent<LayeredReceiver>().AddConstructor<AimdReceiver>(),
                LAYERS)
                .AddAttribute("Period",
                              "The time between two decisions.",
                              TimeValue(MilliSeconds(500)),
                              MakeTimeAccessor(&AimdReceiver::m_period),
                              MakeTimeChecker(MilliSeconds(1)));
        return tid;
    }

  private:
    void OnStart() override
    {
        m_lost = 0; // a receiver that comes back starts afresh
        Decide();
    }

    void OnData(const LayeredArrival& arrival, WireReader& /*extension*/) override
    {
        m_lost += arrival.lost;
    }

    void Decide()
    {
        if (m_lost > 0)
        {
            SetLevel(std::max(GetLevel() / 2, 1U), {"packets lost:", m_lost});
            m_halvings.Add();
        }
        else
        {
            SetLevel(std::min(GetLevel() + 1, layers.GetCount()), {"no loss"});
        }
        m_lost = 0;
        After(m_period, [this] { Decide(); });
    }

    Time m_period;
    uint32_t m_lost{0};
    MetricCounter m_halvings{*this, "halvings", "Halvings of the level"};
};

const bool REGISTERED = Protocol::Register({"aimd-layers",
                                            ProtocolKind::LAYERED,
                                            "One layer up without loss, half of them down with it",
                                            AimdSender::GetTypeId(),
                                            AimdReceiver::GetTypeId()});

} // namespace
