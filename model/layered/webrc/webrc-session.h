// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_WEBRC_SESSION_H
#define MCC_WEBRC_SESSION_H

#include "webrc-controller.h"

#include "ns3/flow-sender.h"
#include "ns3/mcc-alarm.h"

#include <deque>

namespace ns3::mcc
{

/**
 * The sender of Wave and Equation Based Rate Control. A channel that nobody has joined costs no
 * events: its packets' times and numbers follow from the clock.
 */
class WebrcSender : public FlowSender, public LayeredSession, public WebrcInputs
{
  public:
    static TypeId GetTypeId();

    std::optional<AttributeFault> FindFault() const override;
    uint32_t GetHeaderSize() const override;

  private:
    /** One wave, or one slot of the base channel. Its packets are numbered along the curve. */
    struct Run
    {
        uint16_t channel;
        /** When its rate is the base rate, and packet 0 would be due but for the offset. */
        Time origin;
        /** In packets, below 1. */
        double offset;
        uint32_t sequenceAtOrigin;
        int64_t next;
        int64_t end;
        Time endsAt;
        bool isAwake{false};
    };

    void OnStart() override;
    void OnStop() override;
    void BeginSlot();
    void WakeHeardChannels();
    void Wake(Run& run);
    void PlanPacket(Run& run, Time jitter);
    bool IsHeard(const Run& run) const;

    std::optional<WebrcWaves> m_waves;
    /** Unlike CTSI, it does not wrap. */
    uint64_t m_slot{0};
    Time m_slotEnd;
    Run m_base{};
    /** The active waves, from the lowest up. Each stays where it is until it has ended. */
    std::deque<Run> m_runs;
};

/** The receiver of WEBRC. It sets its rate by how early it joins each wave. */
class WebrcReceiver : public LayeredReceiver, public WebrcInputs, public WebrcOptions
{
  public:
    static TypeId GetTypeId();

    std::optional<AttributeFault> FindFault() const override;

  private:
    void OnStart() override;
    void OnStop() override;
    void OnData(const LayeredArrival& arrival, WireReader& extension) override;
    uint32_t GetHeaderSize() const override;
    uint16_t GetChannelOf(uint32_t layer) const override;
    double GetSubscribedRate() const override;
    void OnEpoch();
    void OnJoinTimeout();
    void FollowController();

    uint32_t m_packetSize{0};
    DataRate m_maxRate;
    Time m_rejoinDelay;
    std::optional<WebrcController> m_controller;
    Alarm m_epoch{[this] { OnEpoch(); }};
    Alarm m_joinTimeout{[this] { OnJoinTimeout(); }};
};

} // namespace ns3::mcc

#endif // MCC_WEBRC_SESSION_H
