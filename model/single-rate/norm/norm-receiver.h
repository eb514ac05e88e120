// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_NORM_RECEIVER_H
#define MCC_NORM_RECEIVER_H

#include "norm-responder.h"

#include "ns3/enum.h"
#include "ns3/multicast-receiver.h"
#include "ns3/repair-receiver.h"

namespace ns3::mcc
{

/** The receiver of NORM. It answers probes, and asks for what it lacks. */
class NormReceiver : public MulticastReceiver
{
  public:
    static TypeId GetTypeId();

    /** Offer the attribute Mode, on which both ends must agree. */
    template <typename End>
    static TypeId WithMode(TypeId type, NormPath::Mode End::* mode)
    {
        return type.AddAttribute(
            "Mode",
            "What counts as congestion. EcnOnly ignores losses, and sets UseEcn. LossTolerant "
            "ignores a lost packet that is alone in its round trip.",
            EnumValue(NormPath::STANDARD),
            MakeEnumMemberAccessor(mode),
            MakeEnumChecker(NormPath::STANDARD,
                            "Standard",
                            NormPath::ECN_ONLY,
                            "EcnOnly",
                            NormPath::LOSS_TOLERANT,
                            "LossTolerant"));
    }

  private:
    void OnStart() override;
    void OnStop() override;
    void OnPacketFromSender(const Payload& packet, Ipv4Address destination) override;
    bool TakesDataAt(Ipv4Address destination) const override;

    /** A sender that has started again is a new one. */
    void Follow(const NormSenderMessage& message);
    void OnProbe(const NormProbe& probe, const RepairTiming& timing);
    void OnDeadline();
    void SetDeadline();
    void Send(NormFeedback feedback);

    NormPath::Mode m_mode{NormPath::STANDARD};
    bool m_announcesLeave{false};
    uint32_t m_id{0};
    uint16_t m_sequence{0};
    /** The sender's identifier and instance. */
    std::optional<std::pair<uint32_t, uint16_t>> m_sender;
    std::optional<NormPath> m_path;
    std::optional<NormResponder> m_responder;
    std::optional<RepairReceiver> m_repair;
    FlowTimer m_deadline{*this, [this] { OnDeadline(); }};
};

} // namespace ns3::mcc

#endif // MCC_NORM_RECEIVER_H
