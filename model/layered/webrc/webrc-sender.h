// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_WEBRC_SENDER_H
#define MCC_WEBRC_SENDER_H

#include "webrc-schedule.h"
#include "webrc-waves.h"

#include "ns3/flow-sender.h"
#include "ns3/layered-session.h"

#include <optional>

namespace ns3::mcc
{

/**
 * The sender of Wave and Equation Based Rate Control. A channel that nobody has joined costs no
 * events.
 */
class WebrcSender : public FlowSender, public LayeredSession, public WebrcWaves::Settings
{
  public:
    static TypeId GetTypeId();

    std::optional<AttributeFault> FindFault() const override;
    uint32_t GetHeaderSize() const override;

  private:
    using Run = WebrcSchedule::Run;

    void OnStart() override;
    void OnStop() override;
    std::vector<double> ListLayersForContent() const override;
    void BeginSlot();
    void WakeHeardChannels();
    /** With no @p departure, @p run has no packet left. */
    void PlanPacket(Run& run, const std::optional<Time>& departure);
    void SendPacket(Run& run);
    /** That of the run's next packet. To content, the n-th lowest wave is layer n. */
    PacketPlace TakePlace(const Run& run);
    bool IsHeard(const Run& run) const;
    bool IsKeptAwake(const Run& run) const;

    std::optional<WebrcSchedule> m_schedule;
    std::vector<uint64_t> m_layersPackets;
    uint64_t m_begunSlots{0};
    uint32_t m_symbols{0};
};

} // namespace ns3::mcc

#endif // MCC_WEBRC_SENDER_H
