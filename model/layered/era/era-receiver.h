// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_ERA_RECEIVER_H
#define MCC_ERA_RECEIVER_H

#include "era-controller.h"

#include "ns3/layered-receiver.h"

namespace ns3::mcc
{

/** The receiver of Explicit Rate Adjustment. It learns the session from an announcement. */
class EraReceiver : public LayeredReceiver
{
  public:
    /** How the round-trip time is found (Puangpronpitag's thesis, 5.5.7). */
    enum RttMethod
    {
        ONE_WAY,   //!< twice the least one-way delay, plus RttConstant; needs a common clock
        JOIN_TIME, //!< the least time from a join to its first packet, plus RttConstant
        FIXED,     //!< FixedRtt
    };

    static TypeId GetTypeId();

  private:
    void OnStart() override;
    void OnAnnouncement(const Payload& packet) override;
    void OnData(const LayeredArrival& arrival, WireReader& extension) override;
    void EndInterval();
    Time GetRtt() const;

    uint32_t m_minBunches{0};
    Time m_lossWindow;
    uint32_t m_exitIntervals{0};
    RttMethod m_rttMethod{ONE_WAY};
    Time m_rttConstant;
    Time m_fixedRtt;

    std::optional<EraController> m_controller;
    Time m_interval;
    std::optional<Time> m_leastRoundTrip;
};

} // namespace ns3::mcc

#endif // MCC_ERA_RECEIVER_H
