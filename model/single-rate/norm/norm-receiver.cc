// SPDX-License-Identifier: GPL-2.0-only

#include "norm-receiver.h"

#include "ns3/boolean.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(NormReceiver);

TypeId
NormReceiver::GetTypeId()
{
    static const TypeId tid =
        WithMode(TypeId("ns3::mcc::NormReceiver")
                     .SetParent<MulticastReceiver>()
                     .SetGroupName("Mcc")
                     .AddConstructor<NormReceiver>(),
                 &NormReceiver::m_mode)
            .AddAttribute("AnnounceLeave",
                          "Whether the limiting receiver says when it leaves, as the RFC has it. "
                          "libnorm's does not.",
                          BooleanValue(true),
                          MakeBooleanAccessor(&NormReceiver::m_announcesLeave),
                          MakeBooleanChecker());
    return tid;
}

void
NormReceiver::OnStart()
{
    m_id = 1 + static_cast<uint32_t>(Draw() * (UINT32_MAX - 1)); // since addresses may be shared
    GetEndpoint().Subscribe({{{GetSource(), GetGroup()}}, {}});
}

void
NormReceiver::OnStop()
{
    if (m_announcesLeave && m_responder && m_responder->IsClr())
    {
        NormFeedback farewell = m_responder->TakeFeedback(Now());
        farewell.report = farewell.report.value_or(NormReport{});
        farewell.report->flags.Set(NormFlags::LEAVES);
        Send(farewell);
    }
    m_responder.reset();
    if (m_repair)
    {
        m_repair->Suspend();
    }
}

bool
NormReceiver::TakesDataAt(Ipv4Address destination) const
{
    return destination == GetGroup();
}

void
NormReceiver::Follow(const NormSenderMessage& message)
{
    const std::pair sender(message.sender, message.instance);
    const bool isNew = m_sender != sender;
    if (m_responder && !isNew)
    {
        return;
    }
    m_sender = sender;
    const auto draw = [this] { return Draw(); };
    const auto mode = IsSelfish() ? NormPath::ECN_ONLY : m_mode; // and it denies the marks too
    m_responder.emplace(m_id, m_path.emplace(mode, GetReorderThreshold(), draw), draw);
    if (isNew)
    {
        m_repair.emplace(ContentSink::FindFileSize(*this) > 0, draw);
    }
}

void
NormReceiver::OnPacketFromSender(const Payload& packet, Ipv4Address destination)
{
    const auto message = Vet(NormSenderMessage::Read(packet));
    if (!message || destination != GetGroup())
    {
        return;
    }
    Follow(*message);
    const Time now = GetArrivalTime();
    const auto arrival = m_path->OnMessage(now, *message, packet.GetSize(), IsMarked());
    if (!arrival)
    {
        return;
    }
    if (arrival->lost > 0)
    {
        m_lostTrace(arrival->lost);
    }
    if (message->GetSymbol() != nullptr)
    {
        CountReceived(packet);
        m_lossEstimateTrace(m_path->GetLossRate());
    }
    if (const auto* probe = std::get_if<NormProbe>(&message->body);
        probe != nullptr && !arrival->isLate)
    {
        OnProbe(*probe, message->timing);
    }
    if (arrival->beginsEvent)
    {
        m_responder->OnLossEvent(now);
    }
    if (message->overheard)
    {
        m_responder->OnOverheard(now, *message->overheard);
    }
    if (const auto* repair = std::get_if<RepairMessage>(&message->body))
    {
        m_repair->OnMessage(now, *repair, message->timing);
        if (m_repair->HasFile())
        {
            ContentSink::CompleteFile(*this);
        }
    }
    SetDeadline();
}

void
NormReceiver::OnProbe(const NormProbe& probe, const RepairTiming& timing)
{
    const bool wasClr = m_responder->IsClr();
    m_responder->OnProbe(GetArrivalTime(), probe, timing);
    if (m_responder->IsClr() != wasClr)
    {
        m_representativeTrace(!wasClr);
    }
}

void
NormReceiver::OnDeadline()
{
    const Time now = Now();
    for (RepairRequests& requests : m_repair->OnDeadline(now))
    {
        NormFeedback feedback = m_responder->TakeFeedback(now);
        feedback.requests = std::move(requests);
        Send(std::move(feedback));
    }
    if (now >= m_responder->GetDueTime())
    {
        Send(m_responder->TakeFeedback(now));
    }
    SetDeadline();
}

void
NormReceiver::SetDeadline()
{
    if (const Time due = Min(m_repair->GetDeadline(), m_responder->GetDueTime());
        due != Time::Max())
    {
        m_deadline.Set(due - Now());
    }
}

void
NormReceiver::Send(NormFeedback feedback)
{
    feedback.sequence = m_sequence++;
    std::tie(feedback.sender, feedback.instance) = *m_sender;
    SendFeedback(feedback.Write());
}

} // namespace ns3::mcc
