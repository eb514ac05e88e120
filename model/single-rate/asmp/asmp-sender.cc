// SPDX-License-Identifier: GPL-2.0-only

#include "asmp-sender.h"

#include "asmp-receiver.h"

#include "ns3/mcc-protocol.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(AsmpSender);

namespace
{

const bool REGISTERED =
    Protocol::Register(ProtocolBasis::RECONSTRUCTION,
                       {"asmp",
                        ProtocolKind::SINGLE_RATE,
                        "Receivers smooth the TCP equation's rate, and report it at RTCP's pace",
                        AsmpSender::GetTypeId(),
                        AsmpReceiver::GetTypeId()});

} // namespace

TypeId
AsmpSender::GetTypeId()
{
    static const TypeId tid =
        WithSharedSettings(TypeId("ns3::mcc::AsmpSender")
                               .SetParent<SingleRateSender>()
                               .SetGroupName("Mcc")
                               .AddConstructor<AsmpSender>())
            .AddAttribute("MinRate",
                          "No report takes the rate below this. MaxRate wins over it.",
                          DataRateValue(DataRate("4kbps")),
                          MakeDataRateAccessor(&AsmpSender::minRate),
                          MakeDataRateChecker());
    return tid;
}

std::optional<AttributeFault>
AsmpSender::FindFault() const
{
    if (minRate.GetBitRate() == 0)
    {
        return AttributeFault{"MinRate", "it must be more than 0"};
    }
    const auto fault = FindSharedFault();
    return fault ? fault : SingleRateSender::FindFault();
}

uint32_t
AsmpSender::GetHeaderSize() const
{
    return SINGLE_RATE_HEADER_SIZE + AsmpData::SIZE;
}

void
AsmpSender::OnStart()
{
    m_controller.emplace(*this, GetMaxRate());
    CheckMembers();
}

void
AsmpSender::WriteFields(uint32_t /*sequence*/, WireWriter& wire)
{
    m_controller->OnSend(Now()).Write(wire);
}

void
AsmpSender::OnFeedback(ReceiverId receiver, WireReader& fields)
{
    if (const auto report = Vet(AsmpReport::Read(fields)))
    {
        m_controller->OnReport(Now(), receiver, *report);
        SetRateBecause(m_controller->GetRate(), m_controller->GetReason());
    }
}

void
AsmpSender::CheckMembers()
{
    m_controller->CheckMembers(Now());
    SetRateBecause(m_controller->GetRate(), m_controller->GetReason());
    m_checkDue.Set(m_controller->GetReportInterval());
}

} // namespace ns3::mcc
